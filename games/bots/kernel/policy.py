"""The quick player inside a playout. It sees only its own cards and what is public."""

from .compiling import Floats, Ints, compiled, count
from .features import (
    MOMENT_AT,
    THROWN_AT,
    WIDTH,
    describe_kept,
    describe_moment,
    describe_thrown,
    read_opponent,
)
from .melding import arrange, highest_value, outs, plainest_discard, value
from .table import HELD, LIMIT, UPCARD

# Weights are indexed by decision, then by the size of the stock, then by column.
DISCARDING, KNOCKING, TAKING = range(3)
ROWS = 11
NO_CEILING = 1000
_LOW_UPCARD = 4  # one that melds nothing is weighed only up to this value, and near a knock


@compiled
def score(row: Floats, weights: Floats) -> float:
    total = row[0] * weights[0]
    for column in range(1, WIDTH):
        total += row[column] * weights[column]
    return float(total)


@compiled
def describe_taking(rows: Floats, table: Ints, seat: int) -> bool:
    """Whether the upcard is worth a thought. If so, `rows[0]` says what taking it would change.

    It must lower the deadwood, so swapping comes to an end.
    """
    held, upcard = table[HELD + seat], table[UPCARD]
    left, loose = arrange(held)
    if not outs(held) & upcard:
        gain = highest_value(loose) - value(upcard)
        if value(upcard) > _LOW_UPCARD or gain <= 0 or left - gain > table[LIMIT]:
            return False
    card, then_left = plainest_discard(held | upcard, held)
    if then_left >= left:
        return False
    reading, kept = read_opponent(table, seat), (held | upcard) ^ card
    describe_kept(rows[0], kept, reading, table[LIMIT])
    describe_kept(rows[1], held, reading, table[LIMIT])
    for column in range(THROWN_AT):
        rows[0, column] -= rows[1, column]
    describe_thrown(rows[0], card, table, seat)
    describe_moment(rows[0], kept, table, seat)
    return True


@compiled
def describe_discards(
    rows: Floats, cards: Ints, table: Ints, seat: int, allowed: int, ceiling: int
) -> int:
    """Fill `rows` and `cards` with the discards that spoil no meld, and say how many they are.

    Each leaves less deadwood than `ceiling`, unless none can.
    """
    held = table[HELD + seat]
    plainest, least = plainest_discard(held, allowed)
    fewest_loose = count(arrange(held ^ plainest)[1])
    reading, number = read_opponent(table, seat), 0
    while allowed:
        card = allowed & -allowed
        allowed ^= card
        left, loose = arrange(held ^ card)
        if (left < ceiling or least >= ceiling) and (
            count(loose) <= fewest_loose or left <= least + 3
        ):
            describe_kept(rows[number], held ^ card, reading, table[LIMIT])
            describe_thrown(rows[number], card, table, seat)
            for column in range(MOMENT_AT, WIDTH):
                rows[number, column] = 0
            cards[number] = card
            number += 1
    return number


@compiled
def best_row(rows: Floats, number: int, weights: Floats) -> int:
    best, most = 0, score(rows[0], weights)
    for index in range(1, number):
        scored = score(rows[index], weights)
        if scored > most:
            best, most = index, scored
    return best
