"""A match: hands until someone reaches the target, and the bonuses after it."""

from dataclasses import dataclass, replace
from typing import Literal

from .cards import Deck
from .errors import N_, IllegalMove
from .hand import Hand
from .moves import Move
from .rules import Rules
from .showdown import Outcome

Pair = tuple[int, int]  # by seat
EndedBy = Literal["resign", "forfeit", "abandoned", "admin"]

MOST_HANDS = 300  # a server then abandons the match, so that its record stays small enough to read


@dataclass(frozen=True, slots=True)
class Line:
    """A finished hand on the score sheet."""

    outcome: Outcome
    winner: int | None
    points: int


@dataclass(frozen=True, slots=True)
class Ending:
    """How a match ended, when not by score."""

    by: EndedBy
    winner: int | None


@dataclass(frozen=True, slots=True)
class Bonuses:
    game: Pair
    box: Pair
    shutout: Pair


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    dealer: int  # of the hand in play, or else of the next
    hand: Hand | None = None  # the latest one dealt
    sheet: tuple[Line, ...] = ()
    scores: Pair = (0, 0)
    ended: Ending | None = None

    @property
    def is_over(self) -> bool:
        return self.ended is not None or max(self.scores) >= self.rules.target

    @property
    def turn(self) -> int | None:
        """The seat to move, if a hand is being played."""
        if self.hand is None or self.hand.result or self.ended:
            return None
        return self.hand.turn

    @property
    def hands_dealt(self) -> int:
        return len(self.sheet) + (self.hand is not None and self.hand.result is None)

    @property
    def winner(self) -> int | None:
        if self.ended:
            return self.ended.winner
        return self.sheet[-1].winner if self.is_over else None

    @property
    def bonuses(self) -> Bonuses | None:
        winner = self.winner
        if winner is None or self.ended:
            return None
        won = [sum(line.winner == seat for line in self.sheet) for seat in (0, 1)]
        return Bonuses(
            game=_to(winner, self.rules.game_bonus),
            box=(won[0] * self.rules.box_bonus, won[1] * self.rules.box_bonus),
            shutout=_to(winner, 0 if won[1 - winner] else self.rules.shutout_bonus),
        )

    @property
    def final(self) -> Pair | None:
        bonuses = self.bonuses
        return _total(self.scores, bonuses.game, bonuses.box, bonuses.shutout) if bonuses else None

    def deal(self, deck: Deck) -> "Match":
        self._require_unfinished()
        if self.turn is not None:
            raise IllegalMove(N_("The hand before it is not finished."))
        return replace(self, hand=Hand.deal(self.rules, self.dealer, deck))

    def play(self, move: Move, by_clock: bool = False) -> "Match":
        """The match after this move by the player whose turn it is. Raises `IllegalMove`."""
        self._require_unfinished()
        if self.hand is None:
            raise IllegalMove(N_("No hand has been dealt."))
        hand = self.hand.play(move)
        if by_clock:
            hand = hand.credited_to_clock()
        match = replace(self, hand=hand)
        if result := hand.result:
            return match.with_line(Line(result.outcome, result.winner, result.points))
        return match

    def with_line(self, line: Line) -> "Match":
        """Score a finished hand. A stored match resumes from these without replaying them."""
        if line.winner is None:
            return replace(self, sheet=(*self.sheet, line))
        dealers = {"alternate": 1 - self.dealer, "winner": line.winner, "loser": 1 - line.winner}
        return replace(
            self,
            dealer=dealers[self.rules.next_dealer],
            sheet=(*self.sheet, line),
            scores=_total(self.scores, _to(line.winner, line.points)),
        )

    def end(self, ending: Ending) -> "Match":
        self._require_unfinished()
        return replace(self, ended=ending)

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise IllegalMove(N_("The match is over."))


def _to(seat: int, points: int) -> Pair:
    return (0, points) if seat else (points, 0)


def _total(*pairs: Pair) -> Pair:
    return sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
