"""Four bots that play as different people do, from the kitchen table to the club."""

from collections.abc import Callable
from random import Random

from benchmarks.bot_parts import loose_cards, saving, take_if, throw_by, ways
from games.bots.basics import best_knock, outs, upcard_helps
from games.bots.seeing import Situation, knowledge
from games.engine import Card, Cards, Move
from games.engine.cards import BIT, VALUE
from games.engine.moves import KNOCK


def homely(seen: Situation, rng: Random) -> Move:
    """Learnt on family rummy: loves a pair, misses runs, and never looks through the pile."""
    hand, loose = seen.hand, loose_cards(seen.hand)
    if hand.drawn is None:
        rank = hand.pile[-1][0]
        alike = sum(card[0] == rank for card in loose)
        if upcard_helps(hand):
            return take_if(seen, alike >= 2 or rng.random() < 0.8)
        return take_if(seen, alike == 1 and len(loose) > 4 and rng.random() < 0.3)
    # Adding up five loose cards is a chore, so that knock often goes unnoticed.
    if (knock := best_knock(hand)) and (not hand.discards[knock] or rng.random() > len(loose) / 14):
        return KNOCK[knock]

    def urge(card: Card) -> float:
        paired = sum(other[0] == card[0] for other in loose) > 1
        return VALUE[card] / 2 - 4 * paired - min(ways(card, loose), 2) + rng.gauss(0, 1.3)

    return throw_by(hand, urge)


def hasty(seen: Situation, rng: Random) -> Move:
    """Hates to be caught with points: sheds pictures, snaps up small cards, knocks at once."""
    hand, loose = seen.hand, loose_cards(seen.hand)
    if hand.drawn is None:
        is_cheap = VALUE[hand.pile[-1]] <= 3 and saving(hand) >= 5
        return take_if(seen, upcard_helps(hand) or is_cheap)
    if knock := best_knock(hand):
        return KNOCK[knock]
    hope = 1.2 if hand.stock > 24 else 0.4  # a high pair gets about three turns to come good
    return throw_by(
        hand, lambda card: VALUE[card] - hope * min(ways(card, loose), 2) + rng.random()
    )


def streaky(seen: Situation, rng: Random) -> Move:
    """Banks small wins while things go well; after a loss, or far behind, chases gin."""
    hand, loose = seen.hand, loose_cards(seen.hand)
    ours, theirs = seen.needs
    stung = bool(seen.sheet) and seen.sheet[-1].winner == 1 - seen.seat
    chasing = (stung or ours - theirs >= 30) and ours > 15 and hand.stock > 9
    if hand.drawn is None:
        tempting = chasing and len(loose) > 3 and ways(hand.pile[-1], loose) >= 3
        return take_if(seen, upcard_helps(hand) or (tempting and rng.random() < 0.6))
    if knock := best_knock(hand):
        nerve = 0.85 if chasing else 0.25 if len(hand.melds) == 3 else 0
        if not hand.discards[knock] or rng.random() >= nerve:
            return KNOCK[knock]
    live, hope = ~Cards.of(hand.pile[-4:]), 3 if chasing else 1.5  # recalls only recent throws
    return throw_by(hand, lambda card: VALUE[card] - hope * ways(card, loose, live) + rng.random())


def seasoned(seen: Situation, rng: Random) -> Move:
    """A club regular: counts dead cards, throws safe ones, and smells an undercut late on."""
    hand, loose = seen.hand, loose_cards(seen.hand)
    if hand.drawn is None:
        values = sorted(VALUE[card] for card in loose)
        goes_down = sum(values[:-1]) + VALUE[hand.pile[-1]] <= hand.knock_limit < sum(values)
        return take_if(seen, upcard_helps(hand) or (goes_down and hand.stock > 14))
    known = knowledge(seen)
    if knock := best_knock(hand):
        left, kept = hand.discards[knock], loose.minus(knock)
        to_gin = (outs(kept if len(kept) == 2 else known.held & ~loose) & known.unseen).bit_count()
        presses = (
            len(kept) <= 2 and to_gin * len(kept) >= 4 and known.turns > 4 and min(seen.needs) > 25
        )
        wary = left > 5 and (known.turns >= 9 or known.taken.bit_count() >= 3)
        if not left or hand.stock <= 4 or not (presses or wary):
            return KNOCK[knock]
    hope, fear = max(0.7, 2 - known.turns / 6), min(1, 0.3 + known.turns / 10)

    def urge(card: Card) -> float:
        wanted = 4 * bool(outs(known.taken) & BIT[card]) + ways(card, known.taken, known.unseen)
        safe = any(other[0] == card[0] for other in Cards(known.thrown))
        promise = ways(card, loose, known.unseen)
        return VALUE[card] - hope * promise + fear * (2 * safe - wanted) + rng.random() / 2

    return throw_by(hand, urge)


CHARACTERS: dict[str, Callable[[Situation, Random], Move]] = {
    "homely": homely,
    "hasty": hasty,
    "streaky": streaky,
    "seasoned": seasoned,
}
