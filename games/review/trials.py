"""Moves played out on the same guesses at the hidden cards, against each kind of opponent."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots import Situation, chances
from games.bots.kernel import MODELS, play_out, sample
from games.engine import Move

Points = NDArray[np.int64]  # a hand's points for the seat: by move, then model, then world

_FAR_FROM_WINNING = 200  # beyond it, the chances in a one-sided match round to 0 and 1


@dataclass(frozen=True, slots=True)
class Gap:
    """How far one move is ahead of another."""

    mean: float
    error: float  # the standard error of the mean
    least: float  # under the model that favours it least

    @classmethod
    def between(cls, ahead: NDArray[np.number], behind: NDArray[np.number]) -> "Gap":
        gaps = ahead.astype(np.float64) - behind
        error = sqrt(gaps.var(axis=1, ddof=1).mean() / gaps.size)
        return cls(float(gaps.mean()), error, float(gaps.mean(axis=1).min()))


def trial(seen: Situation, moves: Sequence[Move], worlds: int, rng: Random) -> Points:
    """Each call draws a fresh sample, of so many worlds for each model."""
    samples = [sample(seen, name, worlds, rng.getrandbits(32)) for name in MODELS]
    return np.stack([play_out(seen, one, moves, minds_score=True) for one in samples], axis=1)


def match_chances(seen: Situation, points: Points) -> NDArray[np.float64]:
    return chances.match_chances(seen, points, _FAR_FROM_WINNING)


def points_lost(seen: Situation, better: Points, played: Points) -> Gap:
    """Where the better move is the surer way to end the match, points past the target are idle."""
    if seen.games or seen.hands_left:  # every point goes on counting
        return Gap.between(better, played)
    needs, their_needs = (min(one, _FAR_FROM_WINNING) for one in seen.needs)
    counted = Gap.between(better.clip(-their_needs, needs), played.clip(-their_needs, needs))
    return max(Gap.between(better, played), counted, key=lambda gap: gap.mean)
