"""Fit the curves that turn playouts into stated chances, and write them to curves.json.

    python -m benchmarks.fit_odds [--matches N] [--seed S]

Run it after a change to the playouts or the signs. Then check the curves with `benchmarks.odds` on
another seed, and make the first puzzles again with `scripts.make_puzzles`.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from random import Random

import msgspec
import numpy as np

from benchmarks.odds import OPPONENTS, PLAYERS, moves_of
from games.bots import kernel
from games.review import grading
from games.review.calibration import (
    CURVES_FILE,
    GIN,
    UNDERCUT,
    WIN,
    Chances,
    Curves,
    Ranges,
    Terms,
    by_curves,
    is_settled,
    terms_of,
    within,
)
from games.review.candidates import candidates, goes_out, is_forced, plain
from games.review.danger import danger_of
from games.review.signs import Signs, signs_of
from games.review.trials import trial

GROUPS = {name: group for group in ("modelled", "not modelled") for name in OPPONENTS[group]}
GROUPS["anyone"] = "anyone"
# Each group's say in each tenth. By moves alone, the strong would settle the low chances.
SAY = {"modelled": 0.435, "not modelled": 0.435, "anyone": 0.13}
FEW = 20  # moves added to a group's in a tenth, so that a handful do not get a whole say
ANYONES_TURNS = 4  # matches, for one against any other
RARE = 0.002  # of a sign's values, at each end, lie outside its range
PULL = 30.0  # toward a weight of 0, which keeps a rare sign from fitting noise
STEPS = 10  # of Newton's method


@dataclass(frozen=True)
class Sample:
    opponent: str
    signs: Signs
    goes_out: bool
    shares: Chances
    happened: tuple[bool, bool, bool]


Guesses = Sequence[tuple[Sample, Chances]]


def samples_of(name: str, opponent: str, seed: str, number: int) -> list[Sample]:
    """The moves that a review gives odds for. Only the one that was made is played out."""
    samples = []
    for made in moves_of(name, opponent, seed, number):
        seen, move = made.seen, plain(made.seen.hand, made.move)
        if is_forced(seen.hand, move):
            continue
        if seen.hand.knocks or candidates(seen, move, bool(danger_of(seen, move))) != [move]:
            worlds = grading.MEASURING if seen.hand.knocks else grading.CHOOSING
            shares = trial(seen, [move], worlds, Random(f"{made.hand} {made.index}")).shares(move)
            samples.append(Sample(opponent, signs_of(seen), goes_out(move), shares, made.happened))
    return samples


def fit(samples: Sequence[Sample]) -> Curves:
    """Twice: first with the moves in tenths by their shares, then by the chances that gave."""
    ends = np.quantile([one.signs for one in samples], (RARE, 1 - RARE), axis=0).round(3).T.tolist()
    ranges = {name: (low, high) for name, (low, high) in zip(Signs._fields, ends, strict=True)}
    first = _curves([(one, one.shares) for one in samples], ranges)
    stated = (by_curves(first, one.signs, one.shares, one.goes_out) for one in samples)
    return _curves(list(zip(samples, stated, strict=True)), ranges)


def _curves(guesses: Guesses, ranges: Ranges) -> Curves:
    played_on = [(one, guess) for one, guess in guesses if not one.goes_out]
    gone_out = [(one, guess) for one, guess in guesses if one.goes_out]
    return Curves(
        win=_curve(played_on, WIN, ranges),
        gin_if_won=_curve(played_on, GIN, ranges, won=True),
        undercut_if_not_won=_curve(played_on, UNDERCUT, ranges, won=False),
        undercut_now=_curve(gone_out, UNDERCUT, ranges),
        ranges=ranges,
    )


def _counted(guesses: Guesses, chance: int) -> Iterator[tuple[Sample, float]]:
    cells = [(GROUPS[one.opponent], min(int(guess[chance] * 10), 9)) for one, guess in guesses]
    in_cell, in_tenth = Counter(cells), Counter(tenth for _, tenth in cells)
    for (one, _), (group, tenth) in zip(guesses, cells, strict=True):
        yield one, SAY[group] * in_tenth[tenth] / (in_cell[group, tenth] + FEW)


def _curve(guesses: Guesses, chance: int, ranges: Ranges, won: bool | None = None) -> Terms:
    """A ridge logistic regression, for the chance at this index."""
    counted = [
        (one, count)
        for one, count in _counted(guesses, chance)
        if won in (None, one.happened[WIN])
        and not is_settled(chance, one.signs, one.shares, one.goes_out)
    ]
    samples, counts = [one for one, _ in counted], np.array([count for _, count in counted])
    names = list(terms_of(samples[0].shares, samples[0].signs))
    rows = (terms_of(one.shares, within(one.signs, ranges)).values() for one in samples)
    terms = np.fromiter(chain.from_iterable(rows), float).reshape(len(samples), -1)
    happened = np.array([one.happened[chance] for one in samples])
    pull, weights = np.diag(PULL * terms.var(axis=0) + 1e-9), np.zeros(len(names))
    for _ in range(STEPS):
        stated = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T @ (counts * (happened - stated)) - pull @ weights
        weights += np.linalg.solve(terms.T * (counts * stated * (1 - stated)) @ terms + pull, slope)
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def write(curves: Curves) -> None:
    CURVES_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(curves), indent=1) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the review's odds.")
    parser.add_argument("--matches", type=int, default=460, help="for each player and opponent")
    parser.add_argument("--seed", default="3003")
    given = parser.parse_args()
    kernel.warm()
    samples: list[Sample] = []
    with ProcessPoolExecutor() as pool:
        for name, opponent in product(PLAYERS, GROUPS):
            matches = given.matches * (ANYONES_TURNS if opponent == "anyone" else 1)
            play = partial(samples_of, name, opponent, given.seed)
            samples += chain.from_iterable(pool.map(play, range(matches)))
    write(fit(samples))
    print(f"Fitted to {len(samples)} moves.")


if __name__ == "__main__":
    main()
