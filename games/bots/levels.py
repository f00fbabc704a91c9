"""The opponents by name."""

from collections.abc import Callable
from random import Random

from games.engine import Move

from . import easy, medium, yardsticks
from .seeing import Situation

Bot = Callable[[Situation, Random], Move]

LEVELS = ("easy", "medium", "hard")


def _hard(seen: Situation, rng: Random) -> Move:
    from . import hard  # it brings numba, which the web process must not load

    return hard.choose(seen, rng)


BOTS: dict[str, Bot] = {
    "easy": easy.choose,
    "medium": medium.choose,
    "hard": _hard,
    "baseline": yardsticks.baseline,
    "patient": yardsticks.patient,
    "random": yardsticks.at_random,
}


def choose(level: str, seen: Situation, rng: Random) -> Move:
    """The move of any of `BOTS`. The same situation and state of `rng` give the same move."""
    if level not in BOTS:
        raise ValueError(f"There is no bot called {level!r}.")
    if not seen.hand.legal:
        raise ValueError("It is not this seat's turn.")
    return BOTS[level](seen, rng)
