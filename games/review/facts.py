"""Facts of a position that a player could work out at the table. Ints are sets of cards."""

from games.bots.basics import deadwood_after, each, outs
from games.bots.seeing import Knowledge
from games.engine import Card, Cards, HandView, best_melds
from games.engine.cards import BIT
from games.engine.hand import DEAD_STOCK
from games.engine.melds import possible_melds


def to_come(hand: HandView, known: Knowledge) -> int:
    """The cards that the player can hope to draw, after the opponent has drawn one more."""
    return known.unseen if hand.stock > DEAD_STOCK + 1 else 0


def is_last_draw(hand: HandView) -> bool:
    return hand.stock == DEAD_STOCK + 1


def their_melds(known: Knowledge, card: Card) -> list[int]:
    """The melds of three that the opponent might make with this card."""
    melds = possible_melds(known.unseen | known.taken | BIT[card])
    return [meld for meld in melds if meld & BIT[card] and meld.bit_count() == 3]


def pickups_near(known: Knowledge, card: Card) -> int:
    """The opponent's pick-ups that this card could still meld with."""
    return union(their_melds(known, card)) & known.taken


def meld_with(cards: int, card: int) -> int:
    """The meld that a card would join when these ten and it are best arranged, or 0."""
    if not outs(cards) & card:
        return 0
    return next((int(meld) for meld in best_melds(cards | card) if meld & card), 0)


def melding_outs(cards: int, live: int) -> int:
    return sum(out for out in each(outs(cards) & live) if meld_with(cards, out))


def gin_outs(cards: int, live: int) -> int:
    return sum(out for out in each(outs(cards) & live) if not deadwood_after(cards, out))


def union(sets: list[int]) -> int:
    cards = 0
    for one in sets:
        cards |= one
    return cards


def listed(cards: int) -> tuple[Card, ...]:
    return tuple(Cards(cards))
