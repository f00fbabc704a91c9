"""Fit what turns playouts into stated chances, and write it to curves.json.

    python -m benchmarks.fit_odds [--rounds N] [--seed S]

Run it after a change to the playouts, the signs, the tells or the kinds. Then check the curves with
`benchmarks.odds` on another seed, and make the first puzzles again with `scripts.make_puzzles`.
"""

import argparse
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, product
from random import Random

import msgspec
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.odds import Made, key_of, moves_of
from benchmarks.opponents import kind_of
from games.bots import kernel
from games.engine import HandView
from games.review import grading
from games.review.calibration import (
    CURVES_FILE,
    GIN,
    UNDERCUT,
    WIN,
    Chances,
    Curve,
    Curves,
    Ranges,
    is_settled,
    terms_of,
    within,
)
from games.review.candidates import candidates, goes_out, is_forced, plain
from games.review.danger import danger_of
from games.review.kinds import HAS_TRAIT, KINDS, Evidence, Kind
from games.review.signs import Signs, signs_of
from games.review.tells import ALWAYS, Tells, tells_of
from games.review.trials import trial

# In a round, a player and an opponent meet as often as the product of their numbers.
PLAYERS = {"hard": 1, "medium": 2, "baseline": 3}  # the quick ones play more
OPPONENTS = {"baseline": 1, "easy": 1, "medium": 1, "hard": 1, "anyone": 6, "amateur": 5}
SKIPPED = 0.5  # of the moves that play on. Those of one hand share its ending, so more add little.
RARE = 0.002  # of a sign's values, at each end, lie outside its range
# Toward a weight of 0, which keeps a rare sign or tell from fitting noise.
CURVE_PULL, TELL_PULL = 60, 2


@dataclass(frozen=True)
class Sample:
    kind: Kind
    tells: Tells
    signs: Signs
    goes_out: bool
    shares: Chances
    happened: tuple[bool, bool, bool]
    stands_for: float  # moves, if each player played once in a round and none were skipped


Shown = tuple[Kind, Tells]


def samples_of(
    name: str, opponent: str, seed: str, number: int
) -> tuple[list[Sample], list[Shown]]:
    """One match's moves, and what its hands showed of the opponent once they had ended."""
    kind = kind_of(opponent, key_of(name, opponent, seed, number))
    samples, ended = [], dict[int, HandView]()
    for made in moves_of(name, opponent, seed, number):
        if sample := _sample(made, kind, 1 / PLAYERS[name]):
            samples.append(sample)
            ended |= {hand.number: hand for hand in made.seen.earlier}
    return samples, [(kind, tells_of(hand, 1 - number % 2)) for hand in ended.values()]


def _sample(made: Made, kind: Kind, weight: float) -> Sample | None:
    """If a review gives odds for it. Only the move that was made is played out."""
    seen, move = made.seen, plain(made.seen.hand, made.move)
    rng, ends = Random(f"{made.hand} {made.index}"), goes_out(move)
    if is_forced(seen.hand, move) or (not ends and rng.random() < SKIPPED):
        return None
    if not seen.hand.knocks and candidates(seen, move, bool(danger_of(seen, move))) == [move]:
        return None
    worlds = grading.MEASURING if seen.hand.knocks else grading.CHOOSING
    shares, tells = (
        trial(seen, [move], worlds, rng).shares(move),
        tells_of(seen.hand, 1 - seen.seat),
    )
    stands_for = weight if ends else weight / (1 - SKIPPED)
    return Sample(kind, tells, signs_of(seen), ends, shares, made.happened, stands_for)


def fit(samples: Sequence[Sample], ended: Sequence[Shown]) -> Curves:
    ends = np.quantile([one.signs for one in samples], (RARE, 1 - RARE), axis=0).round(3).T.tolist()
    ranges = {name: (low, high) for name, (low, high) in zip(Signs._fields, ends, strict=True)}
    played_on = [one for one in samples if not one.goes_out]
    won, not_won = ([one for one in played_on if one.happened[WIN] == way] for way in (True, False))
    hands = np.bincount([KINDS.index(kind) for kind, _ in ended]).tolist()
    return Curves(
        win=_curve(played_on, WIN, ranges),
        gin_if_won=_curve(won, GIN, ranges),
        undercut_if_not_won=_curve(not_won, UNDERCUT, ranges),
        undercut_now=_curve((one for one in samples if one.goes_out), UNDERCUT, ranges),
        ranges=ranges,
        hand_in_play=_evidence([(one.kind, one.tells) for one in samples], hands),
        hand_ended=_evidence(ended, hands),
    )


def _curve(offered: Iterable[Sample], chance: int, ranges: Ranges) -> Curve:
    """A logistic regression in which each term has a weight for each trait."""
    samples = [
        one for one in offered if not is_settled(chance, one.signs, one.shares, one.goes_out)
    ]
    names = list(terms_of(samples[0].shares, samples[0].signs))
    rows = (terms_of(one.shares, within(one.signs, ranges)).values() for one in samples)
    terms = np.fromiter(chain.from_iterable(rows), float).reshape(len(samples), -1)
    # In standard units the pull is the same on every term. The first is the constant.
    middle, spread = terms.mean(axis=0), terms.std(axis=0).round(9)
    middle[0], spread[spread == 0] = 0, 1
    traits = HAS_TRAIT[[KINDS.index(one.kind) for one in samples]]
    columns = ((terms - middle) / spread)[:, :, None] * traits[:, None, :]
    columns[:, 0] *= 10  # How the kinds differ overall is no noise, so it is pulled less.
    model = LogisticRegression(C=1 / CURVE_PULL, fit_intercept=False, solver="newton-cholesky")
    happened = [one.happened[chance] for one in samples]
    model.fit(columns.reshape(len(samples), -1), happened, [one.stands_for for one in samples])
    weights = model.coef_.reshape(len(names), -1) / spread[:, None]
    weights[0] = 10 * weights[0] - middle @ weights
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def _evidence(shown: Sequence[Shown], hands: list[int]) -> Evidence:
    """How many `hands` each kind played is taken out, as `kinds.PRIOR` takes its place."""
    table = DictVectorizer()
    model = LogisticRegression(C=1 / TELL_PULL, fit_intercept=False, max_iter=1000)
    counts = table.fit_transform(tells for _, tells in shown)
    model.fit(counts, [KINDS.index(kind) for kind, _ in shown])
    weights = model.coef_.T.copy()
    weights[table.vocabulary_[ALWAYS]] -= np.log(np.divide(hands, np.mean(hands)))
    return dict(zip(table.feature_names_, weights.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the review's odds.")
    parser.add_argument("--rounds", type=int, default=360)
    parser.add_argument("--seed", default="5005")
    given = parser.parse_args()
    kernel.warm()
    samples, ended = list[Sample](), list[Shown]()
    with ProcessPoolExecutor() as pool:
        for name, opponent in product(PLAYERS, OPPONENTS):
            matches = given.rounds * PLAYERS[name] * OPPONENTS[opponent]
            play = partial(samples_of, name, opponent, given.seed)
            for moves, hands in pool.map(play, range(matches)):
                samples += moves
                ended += hands
    CURVES_FILE.write_bytes(msgspec.json.encode(fit(samples, ended)) + b"\n")
    print(f"Fitted to {len(samples)} moves and {len(ended)} hands.")


if __name__ == "__main__":
    main()
