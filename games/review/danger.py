"""A discard next to what the opponent took from the pile. It is named whatever it costs."""

from random import Random

from games.bots import Situation
from games.bots.basics import outs
from games.bots.seeing import knowledge
from games.engine import Move
from games.engine.cards import BIT

from .facts import listed, pickups_near
from .report import Reason
from .trials import guess_worlds

WORLDS = 192
# Per cent. Below it, the rest of their play says that the pick-up went into another meld.
DANGEROUS = 10


def danger_of(seen: Situation, move: Move) -> Reason | None:
    if move.kind != "discard" or not (pickups := pickups_near(knowledge(seen), move.card)):
        return None
    samples = guess_worlds(seen, WORLDS, Random(f"{move} {seen.hand.cards} {seen.hand.pile}"))
    fits = [bool(outs(hand) & BIT[move.card]) for one in samples for hand in one.hands.tolist()]
    chance = round(100 * sum(fits) / len(fits))
    return Reason("dangerous", move.card, listed(pickups), chance) if chance >= DANGEROUS else None
