"""What one viewer may see of a hand. It is built up from that alone, never cut down from all."""

from dataclasses import dataclass, field
from functools import lru_cache

from .cards import Card, Cards
from .hand import Action, Hand, Phase
from .match import Match
from .melds import Melds, best_melds, deadwood, unmelded
from .moves import Move
from .showdown import Result, knock_arrangements


@dataclass(frozen=True, slots=True)
class Arrangement:
    melds: tuple[tuple[Card, ...], ...]
    deadwood: int
    move: str  # the knock that names these melds, in full


@dataclass(frozen=True, slots=True)
class HandView:
    number: int
    dealer: int
    turn: int | None  # None once nobody is to move
    phase: Phase
    knock_limit: int
    doubled: bool
    counts: tuple[int, int]  # cards held, by seat
    stock: int
    pile: tuple[Card, ...]  # ends with its top card; only that one unless `open_pile`
    pile_size: int
    log: tuple[Action, ...]  # the hand so far; only the latest turn unless `open_pile`
    result: Result | None
    # The rest is the viewer's own, and empty for a spectator.
    cards: tuple[Card, ...] = ()
    melds: tuple[tuple[Card, ...], ...] = ()  # an arrangement of `cards` with least deadwood
    deadwood: int | None = None
    legal: tuple[str, ...] = ()
    drawn: Card | None = None  # in this turn
    must_keep: Card | None = None  # just taken from the pile
    discards: dict[Card, int] = field(default_factory=dict)  # the deadwood that each leaves
    knocks: dict[Card, list[Arrangement]] = field(default_factory=dict)  # best first


def view(match: Match, seat: int | None) -> HandView | None:
    """The latest hand as this seat sees it, or a spectator if `seat` is None."""
    hand = match.hand
    if hand is None:
        return None
    cards = Cards() if seat is None else hand.held[seat]
    to_move = seat is not None and seat == match.turn
    has_drawn = to_move and hand.drawn is not None
    discards = hand.discards() if has_drawn else {}
    return HandView(
        number=match.hands_dealt,
        dealer=hand.dealer,
        turn=match.turn,
        phase="over" if match.ended else hand.phase,
        knock_limit=hand.knock_limit,
        doubled=hand.doubled,
        counts=(len(hand.held[0]), len(hand.held[1])),
        stock=len(hand.stock),
        pile=hand.pile if hand.rules.open_pile else hand.pile[-1:],
        pile_size=len(hand.pile),
        log=hand.log if hand.rules.open_pile else _latest_turn(hand.log),
        result=hand.result,
        cards=tuple(cards),
        melds=_shown_melds(cards),
        deadwood=deadwood(cards) if cards else None,
        legal=tuple(map(str, hand.legal_moves())) if to_move else (),
        drawn=hand.drawn if has_drawn else None,
        must_keep=hand.must_keep if has_drawn else None,
        discards=discards,
        knocks={
            card: _knocks(hand, card) for card, left in discards.items() if left <= hand.knock_limit
        },
    )


def _latest_turn(log: tuple[Action, ...]) -> tuple[Action, ...]:
    return tuple(action for action in log[-2:] if action.seat == log[-1].seat)


def _knocks(hand: Hand, card: Card) -> list[Arrangement]:
    kept = hand.held[hand.turn].minus(card)
    return [
        Arrangement(_listed(melds), unmelded(kept, melds).value, str(Move("knock", card, melds)))
        for melds in knock_arrangements(kept, Cards.of((*hand.pile, card)), hand.knock_limit)
    ]


@lru_cache(maxsize=4096)  # a move leaves the other player's cards as they were
def _shown_melds(cards: Cards) -> tuple[tuple[Card, ...], ...]:
    return _listed(best_melds(cards))


def _listed(melds: Melds) -> tuple[tuple[Card, ...], ...]:
    return tuple(map(tuple, melds))
