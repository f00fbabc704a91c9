"""Moves and their one text notation."""

from dataclasses import dataclass
from typing import Literal

from .cards import DECK, Card, parse_card, parse_cards
from .errors import N_, BadNotation, quoted
from .melds import Melds

Kind = Literal["pass", "upcard", "stock", "discard", "knock", "biggin"]


@dataclass(frozen=True, slots=True)
class Move:
    kind: Kind
    card: Card = ""  # the card thrown by a discard or a knock
    melds: Melds | None = None  # a knock's melds; None leaves the choice to the engine

    def __str__(self) -> str:
        text = f"{self.kind} {self.card}" if self.card else self.kind
        return f"{text}: {' / '.join(map(str, self.melds))}" if self.melds else text


PASS = Move("pass")
UPCARD = Move("upcard")
STOCK = Move("stock")
BIG_GIN = Move("biggin")
DISCARD = {card: Move("discard", card) for card in DECK}
KNOCK = {card: Move("knock", card) for card in DECK}

_BARE = {str(move): move for move in (PASS, UPCARD, STOCK, BIG_GIN)}


def parse_move(text: str) -> Move:
    head, colon, named = text.partition(":")
    match head.lower().split():
        case [word] if word in _BARE and not colon:
            return _BARE[word]
        case ["discard", card] if not colon:
            return DISCARD[parse_card(card)]
        case ["knock", card] if not colon:
            return KNOCK[parse_card(card)]
        case ["knock", card] if all(meld.strip() for meld in named.split("/")):
            return Move("knock", parse_card(card), tuple(map(parse_cards, named.split("/"))))
    raise BadNotation(N_("%(text)s is not a move."), text=quoted(text))
