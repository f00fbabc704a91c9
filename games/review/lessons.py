"""The one thing that a player should take from a hand, and the habits behind their losses."""

from dataclasses import dataclass
from typing import Literal

from games.engine import Line

from .report import Code, Decision, HandReview
from .summary import losses

Kind = Literal["loss", "undercut", "fed", "played_on", "bad_luck", "clean", "well_played"]

Leak = Literal[
    "waits", "hurries", "feeds", "breaks_up", "clings", "leaves_upcards", "takes_upcards"
]

UNLUCKY = -5  # points
LEAKS: dict[Code, Leak] = {
    "missed_gin": "waits",
    "missed_big_gin": "waits",
    "missed_knock": "waits",
    "undercut_risk": "hurries",
    "gin_chances": "hurries",
    "knock_too_soon": "hurries",
    "feeds_pickup": "feeds",
    "safer_discard": "feeds",
    "breaks_meld": "breaks_up",
    "fewer_gin_outs": "breaks_up",
    "fewer_outs": "breaks_up",
    "outs_gone": "clings",
    "more_deadwood": "clings",
    "upcard_gin": "leaves_upcards",
    "upcard_melds": "leaves_upcards",
    "upcard_lowers": "leaves_upcards",
    "upcard_no_meld": "takes_upcards",
    "upcard_no_gain": "takes_upcards",
    "stock_outs": "takes_upcards",
}


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: Kind
    decision: Decision | None = None  # the last three kinds have none
    luck: int = 0  # the seat's, in points


def lesson_of(hand: HandReview, seat: int, line: Line) -> Lesson:
    """The dearest loss. Failing that, what a player who lost the hand would ask about."""
    if lost := losses(hand.decisions, seat):
        return Lesson("loss", lost[0])
    if line.winner != 1 - seat:
        return Lesson("well_played" if line.winner == seat else "clean")
    own = [one for one in reversed(hand.decisions) if one.seat == seat]
    if line.outcome == "undercut" and own and own[0].move.startswith("knock") and own[0].options:
        return Lesson("undercut", own[0])
    taken = {one.index - 1 for one in hand.decisions if one.move == "upcard"}
    for one in own:
        if one.danger and one.index in taken:
            return Lesson("fed", one)
    for one in reversed(own):
        if any(option.move.startswith("knock") for option in one.options):
            return Lesson("played_on", one)
    luck = hand.split.luck * (-1 if seat else 1) if hand.split else 0
    return Lesson("bad_luck" if luck <= UNLUCKY else "clean", luck=luck)
