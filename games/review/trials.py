"""Moves played out on the same guesses at the hidden cards, against each model of the opponent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots import Situation, chances
from games.bots.kernel import MODELS, Worlds, play_to_the_end, playing, sample
from games.bots.styles import beliefs
from games.engine import Move

from .calibration import Chances, Correction
from .candidates import goes_out
from .report import Option

Points = NDArray[np.int64]  # a hand's points for the seat: by move, then world

LEAST_SHARE = 0.15  # of the worlds for each model, as a loss must show under all of them
_FAR_FROM_WINNING = 200  # beyond it, the chances in a one-sided match round to 0 and 1


@dataclass(frozen=True, slots=True)
class Gap:
    """How far one move is ahead of another."""

    mean: float
    error: float  # the standard error of the mean
    least: float  # under the model that favours it least


@dataclass(frozen=True)
class Trial:
    seen: Situation
    moves: tuple[Move, ...]
    points: Points
    endings: Points  # in the kernel's terms
    models: NDArray[np.int64]  # of each world, as an index of `MODELS`

    def __add__(self, more: "Trial") -> "Trial":
        """The worlds of both, for the moves of the later one."""
        rows = [self.moves.index(move) for move in more.moves]
        points = np.hstack((self.points[rows], more.points))
        endings = np.hstack((self.endings[rows], more.endings))
        return Trial(self.seen, more.moves, points, endings, np.hstack((self.models, more.models)))

    def points_of(self, *moves: Move) -> Points:
        return self.points[[self.moves.index(move) for move in moves]]

    def chances_gained(self, move: Move, over: Move) -> Gap:
        """In the chance of winning the match."""
        points = self.points_of(move, over)
        return self._gap(chances.match_chances(self.seen, points, _FAR_FROM_WINNING))

    def points_gained(self, move: Move, over: Move) -> Gap:
        """Where the move is the surer way to end the match, points past the target are idle."""
        seen, points = self.seen, self.points_of(move, over)
        if seen.games or seen.hands_left:  # every point goes on counting
            return self._gap(points)
        needs, their_needs = (min(one, _FAR_FROM_WINNING) for one in seen.needs)
        counted = self._gap(points.clip(-their_needs, needs))
        return max(self._gap(points), counted, key=lambda gap: gap.mean)

    def ranked(self) -> list[Move]:
        """By the chance of winning the match, and where that is level, by points."""
        won = chances.match_chances(self.seen, self.points, _FAR_FROM_WINNING).mean(axis=1)
        return [self.moves[row] for row in np.lexsort((-self.points.mean(axis=1), -won))]

    def shares(self, move: Move) -> Chances:
        ends = self.endings[self.moves.index(move)]
        ways = ends < playing.VOID, ends == playing.GIN, ends == playing.UNDERCUT
        win, gin, undercut = (float(way.mean()) for way in ways)
        return win, gin, undercut

    @cached_property
    def _correction(self) -> Correction:
        return Correction(self.seen)

    def option(self, move: Move) -> Option:
        odds = self._correction.stated(self.shares(move), goes_out(move))
        win, gin, undercut = (round(chance, 3) for chance in odds)
        return Option(str(move), round(float(self.points_of(move).mean()), 1), win, gin, undercut)

    def _gap(self, pair: NDArray[np.number]) -> Gap:
        gaps = pair[0].astype(np.float64) - pair[1]
        by_model = [gaps[self.models == model] for model in range(len(MODELS))]
        error = sqrt(sum(len(each) * each.var(ddof=1) for each in by_model)) / len(gaps)
        return Gap(float(gaps.mean()), error, float(min(each.mean() for each in by_model)))


def guess_worlds(seen: Situation, count: int, rng: Random) -> list[Worlds]:
    """For each model, shared out by how much the opponent's play so far resembles it."""
    believed, spare = beliefs(seen), 1 - LEAST_SHARE * len(MODELS)
    shares = (LEAST_SHARE + spare * believed.get(name, 0) for name in MODELS)
    return [
        sample(seen, name, max(2, round(count * share)), rng.getrandbits(32))
        for name, share in zip(MODELS, shares, strict=True)
    ]


def trial(seen: Situation, moves: Sequence[Move], worlds: int, rng: Random) -> Trial:
    """Each call draws a fresh sample."""
    samples = guess_worlds(seen, worlds, rng)
    played = [play_to_the_end(seen, one, moves, minds_score=True) for one in samples]
    points, endings = (np.hstack(each) for each in zip(*played, strict=True))
    models = np.repeat(np.arange(len(MODELS)), [len(one.hands) for one in samples])
    return Trial(seen, tuple(moves), points, endings, models)
