"""Sampling hidden cards and playing hands out, compiled by numba. `hard` and the review use it.

    worlds = sample(seen, "patient", count=500, seed=1)
    points = play_out(seen, worlds, moves)  # a row for each move, a column for each world

Everything here reads a `Situation` alone, and repeats exactly for the same seed.
"""

from .models import MODELS
from .worlds import Worlds, play_out, play_to_the_end, preferences, sample, warm

__all__ = ["MODELS", "Worlds", "play_out", "play_to_the_end", "preferences", "sample", "warm"]
