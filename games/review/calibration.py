"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three kinds. Each correction is a
straight line in log odds, which also weighs the signs that the opponent has given. All the weights
were fitted to how hands between bots really ended, and `python -m benchmarks.odds` checks them on
other deals. No grade depends on them.
"""

from itertools import pairwise
from math import exp, log
from typing import NamedTuple

from games.bots import Situation
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine.cards import BIT, VALUE


class Signs(NamedTuple):
    """What the opponent's play shows, or what each unit of it adds to some log odds."""

    eager: float = 0  # The belief that they knock at once,
    patient: float = 0  # and that they wait for gin.
    low_pick_ups: float = 0  # Playouts take an ace to a four for a meld, but many keep it as it is.
    high_throws: float = 0  # Points over 7.5. Whoever still throws high cards is far from out.
    early_low_throws: float = 0  # An ace to a five, in the first five turns, tells of a good hand.
    rising_throws: float = 0  # Points over the throw before. Such a card is often just drawn.
    points_behind: float = 0  # for each hand so far
    undercuts: float = 0  # for each hand so far


class Correction(NamedTuple):
    slope: float
    intercept: float
    weights: Signs


WIN = Correction(
    0.78,
    0.23,
    Signs(
        eager=-0.43,
        patient=-0.57,
        low_pick_ups=0.3,
        high_throws=0.012,
        early_low_throws=-0.125,
        rising_throws=-0.021,
        points_behind=0.009,
    ),
)
GIN = Correction(0.93, 0.22, Signs(eager=-0.48))
UNDERCUT_NOW = Correction(
    1.05,
    1.06,
    Signs(
        eager=-0.47, low_pick_ups=-0.46, high_throws=-0.084, early_low_throws=-0.2, undercuts=1.6
    ),
)
LATER_UNDERCUTS = 0.35  # of the playouts' own. A good player avoids most of their risky knocks.
LEVEL_HANDS = 4  # counted with those on the sheet, so that the first few say little

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut


def stated(seen: Situation, shares: Chances, goes_out: bool) -> Chances:
    win, gin, undercut = shares
    signs = _signs(seen)
    if goes_out:
        undercut = _corrected(undercut, UNDERCUT_NOW, signs)
        return 1 - undercut, gin, undercut
    undercut *= LATER_UNDERCUTS
    # Where the two lines cross, that of gin is the truer.
    gin = min(_corrected(gin, GIN, signs), 1 - undercut)
    return min(max(_corrected(win, WIN, signs), gin), 1 - undercut), gin, undercut


def _signs(seen: Situation) -> Signs:
    believed, taken = beliefs(seen), knowledge(seen).taken
    thrown = [
        VALUE[action.card]
        for action in seen.hand.log
        if action.seat != seen.seat and action.kind == "discard" and action.card
    ]
    ours = [line for line in seen.sheet if line.winner == seen.seat]
    theirs = [line for line in seen.sheet if line.winner == 1 - seen.seat]
    hands = len(ours) + len(theirs) + LEVEL_HANDS
    behind = sum(line.points for line in ours) - sum(line.points for line in theirs)
    return Signs(
        eager=believed.get("eager", 0),
        patient=believed.get("patient", 0),
        low_pick_ups=sum(VALUE[card] <= 4 for card, bit in BIT.items() if taken & bit),
        high_throws=sum(value - 7.5 for value in thrown),
        early_low_throws=sum(value <= 5 for value in thrown[:5]),
        rising_throws=sum(max(0, later - earlier) for earlier, later in pairwise(thrown)),
        points_behind=behind / hands,
        undercuts=sum(line.outcome == "undercut" for line in theirs) / hands,
    )


def _corrected(share: float, line: Correction, signs: Signs) -> float:
    if share in (0, 1):
        return share
    shift = sum(weight * sign for weight, sign in zip(line.weights, signs, strict=True))
    return 1 / (1 + exp(-(line.slope * log(share / (1 - share)) + line.intercept + shift)))
