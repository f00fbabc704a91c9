"""Which kind of player the opponent is. The computer's is known, and a person's is judged."""

from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from games.bots import Situation
from games.engine import HandView

from .tells import USUAL_LIMIT, tells_of

# How common each habit is taken to be, before a player has shown anything.
THROWS = {"careful": 0.2, "highest": 0.45, "loose": 0.35}
# A player who "sits" holds out for gin to the end. One who "waits" knocks as the stock runs low.
KNOCKS = {"sits": 0.25, "waits": 0.2, "picks": 0.2, "hurries": 0.35}
TAKES = {"melds": 0.65, "collects": 0.35}
LIKE_THE_COMPUTER = {"easy": 0.08, "medium": 0.05, "hard": 0.04}
EARLIER_HAND_WEIGHT = 0.9  # Each counts a little less, as no person is quite of one kind.

Kind = tuple[str, ...]
Numbers = NDArray[np.float64]
Evidence = dict[str, list[float]]  # what each tell adds to the log likelihood of each of `KINDS`

OF_LEVEL: dict[str, Kind] = {
    "easy": ("highest", "hurries", "melds", "easy"),
    "medium": ("careful", "sits", "melds", "medium"),
    "hard": ("hard",),
}
KINDS: list[Kind] = [*product(THROWS, KNOCKS, TAKES), *OF_LEVEL.values()]
TRAITS = ("any", *THROWS, *KNOCKS, *TAKES, *OF_LEVEL)
HAS_TRAIT = np.array([[trait in ("any", *kind) for trait in TRAITS] for kind in KINDS], float)


def _prior(kind: Kind) -> float:
    for level, of_level in OF_LEVEL.items():
        if kind == of_level:
            return LIKE_THE_COMPUTER[level]
    habits = THROWS | KNOCKS | TAKES
    return (1 - sum(LIKE_THE_COMPUTER.values())) * prod(habits[trait] for trait in kind)


PRIOR = np.array([_prior(kind) for kind in KINDS])


def kinds_believed(seen: Situation, in_play: Evidence, ended: Evidence) -> Numbers:
    """The chance of each of `KINDS`, by Bayes' rule over this hand and the earlier ones."""
    if seen.opponent_level:
        return np.array([kind == OF_LEVEL[seen.opponent_level] for kind in KINDS], float)
    them = 1 - seen.seat
    logs = np.log(PRIOR) + _weighed(seen.hand, them, in_play)
    for hand in seen.earlier:
        if not any(action.by_clock for action in hand.log if action.seat == them):
            logs += EARLIER_HAND_WEIGHT * _weighed(hand, them, ended)
    believed = np.exp(logs - logs.max())
    return np.asarray(believed / believed.sum())


def like_the_fit(hand: HandView) -> float:
    """From 1 at the usual knock limit down to 0 where only gin goes out, and habits hardly show."""
    return hand.knock_limit / USUAL_LIMIT


def _weighed(hand: HandView, seat: int, evidence: Evidence) -> Numbers:
    """A tell that no bot ever gave says nothing."""
    tells = {tell: count for tell, count in tells_of(hand, seat).items() if tell in evidence}
    logs = np.array(list(tells.values())) @ [evidence[tell] for tell in tells]
    return np.asarray(like_the_fit(hand) * logs)
