"""Five people who might play a friend or a club night on a free gin site.

They were written without sight of the coach's model, but its odds were tuned with them in view.
"""

from collections.abc import Callable
from random import Random

from benchmarks.bot_parts import loose_cards, saving, take_if, throw_by, ways
from games.bots.basics import (
    best_knock,
    deadwood_after_discard,
    draw,
    each,
    outs,
    same_rank,
    upcard_helps,
)
from games.bots.seeing import Situation, knowledge
from games.engine import Card, Cards, HandView, Move
from games.engine.cards import BIT, RANKS, VALUE
from games.engine.moves import BIG_GIN, KNOCK


def newcomer(seen: Situation, rng: Random) -> Move:
    """Was taught last week by a friend, sees pairs sooner than runs, and forgets about points."""
    hand = seen.hand
    if forced := _no_choice(hand):
        return forced
    loose = loose_cards(hand)
    if hand.drawn is None:
        upcard = hand.pile[-1]
        mates = (same_rank(BIT[upcard]) & loose).bit_count()
        if upcard_helps(hand):
            return take_if(seen, rng.random() < (0.97 if mates > 1 else 0.8))
        return take_if(seen, mates == 1 and len(loose) > 4 and rng.random() < 0.3)
    # The chance to knock can go unnoticed for a turn.
    if (card := best_knock(hand)) and rng.random() < 0.75:
        return KNOCK[card]

    def urge(card: Card) -> float:
        paired = bool(same_rank(BIT[card]) & loose.minus(card))
        touching = bool(_neighbours(card) & loose)
        return 0.5 * VALUE[card] - 5 * paired - 3 * touching + rng.gauss(0, 1.5)

    return throw_by(hand, urge)


def commuter(seen: Situation, rng: Random) -> Move:
    """Plays on a phone with half an eye, sheds high cards, likes low ones and knocks at once."""
    hand = seen.hand
    if forced := _no_choice(hand):
        return forced
    loose = loose_cards(hand)
    if hand.drawn is None:
        if upcard_helps(hand):
            return take_if(seen, rng.random() < 0.94)
        cheap = VALUE[hand.pile[-1]] <= 3 and saving(hand) >= 4
        return take_if(seen, cheap and rng.random() < 0.6)
    if card := best_knock(hand):
        return KNOCK[card]
    # Never looks back through the pile, so may wait for a card that has gone.
    return throw_by(hand, lambda card: VALUE[card] - 1.5 * ways(card, loose) + rng.gauss(0, 0.8))


def grandparent(seen: Situation, rng: Random) -> Move:
    """Has played at the kitchen table for fifty years, and would much rather go gin than knock."""
    hand = seen.hand
    if forced := _no_choice(hand):
        return forced
    loose, known = loose_cards(hand), knowledge(seen)
    live = ~(_lately_thrown(hand, 8) | known.taken)
    if hand.drawn is None:
        promising = known.turns < 4 and len(loose) > 4 and ways(hand.pile[-1], loose, live) >= 3
        return take_if(seen, upcard_helps(hand) or (promising and rng.random() < 0.4))
    if card := best_knock(hand):
        three_melds = len(loose) <= 2
        tired = hand.stock <= 10 or known.taken.bit_count() >= 3
        if tired or seen.needs[0] <= 10 or rng.random() < (0.15 if three_melds else 0.4):
            return KNOCK[card]
    weight = 0.35 if hand.stock > 14 else 0.9

    def urge(card: Card) -> float:
        feeds = bool(_near(card) & known.taken)
        return weight * VALUE[card] - 2 * ways(card, loose, live) - 2 * feeds + rng.gauss(0, 0.7)

    return throw_by(hand, urge)


def reader(seen: Situation, rng: Random) -> Move:
    """Has read a page of tips and goes by it: never speculate, follow discards, knock early."""
    hand = seen.hand
    if forced := _no_choice(hand):
        return forced
    loose, known = loose_cards(hand), knowledge(seen)
    if hand.drawn is None:
        return take_if(seen, upcard_helps(hand) or _upcard_knocks(hand))
    if card := best_knock(hand):
        # The page warns that a late, high knock gets undercut.
        risky = hand.stock < 14 and hand.discards[card] > 5
        if not risky or rng.random() < 0.35:
            return KNOCK[card]
    recent = _lately_thrown(hand, 6)
    live = ~(recent | known.taken)
    worth = 2.2 if known.turns < 5 else 1.0  # "give up high pairs after five turns"

    def urge(card: Card) -> float:
        follows = bool(same_rank(BIT[card]) & recent & known.thrown)
        feeds = bool(_near(card) & known.taken)
        middle = card[0] in "678"
        hope = worth * ways(card, loose, live) + 0.7 * middle
        return VALUE[card] - hope + 1.5 * follows - 4 * feeds + rng.gauss(0, 0.5)

    return throw_by(hand, urge)


