"""What the bots that stand in for people have in common."""

from collections.abc import Callable

from games.bots.basics import draw, each, outs, throwable
from games.bots.seeing import Situation
from games.engine import Card, Cards, HandView, Move
from games.engine.cards import BIT, VALUE
from games.engine.moves import DISCARD

MOST_UPCARDS = 10  # in one hand, so that no habit can swap for ever


def take_if(seen: Situation, wanted: bool) -> Move:
    taken = sum(act.seat == seen.seat and act.kind == "upcard" for act in seen.hand.log)
    return draw(seen.hand, wanted and taken < MOST_UPCARDS)


def loose_cards(hand: HandView) -> Cards:
    return Cards.of(set(hand.cards).difference(*hand.melds))


def saving(hand: HandView) -> int:
    """The points saved by swapping the highest loose card for the upcard."""
    return max((VALUE[card] for card in loose_cards(hand)), default=0) - VALUE[hand.pile[-1]]


def ways(card: Card, others: int, live: int = -1) -> int:
    """How many `live` cards would meld this one with one of the others."""
    found = 0
    for other in each(others & ~BIT[card]):
        found |= outs(other | BIT[card])
    return (found & live & ~others).bit_count()


def throw_by(hand: HandView, urge: Callable[[Card], float]) -> Move:
    """People leave their melds alone, and choose among the rest."""
    allowed, loose = throwable(hand), loose_cards(hand)
    spare = [card for card in allowed if card in loose]
    return DISCARD[max(spare, key=urge) if spare else min(allowed, key=allowed.__getitem__)]
