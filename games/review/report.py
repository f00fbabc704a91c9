"""What a review says. Plain data: no words, and nothing that needs numpy or numba."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from games.engine import Card, Pair

Grade = Literal["best", "good", "small_loss", "mistake"]  # "good" is as good as the best
Code = Literal[
    "missed_gin",
    "missed_big_gin",
    "missed_knock",
    "undercut_risk",
    "gin_chances",
    "knock_too_soon",
    "lay_offs",
    "breaks_meld",
    "feeds_pickup",
    "outs_gone",
    "fewer_gin_outs",
    "fewer_outs",
    "safer_discard",
    "more_deadwood",
    "upcard_gin",
    "upcard_melds",
    "upcard_lowers",
    "upcard_no_meld",
    "upcard_no_gain",
    "stock_outs",
    "wins_less",
    "scores_less",
]


@dataclass(frozen=True, slots=True)
class Reason:
    """Why another move was better. Each code fills the fields that its sentence names.

    The sentences are in `games.pages.history.review_words`.
    """

    code: Code
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    number: int | None = None
    other: int | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that a player chose. Only a small loss or a mistake has the last three fields."""

    hand: int  # its number, from 1
    index: int  # among the hand's moves, from 0: so many moves had been played before it
    seat: int
    move: str
    grade: Grade
    better: str | None = None  # a legal move; a knock names its melds only if they are the point
    cost: float = 0.0  # in points, to a tenth
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class Split:
    """Seat 0's points less seat 1's, in parts: points = luck + decisions + unexplained, exactly."""

    points: int
    luck: int  # deal + draws[0] - draws[1]
    decisions: int  # lost[1] - lost[0]
    unexplained: int
    deal: int  # for seat 0
    draws: Pair  # what each seat's cards from the stock were worth to it, above the average
    lost: Pair  # by each seat, in small losses and mistakes

    @classmethod
    def of(cls, points: int, deal: int, draws: Pair, lost: Pair) -> "Split":
        luck, decisions = deal + draws[0] - draws[1], lost[1] - lost[0]
        return cls(points, luck, decisions, points - luck - decisions, deal, draws, lost)


@dataclass(frozen=True, slots=True)
class HandReview:
    """A hand that was not played to its end has no decisions and no split."""

    number: int
    decisions: tuple[Decision, ...] = ()
    split: Split | None = None

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "HandReview":
        """The inverse of `as_dict`, also after a trip through JSON."""
        decisions = tuple(
            Decision(**one | {"reason": one["reason"] and Reason(**_tuples(one["reason"]))})
            for one in stored["decisions"]
        )
        split = Split(**_tuples(stored["split"])) if stored["split"] else None
        return cls(stored["number"], decisions, split)


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    graded: int  # decisions, which the next four divide
    best: int
    good: int
    small_losses: int
    mistakes: int
    given_away: float  # points, by mistakes alone; a hand's missed knocks count once
    costliest: tuple[Decision, ...]  # up to three, worst first; they may be small losses


@dataclass(frozen=True, slots=True)
class HandSplit:
    number: int
    split: Split


@dataclass(frozen=True, slots=True)
class Summary:
    players: tuple[PlayerSummary, PlayerSummary]  # by seat
    hands: tuple[HandSplit, ...]  # the finished ones
    total: Split  # of the hands' points: bonuses after the match are no part of it


def _tuples(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if type(value) is list else value for key, value in fields.items()}
