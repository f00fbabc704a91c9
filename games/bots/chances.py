"""The chance of winning a match from any score, between equal players."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.engine import RANGES

Chances = NDArray[np.float64]

_MOST_NEEDED = RANGES["target"][1]
_MOST_HANDS = 60  # that one player has to win


@cache
def _hands_needed() -> Chances:
    """By points needed, the chance that it takes each number of won hands to score them."""
    points = np.arange(100)
    knocks = np.where(points > 0, np.exp(-points / 14), 0)
    gins = np.where(points > 25, np.exp(-points / 11), 0)  # and undercuts
    one_hand = 0.35 * knocks / knocks.sum() + 0.65 * gins / gins.sum()
    scored = np.eye(1, _MOST_NEEDED)[0]
    short = []  # the chance of still being short, after each number of hands
    for _ in range(_MOST_HANDS):
        short.append(np.concatenate(([0], scored.cumsum())))
        scored = np.convolve(scored, one_hand)[:_MOST_NEEDED]
    return -np.diff(np.array(short).T, prepend=1, append=0)


@cache
def _races() -> Chances:
    """The chance of winning so many hands before the opponent wins so many."""
    races = np.zeros((_MOST_HANDS + 1, _MOST_HANDS + 1))
    races[0] = 1
    for ours in range(1, _MOST_HANDS + 1):
        for theirs in range(1, _MOST_HANDS + 1):
            races[ours, theirs] = (races[ours - 1, theirs] + races[ours, theirs - 1]) / 2
    return races


@cache
def chances_against(their_needs: int) -> Chances:
    """By the points that a player needs, their chance against someone who needs so many."""
    hands = _hands_needed()
    # Unlike `@`, einsum starts no threads.
    chances: Chances = np.einsum(
        "nh,h->n", hands, np.einsum("ht,t->h", _races(), hands[their_needs])
    )
    return chances


def after_hand(needs: int, their_needs: int, points: NDArray[np.int64]) -> Chances:
    """The chance of winning the match once a hand has given, or cost, these points."""
    if_won = chances_against(their_needs)[np.clip(needs - points, 0, needs)]
    if_lost = 1 - chances_against(needs)[np.clip(their_needs + points, 0, their_needs)]
    return np.where(points >= 0, if_won, if_lost)
