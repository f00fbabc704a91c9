"""A match: its hands, the three ways to score them, and the bonuses after it."""

from collections.abc import Sequence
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
HOLLYWOOD_GAMES = 3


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

    def added_to(self, scores: Pair) -> Pair:
        return _total(scores, self.game, self.box, self.shutout)


@dataclass(frozen=True, slots=True)
class Game:
    """One of Hollywood's three. It is closed once it has a winner."""

    scores: Pair = (0, 0)
    entries: tuple[int, ...] = ()  # indexes of the sheet's lines that count in it
    winner: int | None = None
    bonuses: Bonuses | None = None

    @property
    def final(self) -> Pair | None:
        return self.bonuses.added_to(self.scores) if self.bonuses else None

    def with_entry(self, rules: Rules, sheet: Sequence[Line], winner: int) -> "Game":
        """Enter the sheet's last line, which `winner` won."""
        scores = _total(self.scores, _to(winner, sheet[-1].points))
        entries = (*self.entries, len(sheet) - 1)
        if scores[winner] < rules.target:
            return Game(scores, entries)
        return Game(scores, entries, winner, _bonuses(rules, [sheet[i] for i in entries], winner))


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    dealer: int  # of the hand in play, or else of the next
    hand: Hand | None = None  # the latest one dealt
    sheet: tuple[Line, ...] = ()
    scores: Pair = (0, 0)
    ended: Ending | None = None
    games: tuple[Game, ...] = ()  # under `hollywood`; `scores` is their sum
    reach: Pair = (0, 0)  # up to which game each seat's last win was entered

    def __post_init__(self) -> None:
        if self.rules.hollywood and not self.games:
            object.__setattr__(self, "games", (Game(),) * HOLLYWOOD_GAMES)

    @property
    def is_over(self) -> bool:
        if self.ended is not None:
            return True
        if self.games:
            return self.games[-1].winner is not None  # they close in order
        if self.rules.hands:
            return len(self.sheet) >= self.rules.hands
        return max(self.scores) >= self.rules.target

    @property
    def is_draw(self) -> bool:
        """Played to its end, with equal scores. A match cut short with no winner is no draw."""
        return self.ended is None and self.is_over and self.winner is None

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
        if not self.is_over:
            return None
        if self.games:
            by_final = _leader(self.final or self.scores)
            won_by_second = sum(game.winner == 1 for game in self.games)
            return int(won_by_second >= 2) if by_final is None else by_final
        return _leader(self.scores)

    @property
    def bonuses(self) -> Bonuses | None:
        if self.ended or not self.is_over:
            return None
        if not self.games:
            return _bonuses(self.rules, self.sheet, self.winner)
        each = [game.bonuses for game in self.games if game.bonuses]
        return Bonuses(
            game=_total(*(one.game for one in each)),
            box=_total(*(one.box for one in each)),
            shutout=_total(*(one.shutout for one in each)),
        )

    @property
    def final(self) -> Pair | None:
        bonuses = self.bonuses
        return bonuses.added_to(self.scores) if bonuses else None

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
        sheet, winner = (*self.sheet, line), line.winner
        if winner is None:
            return replace(self, sheet=sheet)
        dealers = {"alternate": 1 - self.dealer, "winner": winner, "loser": 1 - winner}
        match = replace(self, dealer=dealers[self.rules.next_dealer], sheet=sheet)
        if self.games:
            return match._entered_in_games(winner)
        return replace(match, scores=_total(self.scores, _to(winner, line.points)))

    def _entered_in_games(self, winner: int) -> "Match":
        closed = sum(game.winner is not None for game in self.games)
        reach = min(max(self.reach[winner], closed) + 1, HOLLYWOOD_GAMES)
        games = tuple(
            game.with_entry(self.rules, self.sheet, winner) if closed <= index < reach else game
            for index, game in enumerate(self.games)
        )
        return replace(
            self,
            games=games,
            reach=(self.reach[0], reach) if winner else (reach, self.reach[1]),
            scores=_total(*(game.scores for game in games)),
        )

    def end(self, ending: Ending) -> "Match":
        self._require_unfinished()
        return replace(self, ended=ending)

    def _require_unfinished(self) -> None:
        if self.is_over:
            raise IllegalMove(N_("The match is over."))


def _bonuses(rules: Rules, lines: Sequence[Line], winner: int | None) -> Bonuses:
    won = [sum(line.winner == seat for line in lines) for seat in (0, 1)]
    box = (won[0] * rules.box_bonus, won[1] * rules.box_bonus)
    if winner is None:
        return Bonuses((0, 0), box, (0, 0))
    shutout = 0 if won[1 - winner] else rules.shutout_bonus
    return Bonuses(_to(winner, rules.game_bonus), box, _to(winner, shutout))


def _leader(points: Pair) -> int | None:
    return None if points[0] == points[1] else int(points[1] > points[0])


def _to(seat: int, points: int) -> Pair:
    return (0, points) if seat else (points, 0)


def _total(*pairs: Pair) -> Pair:
    return sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
