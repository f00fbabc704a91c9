"""A club player's rules of thumb, in plain Python."""

from random import Random

from games.engine import Move, deadwood
from games.engine.cards import BIT
from games.engine.moves import BIG_GIN, DISCARD, KNOCK

from .basics import (
    ACES,
    KINGS,
    best_knock,
    deadwood_after_discard,
    draw,
    each,
    outs,
    same_rank,
    throwable,
    upcard_helps,
)
from .seeing import Knowledge, Situation, knowledge

EARLY_TURNS = 3
CANDIDATE_SPREAD = 10  # a discard that leaves this much more than the least deadwood breaks a meld
HOPE = 0.08  # how much of the deadwood that a live card would save counts as saved
GIN_HOPE = 0.5  # for each live card that would give gin
DANGER = 0.7  # for each meld that the opponent might make with a discard
TAKEN = 4.0  # how much likelier a meld is for each of its cards that they picked up
SHUNNED = 0.5  # and for each that is related to a card that they threw or passed


def choose(seen: Situation, rng: Random) -> Move:
    hand = seen.hand
    if hand.drawn is None:
        return draw(hand, upcard_helps(hand))
    if "biggin" in hand.legal:
        return BIG_GIN
    known = knowledge(seen)
    if (knock := best_knock(hand)) and _knocks(seen, known, hand.discards[knock]):
        return KNOCK[knock]
    discards = throwable(hand)
    most = min(discards.values()) + CANDIDATE_SPREAD
    candidates = [card for card, left in discards.items() if left < most]
    rng.shuffle(candidates)
    return DISCARD[min(candidates, key=lambda card: _cost(known, BIT[card]))]


def _knocks(seen: Situation, known: Knowledge, left: int) -> bool:
    """After the first turns, gin and undercuts pay more than a knock."""
    return not left or seen.hand.phase == "go_out" or known.turns < EARLY_TURNS


def _cost(known: Knowledge, card: int) -> float:
    kept = known.held ^ card
    left = deadwood(kept)
    cost = left + DANGER * danger(known, card)
    for out in each(outs(kept) & known.unseen):
        after = deadwood_after_discard(kept | out)
        cost -= HOPE * max(0, left - after) + GIN_HOPE * (not after)
    return cost


def danger(known: Knowledge, card: int) -> float:
    """The melds that the opponent might make with this card, weighed by what they have shown."""
    possible, shunned = known.unseen | known.taken, known.thrown | known.passed
    rank = same_rank(card)
    mates = list(each(rank & ~card))
    up, down = (card & ~KINGS) << 1, (card & ~ACES) >> 1
    up_two, down_two = (up & ~KINGS) << 1, (down & ~ACES) >> 1
    sets = ((mates[0], mates[1]), (mates[0], mates[2]), (mates[1], mates[2]))
    runs = ((down_two, down), (down, up), (up, up_two))
    total = 0.0
    for pairs, related in ((sets, rank), (runs, down_two | down | up | up_two)):
        for one, other in pairs:
            if one & possible and other & possible:
                taken = ((one | other) & known.taken).bit_count()
                total += TAKEN**taken * (SHUNNED if related & shunned else 1)
    return total
