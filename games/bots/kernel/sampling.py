"""Guessing the opponent's hand.

Learnt weights say how likely ten cards are to be held after so many turns, given what their holder
took, threw and passed. A Metropolis chain that swaps one card at a time draws hands in proportion.
"""

from math import exp

import numpy as np

from .compiling import Floats, Ints, compiled, count, entry
from .features import LOW_CARDS
from .melding import ACES, above, arrange, below, outs, ranks, value
from .table import LAST_THROWN, LIMIT, PASSED, PILE, TAKEN, THROWN, unseen

_CLUES = """deadwood within_limit loose loose_1 loose_2 loose_3 loose_4 melded_value loose_low
    live_outs dead_outs thrown_melds passed_melds last_thrown_melds taken_loose
    higher_than_thrown idle_and_higher thrown_ranks beside_thrown gin_outs"""
CLUES = tuple(_CLUES.split())
CLUE_COUNT = len(CLUES)
IMPOSSIBLE = -1e6
_FIRST_STEPS = 600
_STEPS = 50  # between worlds
_CHAIN = 64  # worlds, before a fresh start: a chain is slow to give up a meld


@compiled
def likelihood(clues: Floats, hand: int, table: Ints, weights: Floats) -> float:
    """The logarithm, but for a constant, of the chance that seat 1 holds this hand."""
    left, loose = arrange(hand)
    if not left:
        return IMPOSSIBLE  # they would have gone out
    thrown, last = table[THROWN + 1], table[LAST_THROWN + 1]
    number, wanted, loose_wanted = count(loose), outs(hand), outs(loose)
    live = loose_wanted & ~table[PILE]
    higher = loose & (-ranks(last) << 1 & 0x1FFF) * ACES if value(last) < 10 else 0
    near = above(live) | below(live)
    clues[0] = left / 10
    clues[1] = left <= table[LIMIT]
    clues[2] = number
    clues[3] = number == 1
    clues[4] = number == 2
    clues[5] = number == 3
    clues[6] = number == 4
    clues[7] = value(hand ^ loose) / 20
    clues[8] = count(loose & LOW_CARDS)
    clues[9] = count(live) / 2
    clues[10] = count(loose_wanted & table[PILE])
    clues[11] = count(wanted & thrown)
    clues[12] = count(wanted & table[PASSED + 1] & ~thrown)
    clues[13] = wanted & (last | table[LAST_THROWN] & table[PASSED + 1]) != 0
    clues[14] = count(loose & table[TAKEN + 1])
    clues[15] = count(higher)
    clues[16] = count(higher & ~near & ~(ranks(live) * ACES))
    clues[17] = count(hand & ranks(thrown) * ACES)
    clues[18] = count(hand & (above(thrown) | below(thrown)))
    clues[19] = count(wanted & ~table[PILE]) / 2 if number <= 3 else 0
    total = clues[0] * weights[0]
    for clue in range(1, CLUE_COUNT):
        total += clues[clue] * weights[clue]
    return float(total)


@compiled
def shuffle(cards: Ints, start: int) -> None:
    for index in range(len(cards) - 1, start, -1):
        other = start + int(np.random.random() * (index + 1 - start))
        cards[index], cards[other] = cards[other], cards[index]


@compiled
def wander(
    cards: Ints, hidden: int, steps: int, table: Ints, weights: Floats, clues: Floats
) -> int:
    """Move the chain on. Its hand is the known pick-ups and the first `hidden` of `cards`."""
    hand, others = table[TAKEN + 1], len(cards) - hidden
    for index in range(hidden):
        hand |= cards[index]
    current = likelihood(clues, hand, table, weights)
    for _ in range(steps if hidden else 0):
        # One random number is fine enough to make all three choices.
        chance = np.random.random() * hidden
        out = int(chance)
        chance = (chance - out) * others
        into = hidden + int(chance)
        swapped = hand ^ cards[out] ^ cards[into]
        proposed = likelihood(clues, swapped, table, weights)
        if proposed >= current or chance - int(chance) < exp(proposed - current):
            cards[out], cards[into] = cards[into], cards[out]
            hand, current = swapped, proposed
    return int(hand)


@entry
def deal_worlds(
    table: Ints, seat: int, weights: Floats, seed: int, hands: Ints, stocks: Ints
) -> None:
    """Fill `hands` and `stocks`. With a closed pile, the cards left over are buried in it."""
    np.random.seed(seed)
    rest = unseen(table, seat)
    cards, clues = np.empty(count(rest), np.int64), np.empty(CLUE_COUNT, np.float32)
    for index in range(len(cards)):
        cards[index] = rest & -rest
        rest ^= cards[index]
    hidden = 10 - count(table[TAKEN + 1])
    for world in range(len(hands)):
        steps = _STEPS
        if world % _CHAIN == 0:
            steps = _FIRST_STEPS
            shuffle(cards, seat)
        hands[world] = wander(cards, hidden, steps, table, weights, clues)
        shuffle(cards, hidden)
        for index in range(stocks.shape[1]):
            stocks[world, index] = cards[hidden + index]
