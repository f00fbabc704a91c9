"""A blind test set: five bots that play as people do, from weak to strong.

They were written without sight of the coach's model or of the other stand-ins. Tuning either to
the other would spoil the test.
"""

from collections.abc import Callable
from random import Random

from benchmarks.bot_parts import loose_cards, saving, take_if, throw_by, ways
from games.bots.basics import best_knock, deadwood_after, outs, same_rank, upcard_helps
from games.bots.seeing import Situation, knowledge
from games.engine import Card, Cards, HandView, Move
from games.engine.cards import BIT, VALUE
from games.engine.moves import KNOCK


def _of_rank(card: Card, cards: int) -> int:
    """How many of these would go into a set with it."""
    return (same_rank(BIT[card]) & cards & ~BIT[card]).bit_count()


def _upcard_gets_to(hand: HandView, most: int) -> bool:
    """Whether taking it brings the deadwood down to this, from above."""
    after = deadwood_after(int(Cards.of(hand.cards)), BIT[hand.pile[-1]])
    return after <= most < (hand.deadwood or 0)


def schoolchild(seen: Situation, rng: Random) -> Move:
    """A ten-year-old playing a parent, who sees matching ranks far sooner than runs."""
    hand = seen.hand
    loose = int(loose_cards(hand))
    if hand.drawn is None:
        alike = _of_rank(hand.pile[-1], loose)
        if upcard_helps(hand):
            return take_if(seen, alike >= 2 or rng.random() < 0.7)
        return take_if(seen, alike == 1 and rng.random() < 0.35)
    knock = best_knock(hand)
    # Adding up is slow work, so a count near the limit often goes unnoticed.
    if knock and (hand.discards[knock] <= 5 or rng.random() < 0.7):
        return KNOCK[knock]

    def urge(card: Card) -> float:
        kept = 7 * _of_rank(card, loose) + 2 * bool(ways(card, loose))
        return 0.6 * VALUE[card] - kept + rng.gauss(0, 2)

    return throw_by(hand, urge)


def holidaymaker(seen: Situation, rng: Random) -> Move:
    """Knows plain rummy from rainy holidays, and feels a hand is not done until it all melds."""
    hand = seen.hand
    loose = int(loose_cards(hand))
    if hand.drawn is None:
        promising = hand.stock > 20 and ways(hand.pile[-1], loose) >= 4
        return take_if(seen, upcard_helps(hand) or (promising and rng.random() < 0.5))
    if knock := best_knock(hand):
        left = hand.discards[knock]
        # The longer the wait, the likelier that a knock will do after all.
        readiness = 0.25 if hand.stock > 20 else 0.5 if hand.stock > 10 else 0.9
        if not left or rng.random() < readiness + 0.2 * (left <= 3):
            return KNOCK[knock]
    # No look at the pile: a draw whose cards are all gone is kept like any other.
    return throw_by(
        hand, lambda card: 0.5 * VALUE[card] - 2 * min(ways(card, loose), 4) + rng.gauss(0, 1)
    )


def bookkeeper(seen: Situation, rng: Random) -> Move:
    """Plays a colleague at lunch, hates being caught with points, and knocks as soon as allowed."""
    hand = seen.hand
    if hand.drawn is None:
        cheap = VALUE[hand.pile[-1]] <= 3 and saving(hand) >= 6 and rng.random() < 0.7
        return take_if(seen, upcard_helps(hand) or cheap or _upcard_gets_to(hand, hand.knock_limit))
    if knock := best_knock(hand):
        return KNOCK[knock]
    loose = int(loose_cards(hand))
    hope = 1.5 if hand.stock > 22 else 0.6  # high pairs get a few turns, and no more
    return throw_by(
        hand, lambda card: VALUE[card] - hope * min(ways(card, loose), 3) + rng.gauss(0, 0.6)
    )


def uncle(seen: Situation, rng: Random) -> Move:
    """The best in his family, who watches what you pick up and plays by rules of thumb."""
    hand = seen.hand
    if hand.drawn is None:
        return take_if(seen, upcard_helps(hand) or _upcard_gets_to(hand, min(5, hand.knock_limit)))
    known = knowledge(seen)
    if knock := best_knock(hand):
        left = hand.discards[knock]
        # Early, anything goes. Later he fears the undercut, though not every time.
        enough = 10 if known.turns < 6 else 7 if known.turns < 10 else 4
        showing_off = 0 < left <= 3 and hand.stock > 14 and rng.random() < 0.35
        if not showing_off and (left <= enough or rng.random() < 0.35):
            return KNOCK[knock]
    loose = int(loose_cards(hand))
    remembered = int(Cards.of(hand.pile[-6:]))

    def urge(card: Card) -> float:
        chances = min(ways(card, loose, ~remembered), 4)
        feeds = bool(ways(card, known.taken))
        safe = bool(_of_rank(card, remembered))
        return VALUE[card] - 1.6 * chances - 4 * feeds + 1.5 * safe + rng.gauss(0, 0.8)

    return throw_by(hand, urge)


def _plays_on(seen: Situation, knock: Card) -> bool:
    """Whether a practised player would turn this knock down, for gin or an undercut."""
    hand, known = seen.hand, knowledge(seen)
    left = hand.discards[knock]
    if not left or known.turns < 4 or hand.stock <= 4:
        return False
    if seen.needs[0] <= 10:  # nearly any win ends the match
        return False
    kept = known.held ^ BIT[knock]
    gins = sum(not deadwood_after(kept, BIT[card]) for card in Cards(outs(kept) & known.unseen))
    if gins >= (3 if left <= 5 else 5) and hand.stock >= 8:
        return True
    return left >= 7 and (hand.stock < 12 or known.taken.bit_count() >= 3)


def veteran(seen: Situation, rng: Random) -> Move:
    """Has played at a club for decades, counts every card, and knocks with the score in mind."""
    hand = seen.hand
    if hand.drawn is None:
        if upcard_helps(hand):
            return take_if(seen, True)
        return take_if(seen, hand.stock >= 12 and _upcard_gets_to(hand, hand.knock_limit))
    if knock := best_knock(hand):
        if not _plays_on(seen, knock):
            return KNOCK[knock]
        return throw_by(hand, lambda card: -hand.discards[card])
    known, loose = knowledge(seen), int(loose_cards(hand))
    # The opponent is unlikely to be collecting a rank that they have thrown or left.
    refused = known.thrown | known.passed
    hope = max(0.7, 2.1 - 0.12 * known.turns)
    care = min(1.0, 0.3 + 0.1 * known.turns)

    def urge(card: Card) -> float:
        feeds = 6 * bool(outs(known.taken) & BIT[card]) + ways(card, known.taken, known.unseen)
        danger = feeds + 0.6 * _of_rank(card, known.unseen) * (not _of_rank(card, refused))
        chances = ways(card, loose, known.unseen)
        return VALUE[card] - hope * chances - care * danger + rng.gauss(0, 0.3)

    return throw_by(hand, urge)


VISITORS: dict[str, Callable[[Situation, Random], Move]] = {
    "schoolchild": schoolchild,
    "holidaymaker": holidaymaker,
    "bookkeeper": bookkeeper,
    "uncle": uncle,
    "veteran": veteran,
}
