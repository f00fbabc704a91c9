"""A newcomer: collects melds, throws high cards, knocks at once, and overlooks things."""

from random import Random

from games.engine import Move
from games.engine.moves import BIG_GIN, DISCARD, KNOCK

from .basics import best_knock, draw, throwable, upcard_helps
from .seeing import Situation

OVERLOOKS_UPCARD = 0.17
SLACK = 1  # any discard that leaves no more than this over the least deadwood will do


def choose(seen: Situation, rng: Random) -> Move:
    hand = seen.hand
    if hand.drawn is None:
        wanted = upcard_helps(hand) and rng.random() >= OVERLOOKS_UPCARD
        return draw(hand, wanted or hand.phase == "last_chance")
    if "biggin" in hand.legal:
        return BIG_GIN
    if knock := best_knock(hand):
        return KNOCK[knock]
    discards = throwable(hand)
    most = min(discards.values()) + SLACK
    return DISCARD[rng.choice([card for card, left in discards.items() if left <= most])]