def captain(seen: Situation, rng: Random) -> Move:
    """Runs the club night, remembers every card, throws safely and keeps the score in mind."""
    hand = seen.hand
    if forced := _no_choice(hand):
        return forced
    loose, known = loose_cards(hand), knowledge(seen)
    if hand.drawn is None:
        tidies = len(loose) <= 4 and VALUE[hand.pile[-1]] <= 2 and saving(hand) >= 5
        return take_if(seen, upcard_helps(hand) or _upcard_knocks(hand) or tidies)
    if card := best_knock(hand):
        gin_cards = _gin_cards(hand, card, known.unseen)
        # A small knock is enough near the end of a match, whoever is about to win it.
        has_room = min(seen.needs) > 15 and hand.stock > 6
        for_gin = has_room and gin_cards >= (5 if known.turns < 5 else 3)
        fears_undercut = known.turns >= 9 and hand.discards[card] > 6 and hand.stock > 4
        if not (for_gin or fears_undercut):
            return KNOCK[card]
    worth = max(0.9, 2.2 - 0.15 * known.turns) * (0.7 if seen.needs[1] <= 20 else 1)
    care = min(0.7, 0.25 + 0.06 * known.turns)

    def urge(card: Card) -> float:
        bit = BIT[card]
        danger = _open_pairs(card, known.unseen | known.taken)
        danger += 4 * bool(_near(card) & known.taken) + 8 * bool(outs(known.taken) & bit)
        danger -= bool(same_rank(bit) & known.thrown)
        hope = worth * ways(card, loose, known.unseen)
        return VALUE[card] - hope - care * danger + rng.gauss(0, 0.3)

    return throw_by(hand, urge)


def _no_choice(hand: HandView) -> Move | None:
    """What anyone would do: take gin, and go out on the last chance."""
    if "biggin" in hand.legal:
        return BIG_GIN
    if hand.phase == "last_chance":
        return draw(hand, wants_upcard=True)
    card = best_knock(hand)
    if card and (hand.phase == "go_out" or not hand.discards[card]):
        return KNOCK[card]
    return None


def _in_suit(card: Card, steps: tuple[int, ...]) -> Cards:
    places = (RANKS.index(card[0]) + step for step in steps)
    return Cards.of(RANKS[place] + card[1] for place in places if 0 <= place < len(RANKS))


def _neighbours(card: Card) -> Cards:
    return _in_suit(card, (-1, 1))


def _near(card: Card) -> int:
    """The cards that could share a meld of three with it."""
    return (same_rank(BIT[card]) ^ BIT[card]) | _in_suit(card, (-2, -1, 1, 2))


def _open_pairs(card: Card, cards: int) -> int:
    """How many pairs among these cards would meld it."""
    near = _near(card) & cards
    return sum((outs(BIT[card] | other) & near).bit_count() for other in each(near)) // 2


def _lately_thrown(hand: HandView, count: int) -> Cards:
    """Most people remember only the top of the pile."""
    return Cards.of(hand.pile[-count:])


def _upcard_knocks(hand: HandView) -> bool:
    left = hand.deadwood or 0
    return left - saving(hand) <= hand.knock_limit < left


def _gin_cards(hand: HandView, thrown: Card, live: int) -> int:
    """How many `live` cards would make gin, after this discard."""
    if len(loose_cards(hand)) > 3:
        return 0
    kept = Cards.of(hand.cards).minus(thrown)
    return sum(not deadwood_after_discard(kept | card) for card in each(outs(kept) & live))


STRANGERS: dict[str, Callable[[Situation, Random], Move]] = {
    "newcomer": newcomer,
    "commuter": commuter,
    "grandparent": grandparent,
    "reader": reader,
    "captain": captain,
}
