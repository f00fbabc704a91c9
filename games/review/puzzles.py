"""Puzzles: positions with a clear best answer, and every move that is as good."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, get_args

from games.engine import HandRecord, HandView, parse_deck, parse_move

from .report import Answer, Reason, Theme

THEMES: tuple[Theme, ...] = get_args(Theme)
CLEAR = 2.5  # points that the tempting move must lose
DEALER = 1


@dataclass(frozen=True, slots=True)
class Solution:
    theme: Theme
    answers: tuple[Answer, ...]  # for every legal move, the best first
    merit: Reason  # of the best

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Solution":
        answers = tuple(map(Answer.from_dict, stored["answers"]))
        return cls(stored["theme"], answers, Reason.from_dict(stored["merit"]))


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The first hand of a match under the classic rules, up to the move that is asked for."""

    hand: HandRecord
    solution: Solution

    def as_dict(self) -> dict[str, Any]:
        deck, moves = " ".join(self.hand.deck), list(map(str, self.hand.moves))
        return {"deck": deck, "moves": moves, "solution": self.solution.as_dict()}

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Puzzle":
        moves = tuple(map(parse_move, stored["moves"]))
        hand = HandRecord(DEALER, parse_deck(stored["deck"]), moves)
        return cls(hand, Solution.from_dict(stored["solution"]))


def theme_of(hand: HandView) -> Theme:
    return "draw" if hand.drawn is None else "knock" if hand.knocks else "discard"
