"""The rules of Gin Rummy. Pure and immutable: decks are inputs, and there is no clock or Django."""

from .cards import DECK, Card, Cards, Deck, parse_card, parse_cards, parse_deck, pretty
from .errors import BadNotation, BadRecord, BadRules, GinError, IllegalMove
from .hand import Action, Hand
from .match import MOST_HANDS, Bonuses, EndedBy, Ending, Game, Line, Match, Pair
from .melds import best_melds, deadwood
from .moves import Move, parse_move
from .reading import MOST_RECORD_BYTES, read_record
from .record import HandRecord, Record, positions, replay, summary
from .rules import PRESETS, RANGES, Rules, parse_rules
from .showdown import Result
from .shuffle import Shuffle, commitment
from .timeout import timeout_move
from .view import HandView, view

__all__ = [
    "DECK",
    "MOST_HANDS",
    "MOST_RECORD_BYTES",
    "PRESETS",
    "RANGES",
    "Action",
    "BadNotation",
    "BadRecord",
    "BadRules",
    "Bonuses",
    "Card",
    "Cards",
    "Deck",
    "EndedBy",
    "Ending",
    "Game",
    "GinError",
    "Hand",
    "HandRecord",
    "HandView",
    "IllegalMove",
    "Line",
    "Match",
    "Move",
    "Pair",
    "Record",
    "Result",
    "Rules",
    "Shuffle",
    "best_melds",
    "commitment",
    "deadwood",
    "parse_card",
    "parse_cards",
    "parse_deck",
    "parse_move",
    "parse_rules",
    "positions",
    "pretty",
    "read_record",
    "replay",
    "summary",
    "timeout_move",
    "view",
]
