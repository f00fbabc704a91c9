"""What a review says. Plain data: no words, and nothing that needs numpy or numba."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from games.engine import Card, Move, Pair

Grade = Literal["best", "good", "small_loss", "mistake"]  # "good" is as good as the best
Theme = Literal["draw", "discard", "knock"]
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
    "last_draw",
    "wins_less",
    "scores_less",
    "match_score",
    "dangerous",
    # Those of `merits`.
    "take_for_gin",
    "take_for_meld",
    "take_to_knock",
    "take_near_gin",
    "take_to_build",
    "take_to_lower",
    "leave_no_meld",
    "leave_no_gain",
    "is_big_gin",
    "is_gin",
    "knock_now",
    "wait_undercut",
    "wait_for_gin",
    "wait_for_more",
    "throw_for_gin",
    "throw_safer",
    "throw_hopeless",
    "throw_highest",
    "throw_not_higher",
    "throw_dead",
    "throw_safest",
    "throw_idle",
    "throw_keeps",
    "throw_least",
    "plays_out_best",
]
# These tell how the playouts ended, where no fact of the position sets a move apart.
VAGUE: frozenset[Code] = frozenset(("wins_less", "scores_less", "match_score", "plays_out_best"))

EDITION = 2  # of a hand's review. The first had no options, dangers or merits.


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact for or against a move. Each code fills the fields that its sentence names.

    The sentences are in `games.pages.history.review_words`.
    """

    code: Code
    card: Card | None = None
    cards: tuple[Card, ...] = ()
    number: int | None = None
    other: int | None = None
    instead: Card | None = None

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Reason":
        return cls(**_tuples(stored))


@dataclass(frozen=True, slots=True)
class Option:
    """A move, and how the hand would go for its player. The chances run from 0 to 1."""

    move: str
    points: float  # expected; negative for the opponent
    win: float
    gin: float
    undercut: float  # of the player's own knock, now or later


@dataclass(frozen=True, slots=True)
class Answer:
    """What is said to a player who tries a legal move. A knock names no melds."""

    option: Option
    is_right: bool
    cost: float = 0.0  # of a wrong one, in points
    reason: Reason | None = None  # why it is wrong

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Answer":
        reason = stored["reason"] and Reason.from_dict(stored["reason"])
        return cls(Option(**stored["option"]), stored["is_right"], stored["cost"], reason)


def answer_to(answers: Iterable[Answer], move: Move) -> Answer | None:
    """None for a move that is not legal. How a knock lays its melds is not asked."""
    text = str(Move(move.kind, move.card))
    return next((one for one in answers if one.option.move == text), None)


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that a player chose. Only a loss has `better`, `cost` and `reason`."""

    hand: int  # its number, from 1
    index: int  # among the hand's moves, from 0: so many moves had been played before it
    seat: int
    move: str
    grade: Grade
    better: str | None = None  # a legal move; a knock names its melds only if they are the point
    cost: float = 0.0  # in points, to a tenth
    reason: Reason | None = None
    options: tuple[Option, ...] = ()  # best first, with `move`; none where no search was needed
    merit: Reason | None = None  # of the first option, or else of `move`
    danger: Reason | None = None  # of a discard, whatever its grade
    answers: tuple[Answer, ...] = ()  # of a loss that can be tried again: for every legal move

    @property
    def kind(self) -> Theme:
        """What had to be decided. It is a knock if that was the move, or the better one."""
        kinds = {move.split()[0] for move in (self.move, self.better or self.move)}
        if kinds & {"knock", "biggin"}:
            return "knock"
        return "discard" if "discard" in kinds else "draw"

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Decision":
        fields = dict(stored)
        fields["options"] = tuple(Option(**one) for one in stored.get("options", ()))
        fields["answers"] = tuple(map(Answer.from_dict, stored.get("answers", ())))
        for key in ("reason", "merit", "danger"):
            fields[key] = Reason.from_dict(stored[key]) if stored.get(key) else None
        return cls(**fields)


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
    edition: int = EDITION

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "HandReview":
        """The inverse of `as_dict`, also after a trip through JSON."""
        decisions = tuple(map(Decision.from_dict, stored["decisions"]))
        split = Split(**_tuples(stored["split"])) if stored["split"] else None
        return cls(stored["number"], decisions, split, stored.get("edition", 1))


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
