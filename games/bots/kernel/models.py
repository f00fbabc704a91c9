"""The kinds of opponent that the kernel can assume.

`eager` keeps the least deadwood and knocks at once. `patient` plays by rules of thumb, and waits
for gin after its third turn. `sharp` plays as the kernel does against itself.

For each, weights.json holds the policy that best answers it and the clues to its hand.
`python -m benchmarks.bots.tune` learns both.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .compiling import Floats
from .features import COLUMNS, WIDTH
from .policy import DISCARDING, KNOCKING, TAKING
from .sampling import CLUES

MODELS = ("eager", "patient", "sharp")
DECISIONS = ("discarding", "knocking", "taking")
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# A weight is stored at a few points of the hand, and runs straight between them.
STOCK_SIZES = (2, 13, 23, 31)
TURN_COUNTS = (0, 1, 3, 6, 10, 16)

_RULES_OF_THUMB: dict[int, dict[str, float]] = {
    DISCARDING: {
        "deadwood": -10,
        "deadwood_saved": 2.4,
        "gin_outs": 0.5,
        "open_sets": -1.4,
        "shunned_sets": -0.35,
        "open_runs": -0.63,
        "shunned_runs": -0.35,
        "with_one_taken": -1.8,
        "with_two_taken": -10,
    },
    KNOCKING: {"always": -1, "early": 2},
    TAKING: {"always": -1, "melds": 2},
}


@dataclass(frozen=True, slots=True)
class Model:
    weights: Floats  # by seat, decision, size of the stock and column
    clues: Floats  # by the opponent's turns, and clue
    is_plain: bool  # the opponent needs no weights


def blend(points: tuple[int, ...]) -> Floats:
    """For each whole number up to the last point, the share of each point in its weight."""
    steps = np.arange(points[-1] + 1)
    return np.array([np.interp(steps, points, one) for one in np.eye(len(points))], np.float32).T


def rules_of_thumb() -> Floats:
    weights = np.zeros((len(DECISIONS), STOCK_SIZES[-1] + 1, WIDTH), np.float32)
    for decision, named in _RULES_OF_THUMB.items():
        for name, weight in named.items():
            weights[decision, :, COLUMNS.index(name)] = weight
    return weights


@cache
def model(name: str) -> Model:
    if name not in MODELS:
        raise ValueError(f"There is no model called {name!r}.")
    stored = json.loads(WEIGHTS_FILE.read_text())[name]
    answer = np.stack([_spread(stored[decision], COLUMNS, STOCK_SIZES) for decision in DECISIONS])
    opponent = answer if name == "sharp" else rules_of_thumb()
    clues = _spread(stored["clues"], CLUES, TURN_COUNTS)
    return Model(np.stack([answer, opponent]), clues, is_plain=name == "eager")


def _spread(
    stored: dict[str, list[float]], names: tuple[str, ...], points: tuple[int, ...]
) -> Floats:
    at_points = np.array([stored.get(name, [0] * len(points)) for name in names], np.float32)
    return np.ascontiguousarray(np.einsum("sp,np->sn", blend(points), at_points))
