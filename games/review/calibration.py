"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three kinds. Each correction is a
beta calibration, which also weighs the signs that the opponent has given. All the weights were
fitted to how hands between bots really ended, and `python -m benchmarks.odds` checks them on other
deals. No grade depends on them.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, log
from typing import NamedTuple

from games.bots import Situation
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine import Action, Card
from games.engine.cards import VALUE


class Signs(NamedTuple):
    """What the opponent's play shows, or what each unit of it adds to some log odds."""

    eager: float = 0  # The belief that they knock at once,
    patient: float = 0  # that they wait for gin,
    hoarding: float = 0  # and that they collect low cards and then sit on them.
    low_pick_ups: float = 0  # Playouts take an ace to a four for a meld, but many keep it as it is.
    high_throws: float = 0  # Points over 7.5. Whoever still throws high cards is far from out.
    early_low_throws: float = 0  # An ace to a five, in the first five turns, tells of a good hand.
    usual_low_throws: float = 0  # The same for each hand so far, which tells of a good player.
    rising_throws: float = 0  # Points over the throw before. Such a card is often just drawn.
    unsorted: float = 0  # Turns short of four. Until then a hand is much as it was dealt.
    points_behind: float = 0  # for each hand so far
    undercuts: float = 0  # for each hand so far


class Correction(NamedTuple):
    intercept: float
    low_slope: float  # of the log odds, where the share is near 0
    high_slope: float  # and where it is near 1
    weights: Signs
    low_slope_by_hoarding: float = 0  # A hoarder leaves a poor hand the time to come back.


WIN = Correction(
    -0.196,
    0.549,
    0.984,
    Signs(
        eager=-0.233,
        patient=-0.477,
        hoarding=0.111,
        low_pick_ups=0.22,
        high_throws=0.008,
        usual_low_throws=-0.422,
        rising_throws=-0.015,
        points_behind=0.01,
    ),
    low_slope_by_hoarding=-0.468,
)
GIN = Correction(-0.162, 0.71, 1.222, Signs(eager=-0.432))
UNDERCUT_NOW = Correction(
    1.037,
    1.026,
    1.026,
    Signs(
        eager=-0.4,
        low_pick_ups=-0.459,
        high_throws=-0.082,
        early_low_throws=-0.184,
        unsorted=-0.348,
        points_behind=-0.012,
        undercuts=1.321,
    ),
)
LATER_UNDERCUTS = 0.35  # of the playouts' own. A good player avoids most of their risky knocks.
LEVEL_HANDS = 4  # counted with those on the sheet, so that the first few say little
LOW = 4  # the highest card that a hoarder takes for its value alone

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut


def stated(seen: Situation, shares: Chances, goes_out: bool) -> Chances:
    win, gin, undercut = shares
    signs = _signs(seen)
    if goes_out:
        undercut = _corrected(undercut, UNDERCUT_NOW, signs)
        return 1 - undercut, gin, undercut
    undercut *= LATER_UNDERCUTS
    # Where the two curves cross, that of gin is the truer.
    gin = min(_corrected(gin, GIN, signs), 1 - undercut)
    return min(max(_corrected(win, WIN, signs), gin), 1 - undercut), gin, undercut


def _signs(seen: Situation) -> Signs:
    believed, them = beliefs(seen), 1 - seen.seat
    logs, thrown = (*seen.earlier, seen.hand.log), _thrown(seen.hand.log, them)
    ours = [line for line in seen.sheet if line.winner == seen.seat]
    theirs = [line for line in seen.sheet if line.winner == them]
    hands = len(ours) + len(theirs) + LEVEL_HANDS
    behind = sum(line.points for line in ours) - sum(line.points for line in theirs)
    # Each low card that they took speaks for a habit, and each that they left speaks against it.
    habit = sum(1.3 * _low_pick_ups(one, them) - 1.2 * _low_left(one, them) for one in logs)
    return Signs(
        eager=believed.get("eager", 0),
        patient=believed.get("patient", 0),
        hoarding=_chance(habit - 1.5) * (1 - believed.get("eager", 0)),
        low_pick_ups=_low_pick_ups(seen.hand.log, them),
        high_throws=sum(value - 7.5 for value in thrown),
        early_low_throws=_early_low_throws(seen.hand.log, them),
        usual_low_throws=sum(_early_low_throws(one, them) for one in logs) / (len(logs) + 1),
        rising_throws=sum(max(0, later - earlier) for earlier, later in pairwise(thrown)),
        unsorted=max(0, 4 - knowledge(seen).their_turns),
        points_behind=behind / hands,
        undercuts=sum(line.outcome == "undercut" for line in theirs) / hands,
    )


def _thrown(actions: Sequence[Action], seat: int) -> list[int]:
    return [
        VALUE[action.card]
        for action in actions
        if action.seat == seat and action.kind == "discard" and action.card
    ]


def _early_low_throws(actions: Sequence[Action], seat: int) -> int:
    return sum(value <= 5 for value in _thrown(actions, seat)[:5])


def _low_pick_ups(actions: Sequence[Action], seat: int) -> int:
    """Those that have not been thrown since."""
    last: dict[Card, Action] = {action.card: action for action in actions if action.card}
    return sum(
        VALUE[card] <= LOW and action.seat == seat and action.kind == "upcard"
        for card, action in last.items()
    )


def _low_left(actions: Sequence[Action], seat: int) -> int:
    """The low discards that this seat passed over for the stock."""
    return sum(
        VALUE[throw.card] <= LOW
        for throw, draw in pairwise(actions)
        if throw.kind == "discard" and throw.card and (draw.seat, draw.kind) == (seat, "stock")
    )


def _corrected(share: float, curve: Correction, signs: Signs) -> float:
    if share in (0, 1):
        return share
    low_slope = curve.low_slope + curve.low_slope_by_hoarding * signs.hoarding
    shift = sum(weight * sign for weight, sign in zip(curve.weights, signs, strict=True))
    return _chance(
        curve.intercept + low_slope * log(share) - curve.high_slope * log(1 - share) + shift
    )


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
