"""A hand in play, as one array of ints. Seat 0 is the seat that is thinking."""

from .compiling import Ints, compiled
from .melding import ALL

# Two slots each: add the seat.
HELD = 0
TAKEN = 2  # from the pile, and still held
THROWN = 4
PASSED = 6
LAST_THROWN = 8
TURNS = 10  # finished
NEEDS = 12  # points, to win the match
IS_PLAIN = 14  # keeps the least deadwood and knocks at once, with no weights
# One slot each.
PILE = 16
UPCARD = 17
STOCK = 18  # its size
LIMIT = 19
GIN_BONUS = 20
UNDERCUT_BONUS = 21
BIG_GIN_BONUS = 22  # negative where it is not played
LAST_CHANCE = 23
WENT_OUT = 24  # the seat that ended the hand, plus one
SLOTS = 25


@compiled
def unseen(table: Ints, seat: int) -> int:
    return int(ALL & ~(table[HELD + seat] | table[PILE] | table[TAKEN + 1 - seat]))


@compiled
def take_upcard(table: Ints, seat: int) -> None:
    table[HELD + seat] |= table[UPCARD]
    table[TAKEN + seat] |= table[UPCARD]
    table[PILE] ^= table[UPCARD]


@compiled
def draw_stock(table: Ints, seat: int, stock: Ints) -> None:
    """`stock` ends with its top card."""
    table[PASSED + seat] |= table[UPCARD]
    table[STOCK] -= 1
    table[HELD + seat] |= stock[table[STOCK]]


@compiled
def throw(table: Ints, seat: int, card: int) -> None:
    table[HELD + seat] ^= card
    table[TAKEN + seat] &= ~card
    table[THROWN + seat] |= card
    table[PILE] |= card
    table[UPCARD] = table[LAST_THROWN + seat] = card
    table[TURNS + seat] += 1
