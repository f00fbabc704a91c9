"""Melds and deadwood. Ints are sets of cards, as in `Cards`; a single card is its own bit."""

import numpy as np

from .compiling import compiled, count, inlined

SUIT = (1 << 13) - 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
KINGS = ACES << 12
ALL = (1 << 52) - 1

_HOLDINGS = np.arange(SUIT + 1)[:, None] >> np.arange(13) & 1
_VALUES = (_HOLDINGS * np.minimum(np.arange(1, 14), 10)).sum(axis=1).astype(np.int8)


@compiled
def value(cards: int) -> int:
    black = np.int64(_VALUES[cards & SUIT]) + _VALUES[cards >> 39 & SUIT]
    return int(black + _VALUES[cards >> 13 & SUIT] + _VALUES[cards >> 26 & SUIT])


@compiled
def above(cards: int) -> int:
    return (cards & ~KINGS) << 1


@compiled
def below(cards: int) -> int:
    return (cards & ~ACES) >> 1


@compiled
def ranks(cards: int) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & SUIT


@compiled
def ranks_held_twice(cards: int) -> int:
    c, d, h, s = cards, cards >> 13, cards >> 26, cards >> 39
    return (c & d | h & s | (c | d) & (h | s)) & SUIT


@compiled
def ranks_held_thrice(cards: int) -> int:
    c, d, h, s = cards, cards >> 13, cards >> 26, cards >> 39
    return (c & d & (h | s) | h & s & (c | d)) & SUIT


@compiled
def highest_value(cards: int) -> int:
    held = ranks(cards)
    held |= held >> 1
    held |= held >> 2
    held |= held >> 4
    return min(count(held | held >> 8), 10)


@compiled
def in_runs(cards: int) -> int:
    middles = cards & above(cards) & below(cards)
    return middles | middles << 1 | middles >> 1


@compiled
def run_outs(cards: int) -> int:
    """The cards, held or not, that make a run with two of these."""
    up, down = above(cards), below(cards)
    return up & down | above(up & cards) | below(down & cards)


@compiled
def outs(cards: int) -> int:
    """The other cards that make a set or a run with two of these."""
    return (run_outs(cards) | ranks_held_twice(cards) * ACES) & ~cards


@compiled
def set_choices(cards: int) -> tuple[int, int, int]:
    """The cards of each rank that could be a set. Eleven cards have at most three such."""
    first = ranks_held_thrice(cards)
    second = first & first - 1
    third = second & second - 1
    return cards & (first ^ second) * ACES, cards & (second ^ third) * ACES, cards & third * ACES


@compiled
def ways(rank: int) -> int:
    """How many values of `way` give `chosen_set` something new."""
    return 1 if not rank else 2 if count(rank) == 3 else 6


@compiled
def chosen_set(rank: int, way: int) -> int:
    """No set, all the cards of the rank, or all but one suit."""
    return rank * way if way < 2 else rank & ~(SUIT << 13 * (way - 2))


@compiled
def arrange_onto(cards: int, runs: int, spare: int) -> tuple[int, int]:
    """The least deadwood and its cards, laying off onto `runs` and any of the cards `spare`."""
    loose = cards & ~in_runs(cards | runs) & ~spare
    least = value(loose)
    first, second, third = set_choices(cards)
    if first:
        # Once the sets are chosen, the runs are simply what is left in sequence.
        for a in range(ways(first)):
            for b in range(ways(second)):
                for c in range(ways(third)):
                    rest = cards ^ chosen_set(first, a) ^ chosen_set(second, b)
                    rest ^= chosen_set(third, c)
                    rest &= ~in_runs(rest | runs) & ~spare
                    if value(rest) < least:
                        least, loose = value(rest), rest
    return least, loose


@inlined
def arrange(cards: int) -> tuple[int, int]:
    """The least deadwood of up to eleven cards, and the cards that make it."""
    runs, sets = in_runs(cards), cards & ranks_held_thrice(cards) * ACES
    if runs & sets:
        nothing = cards & 0  # a literal would have numba compile `arrange_onto` twice
        return arrange_onto(cards, nothing, nothing)
    return value(cards ^ runs ^ sets), cards ^ runs ^ sets


@compiled
def plainest_discard(cards: int, allowed: int) -> tuple[int, int]:
    """Of the cards allowed, the discard that leaves the least deadwood, and that deadwood."""
    best, least = 0, 1000
    while allowed:
        card = allowed & -allowed
        allowed ^= card
        left = arrange(cards ^ card)[0]
        if left < least:
            best, least = card, left
    return best, least
