"""Bots to measure against. Nobody meets them at a table."""

from itertools import pairwise
from random import Random

from games.engine import Card, Move, parse_move
from games.engine.moves import BIG_GIN, DISCARD, KNOCK

from .basics import best_knock, draw, throwable, upcard_helps, upcard_melds
from .seeing import Situation, knowledge

EARLY_TURNS = 3


def baseline(seen: Situation, rng: Random) -> Move:
    """The simple player of the EAAI-2021 competition."""
    hand = seen.hand
    if hand.drawn is None:
        # With a closed pile it cannot recall its swaps, so it makes only those that help.
        wanted = upcard_melds(hand) if seen.rules.open_pile else upcard_helps(hand)
        return draw(hand, wanted or hand.phase == "last_chance")
    if "biggin" in hand.legal:
        return BIG_GIN
    if hand.phase == "go_out":
        return KNOCK[_least({card: hand.discards[card] for card in hand.knocks}, rng)]
    ruled_out = {
        second.card
        for first, second in pairwise(hand.log)
        if first.seat == second.seat == seen.seat and first.card == hand.drawn
    }
    if hand.log[-1].kind == "upcard":
        ruled_out.add(hand.drawn)
    fresh = {card: left for card, left in hand.discards.items() if card not in ruled_out}
    card = _least(fresh or hand.discards, rng)
    return KNOCK[card] if card in hand.knocks else DISCARD[card]


def patient(seen: Situation, rng: Random) -> Move:
    """Least deadwood. It knocks on its first three turns, and after them waits for gin."""
    hand = seen.hand
    if hand.drawn is None:
        return draw(hand, upcard_helps(hand))
    if "biggin" in hand.legal:
        return BIG_GIN
    if (knock := best_knock(hand)) and (
        not hand.discards[knock] or hand.phase == "go_out" or knowledge(seen).turns < EARLY_TURNS
    ):
        return KNOCK[knock]
    return DISCARD[_least(throwable(hand), rng)]


def at_random(seen: Situation, rng: Random) -> Move:
    return parse_move(rng.choice(seen.hand.legal))


def _least(discards: dict[Card, int], rng: Random) -> Card:
    least = min(discards.values())
    return rng.choice([card for card, left in discards.items() if left == least])
