"""Which kind of player the opponent is. The computer's is known, and a person's is judged."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.bots import Situation
from games.engine import HandView

from .tells import USUAL_LIMIT, tells_of

# How common each habit is taken to be, before a player has shown anything.
# The "hopeful" keep cards that may yet meld. The "clumsy" hardly mind what a card counts.
THROWS = {"careful": 0.09, "highest": 0.22, "loose": 0.11, "hopeful": 0.41, "clumsy": 0.17}
# A player who "sits" holds out for gin to the end. One who "waits" knocks as the stock runs low.
# One who "wavers" lets some knocks go by and takes others.
KNOCKS = {"sits": 0.24, "waits": 0.14, "picks": 0.26, "hurries": 0.36}
AMATEUR_KNOCKS = {"sits": 0.04, "waits": 0.04, "picks": 0.12, "hurries": 0.68, "wavers": 0.12}
# All take an upcard that melds. One who "collects" takes low ones; one who "gambles", half melds.
TAKES = {"melds": 0.55, "collects": 0.29, "gambles": 0.16}
# Of the bots in the fit, only those who throw as amateurs do have these lapses.
AMATEURS, LAPSES = {"hopeful", "clumsy"}, {"wavers", "gambles"}
LIKE_THE_COMPUTER = {"easy": 0.05, "medium": 0.12, "hard": 0.15}

Kind = tuple[str, ...]
Numbers = NDArray[np.float64]
Evidence = dict[str, list[float]]  # what each tell adds to the log likelihood of each of `KINDS`

OF_LEVEL: dict[str, Kind] = {
    "easy": ("highest", "hurries", "melds", "easy"),
    "medium": ("careful", "sits", "melds", "medium"),
    "hard": ("hard",),
}
PEOPLE: list[Kind] = [
    kind
    for kind in product(THROWS, AMATEUR_KNOCKS, TAKES)
    if AMATEURS & {*kind} or not LAPSES & {*kind}
]
KINDS = [*PEOPLE, *OF_LEVEL.values()]
TRAITS = ("any", *THROWS, *AMATEUR_KNOCKS, *TAKES, *OF_LEVEL)
HAS_TRAIT = np.array([[trait in ("any", *kind) for trait in TRAITS] for kind in KINDS], float)


def _weight(throws: str, knocks: str, takes: str) -> float:
    knocking = AMATEUR_KNOCKS if throws in AMATEURS else KNOCKS
    return THROWS[throws] * knocking[knocks] * TAKES[takes]


def _prior() -> Numbers:
    levels = [LIKE_THE_COMPUTER[level] for level in OF_LEVEL]
    people = np.array([_weight(*kind) for kind in PEOPLE])
    return np.append(people * (1 - sum(levels)) / people.sum(), levels)


PRIOR = _prior()


def kinds_believed(seen: Situation, in_play: Evidence, ended: Evidence) -> Numbers:
    """The chance of each of `KINDS`, by Bayes' rule over this hand and the earlier ones."""
    if seen.opponent_level:
        return np.array([kind == OF_LEVEL[seen.opponent_level] for kind in KINDS], float)
    them = 1 - seen.seat
    logs = np.log(PRIOR) + _weighed(seen.hand, them, in_play)
    for hand in seen.earlier:
        if not any(action.by_clock for action in hand.log if action.seat == them):
            logs += _weighed(hand, them, ended)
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
