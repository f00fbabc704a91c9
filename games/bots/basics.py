"""Judgements that the simple bots share. Plain ints are sets of cards, as in `Cards`."""

from collections.abc import Iterator

from games.engine import Card, Cards, HandView, Move, deadwood
from games.engine.cards import BIT, VALUE
from games.engine.moves import PASS, STOCK, UPCARD

SUIT = (1 << 13) - 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
KINGS = ACES << 12
_VALUE = {BIT[card]: value for card, value in VALUE.items()}
_BY_VALUE = ((10, ACES * 0b1111 << 9), *((value, ACES << value - 1) for value in range(9, 0, -1)))


def each(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def same_rank(card: int) -> int:
    """All four cards of its rank."""
    return ACES << (card.bit_length() - 1) % 13


def outs(cards: int) -> int:
    """The cards that would be in a set or a run with two of these."""
    up, down = (cards & ~KINGS) << 1, (cards & ~ACES) >> 1
    runs = up & down | (up & cards & ~KINGS) << 1 | (down & cards & ~ACES) >> 1
    c, d, h, s = cards & SUIT, cards >> 13 & SUIT, cards >> 26 & SUIT, cards >> 39
    pairs = c & d | h & s | (c | d) & (h | s)
    return (runs | pairs * ACES) & ~cards


def deadwood_after(cards: int, drawn: int) -> int:
    """The least deadwood that these ten cards can reach by keeping the card drawn."""
    before = deadwood(cards | drawn)
    least = 100
    for value, worth_that in _BY_VALUE:
        if before - value >= least:  # a discard saves no more than its value
            break
        if held := cards & worth_that:
            for card in each(held):
                least = min(least, deadwood(cards ^ card | drawn))
    return least


def deadwood_after_discard(cards: int, ranks: int | None = None) -> int:
    """The least deadwood that eleven cards can leave, in one pass over their choices of sets."""
    if ranks is None:
        c, d, h, s = cards & SUIT, cards >> 13 & SUIT, cards >> 26 & SUIT, cards >> 39
        ranks = c & d & (h | s) | h & s & (c | d)
    if ranks:
        rank = ranks & -ranks
        held = cards & ACES * rank
        sets = [0, held, *(held ^ card for card in each(held) if held.bit_count() == 4)]
        return min(deadwood_after_discard(cards ^ meld, ranks ^ rank) for meld in sets)
    middles = cards & (cards & ~KINGS) << 1 & (cards & ~ACES) >> 1
    values = [_VALUE[card] for card in each(cards & ~(middles | middles << 1 | middles >> 1))]
    return sum(values) - max(values, default=0)


def upcard_melds(hand: HandView) -> bool:
    return bool(outs(int(Cards.of(hand.cards))) & BIT[hand.pile[-1]])


def upcard_helps(hand: HandView) -> bool:
    """Whether it would be melded, and lower the deadwood."""
    if not upcard_melds(hand):
        return False
    cards, upcard = int(Cards.of(hand.cards)), BIT[hand.pile[-1]]
    kept = min((cards ^ card | upcard for card in each(cards)), key=deadwood)
    return deadwood(kept) < deadwood(cards) and deadwood(kept) <= deadwood(kept ^ upcard)


def draw(hand: HandView, wants_upcard: bool) -> Move:
    if wants_upcard and "upcard" in hand.legal:
        return UPCARD
    return PASS if "pass" in hand.legal else STOCK


def throwable(hand: HandView) -> dict[Card, int]:
    """The discards worth a thought, with the deadwood that each leaves.

    A turn that took the upcard must lower the deadwood if it can, so swapping comes to an end.
    """
    if hand.drawn is None or hand.log[-1].kind != "upcard":
        return hand.discards
    before = deadwood(Cards.of(hand.cards).minus(hand.drawn))
    others = {card: left for card, left in hand.discards.items() if card != hand.drawn}
    return {card: left for card, left in others.items() if left < before} or others


def best_knock(hand: HandView) -> Card | None:
    return min(hand.knocks, key=hand.discards.__getitem__, default=None)
