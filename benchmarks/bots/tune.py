"""Learn the kernel's weights, and write them to weights.json: python -m benchmarks.bots.tune

The policy that answers each model learns its draws and discards by REINFORCE, and its knocks by
comparing each with playing on. Its reward is the chance of winning the match. The clues to the
model's hand are learnt by contrastive divergence.
"""

import argparse
import json
import re
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.bots.practice import EXPLORE, HOLD_BACK, PLAY, WATCH, practise
from games.bots.chances import chances_against
from games.bots.kernel import models
from games.bots.kernel.compiling import Floats
from games.bots.kernel.features import COLUMNS
from games.bots.kernel.models import DECISIONS, MODELS, STOCK_SIZES, TURN_COUNTS
from games.bots.kernel.sampling import CLUES

BY_STOCK, BY_TURNS = models.blend(STOCK_SIZES), models.blend(TURN_COUNTS)
CHANCES = np.array([chances_against(theirs)[:101] for theirs in range(101)]).T.copy()
POLICY_DEALS, CLUE_DEALS = 500, 100  # in a step

Stored = dict[str, dict[str, list[float]]]  # a model's part of weights.json
Practice = tuple[Floats, tuple[int, int, int]]


def play(mode: int, deals: int, seed: int, name: str, policy: Floats, clues: Floats) -> Practice:
    """The gradient of `mode` at the stored points, and the tally."""
    ours = BY_STOCK @ policy
    weights = np.stack([ours, ours if name == "sharp" else models.rules_of_thumb()])
    spread = BY_TURNS @ clues[0]
    slopes = np.zeros((1, *spread.shape) if mode == WATCH else ours.shape, np.float32)
    tally = practise(mode, deals, seed, name == "eager", weights, spread, CHANCES, slopes)
    return (BY_TURNS if mode == WATCH else BY_STOCK).T @ slopes, tally


def climb(weights: Floats, gradient: Callable[[], Floats], steps: int, rate: float) -> None:
    """Adam, in place, with a rate that falls to nothing. Neighbouring points share their slopes."""
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        slope = gradient()
        slope += slope.mean(axis=1, keepdims=True)
        mean += 0.1 * (slope - mean)
        square += max(0.01, 1 / step) * (slope**2 - square)
        weights += rate * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)


def first_policy() -> Floats:
    policy = models.rules_of_thumb()[:, STOCK_SIZES]
    return policy * np.array([0.7, 1, 3], np.float32)[:, None, None]


def read(
    stored: Stored, parts: Sequence[str], names: Sequence[str], points: Sequence[int]
) -> Floats:
    rows = [[stored[part].get(name, [0] * len(points)) for name in names] for part in parts]
    return np.array(rows, np.float32).transpose(0, 2, 1).copy()


def named(weights: Floats, names: Sequence[str]) -> dict[str, list[float]]:
    rounded = weights.T.astype(float).round(2).tolist()
    return {name: row for name, row in zip(names, rounded, strict=True) if any(row)}


def learn(
    name: str,
    stored: Stored | None,
    steps: int,
    clue_steps: int,
    rate: float,
    rng: np.random.Generator,
) -> Stored:
    policy, clues = first_policy(), np.zeros((1, len(TURN_COUNTS), len(CLUES)), np.float32)
    if stored:
        policy = read(stored, DECISIONS, COLUMNS, STOCK_SIZES)
        clues = read(stored, ["clues"], CLUES, TURN_COUNTS)

    def run(mode: int, deals: int) -> Practice:
        return play(mode, deals, int(rng.integers(2**31)), name, policy, clues)

    climb(
        policy, lambda: run(EXPLORE, POLICY_DEALS)[0] + run(HOLD_BACK, POLICY_DEALS)[0], steps, rate
    )
    climb(clues, lambda: run(WATCH, CLUE_DEALS)[0], clue_steps, rate / 2)
    deals = 40_000
    won, played, points = run(PLAY, deals)[1]
    print(f"against {name}: {won / played:.1%} of {played} matches, {points / deals:+.2f} a hand")
    learnt = {part: named(rows, COLUMNS) for part, rows in zip(DECISIONS, policy, strict=True)}
    return learnt | {"clues": named(clues[0], CLUES)}


def load() -> dict[str, Stored]:
    return dict(json.loads(models.WEIGHTS_FILE.read_text()))


def save(name: str, learnt: Stored) -> None:
    text = json.dumps(load() | {name: learnt}, indent=1)
    one_line_each = re.sub(r"\[[^]]*]", lambda found: json.dumps(json.loads(found[0])), text)
    models.WEIGHTS_FILE.write_text(one_line_each + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=MODELS)
    parser.add_argument("--steps", type=int, default=1000, help="for each policy")
    parser.add_argument("--clue-steps", type=int, default=400)
    parser.add_argument("--rate", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true", help="do not go on from today's weights")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    for name in options.models:
        start = None if options.afresh else load().get(name)
        save(name, learn(name, start, options.steps, options.clue_steps, options.rate, rng))


if __name__ == "__main__":
    main()
