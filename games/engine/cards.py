"""Cards and their notation."""

from collections.abc import Iterable, Iterator

from .errors import N_, BadNotation, quoted

Card = str  # rank then suit: "Td"
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "cdhs"
DECK: Deck = tuple(rank + suit for suit in SUITS for rank in RANKS)
BIT = {card: 1 << index for index, card in enumerate(DECK)}
VALUE = {card: min(RANKS.index(card[0]) + 1, 10) for card in DECK}

_GLYPHS = dict(zip(SUITS, "♣♦♥♠", strict=True))
# Phones add a variation selector after a suit, to draw it as an emoji or not.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


class Cards(int):
    """An immutable set of cards: one bit for each, 13 to a suit, in the order of `DECK`."""

    __slots__ = ()

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Cards":
        bits = 0
        for card in cards:
            bits |= BIT[card]
        return cls(bits)

    def plus(self, card: Card) -> "Cards":
        return Cards(self | BIT[card])

    def minus(self, card: Card) -> "Cards":
        return Cards(self & ~BIT[card])

    @property
    def value(self) -> int:
        return sum(VALUE[card] for card in self)

    def __iter__(self) -> Iterator[Card]:
        bits = int(self)
        while bits:
            lowest = bits & -bits
            yield DECK[lowest.bit_length() - 1]
            bits ^= lowest

    def __contains__(self, card: Card) -> bool:
        return bool(self & BIT[card])

    def __len__(self) -> int:
        return self.bit_count()

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"parse_cards({str(self)!r})"


def pretty(card: Card) -> str:
    """A card as people write it: "10♦"."""
    return card[0].replace("T", "10") + _GLYPHS[card[1]]


def parse_card(text: str) -> Card:
    card = text.translate(_PLAIN).replace("10", "T").capitalize()
    if card not in BIT or not text.translate(_PLAIN).isascii():
        raise BadNotation(N_("%(text)s is not a card."), text=quoted(text))
    return card


def parse_cards(text: str) -> Cards:
    return Cards.of(_parse_distinct(text))


def parse_deck(text: str) -> Deck:
    deck = _parse_distinct(text)
    if len(deck) != len(DECK):
        missing = " ".join(pretty(card) for card in DECK if card not in deck)
        raise BadNotation(N_("The deck lacks %(cards)s."), cards=missing)
    return deck


def _parse_distinct(text: str) -> Deck:
    cards: list[Card] = []
    for word in text.split():
        card = parse_card(word)
        if card in cards:
            raise BadNotation(N_("%(card)s is named twice."), card=pretty(card))
        cards.append(card)
    return tuple(cards)
