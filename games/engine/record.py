"""A match's record, and its replay: a fold of the moves over the decks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import Any

from .cards import Deck
from .errors import N_, BadRecord, GinError, quoted
from .match import Ending, Game, Match
from .moves import Move
from .rules import Rules
from .shuffle import Shuffle

FORMAT = "ginrummy/1"


@dataclass(frozen=True, slots=True, repr=False)
class HandRecord:
    dealer: int
    deck: Deck
    moves: tuple[Move, ...]
    shuffle: Shuffle | None = None
    by_clock: tuple[int, ...] = ()  # indexes of the moves that the clock made

    def as_dict(self) -> dict[str, Any]:
        moves = [str(move) for move in self.moves]
        written: dict[str, Any] = {
            "dealer": self.dealer,
            "deck": " ".join(self.deck),
            "moves": moves,
        }
        if self.by_clock:
            written["by_clock"] = list(self.by_clock)
        if self.shuffle:
            written["shuffle"] = {"secret": self.shuffle.secret, "entropy": [*self.shuffle.entropy]}
        return written


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[str, str]
    rules: Rules
    hands: tuple[HandRecord, ...]
    ended: Ending | None = None
    guests: tuple[bool, bool] = (False, False)  # a guest's name may be anyone's
    annulled: bool = False

    def as_dict(self) -> dict[str, Any]:
        written: dict[str, Any] = {
            "format": FORMAT,
            "players": list(self.players),
            "guests": list(self.guests),
            "rules": self.rules.as_dict(),
            "hands": [hand.as_dict() for hand in self.hands],
        }
        if self.ended:
            written["ended"] = asdict(self.ended)
        if self.annulled:
            written["annulled"] = True
        return written


@contextmanager
def in_hand(hand: int) -> Iterator[None]:
    """Name the hand in any error from within."""
    try:
        yield
    except GinError as cause:
        raise BadRecord(N_("Hand %(hand)s: %(cause)s"), hand=hand, cause=cause) from None


@contextmanager
def at_move(hand: int, move: int, text: object) -> Iterator[None]:
    """Name the hand and the move in any error from within."""
    try:
        yield
    except GinError as cause:
        template = N_("Hand %(hand)s, move %(move)s (%(text)s): %(cause)s")
        shown = quoted(str(text) if isinstance(text, Move) else text)
        raise BadRecord(template, hand=hand, move=move, text=shown, cause=cause) from None


def positions(record: Record) -> Iterator[Match]:
    """The match before the first deal, then after each deal, each move and any ending."""
    match = Match(record.rules, record.hands[0].dealer if record.hands else 0)
    yield match
    for number, hand in enumerate(record.hands, 1):
        with in_hand(number):
            match = _deal(match, hand)
        yield match
        for index, move in enumerate(hand.moves):
            with at_move(number, index + 1, move):
                match = match.play(move, by_clock=index in hand.by_clock)
            yield match
    if record.ended:
        if match.is_over:
            raise BadRecord(N_('The match was won by score, so it cannot have "ended".'))
        yield match.end(record.ended)


def replay(record: Record) -> Match:
    """Check a record move by move, and give the match as it stands at its end."""
    for match in positions(record):
        last = match
    return last


def summary(match: Match) -> dict[str, Any]:
    """What `replay --json` prints."""
    printed = {"hands": [asdict(line) for line in match.sheet], **_standing(match)}
    if match.games:
        printed["games"] = [_standing(game) for game in match.games]
    return printed | {"ended": asdict(match.ended)} if match.ended else printed


def _standing(of: Match | Game) -> dict[str, Any]:
    final = of.final
    return {"scores": list(of.scores), "winner": of.winner, "final": list(final) if final else None}


def _deal(match: Match, hand: HandRecord) -> Match:
    dealt = match.deal(hand.deck)
    if hand.dealer != match.dealer:
        raise BadRecord(N_("By the rules the dealer is seat %(seat)s."), seat=match.dealer)
    if hand.shuffle and hand.shuffle.deck() != hand.deck:
        raise BadRecord(N_("The deck is not the one that its shuffle gives."))
    return dealt
