"""What speaks for a move: the reason of a hint, of a best move and of a puzzle's answer."""

from collections.abc import Iterator, Sequence

from games.bots import Situation
from games.bots.basics import deadwood_after, outs
from games.bots.seeing import Knowledge, knowledge
from games.engine import Card, Cards, HandView, Move, best_melds, deadwood, parse_move
from games.engine.cards import BIT, VALUE

from .facts import (
    gin_outs,
    is_last_draw,
    listed,
    meld_with,
    melding_outs,
    pickups_near,
    their_melds,
    to_come,
)
from .report import Option, Reason

RISKY = 0.2  # of knocks undercut
LIKELY = 0.7
EARLY, LATE = 21, 18  # cards in the stock
MANY_PICK_UPS = 3
MOST_NAMED = 5  # cards in one sentence


def merit_of(seen: Situation, move: Move, options: Sequence[Option] = ()) -> Reason:
    """The first fact that is true. Where a knock is on offer, `options` has its odds."""
    hand, known = seen.hand, knowledge(seen)
    knocks = [one for one in options if one.move.startswith("knock")]
    if hand.drawn is None:
        facts = _of_draw(hand, known, move)
    elif move.kind != "discard":
        own = [one for one in knocks if parse_move(one.move).card == move.card]
        facts = _of_going_out(hand, move, own)
    elif knocks:
        facts = _of_playing_on(hand, known, move.card, knocks[0])
    else:
        facts = _of_discard(hand, known, move.card)
    return next(facts, None) or Reason("plays_out_best")


def _of_draw(hand: HandView, known: Knowledge, move: Move) -> Iterator[Reason]:
    card = hand.pile[-1]
    before, after = deadwood(known.held), deadwood_after(known.held, BIT[card])
    if move.kind == "upcard":
        if not after:
            yield Reason("take_for_gin", card)
        if meld := meld_with(known.held, BIT[card]):
            yield Reason("take_for_meld", card, listed(meld))
        coming = to_come(hand, known)
        # In the middle game, or against many pick-ups, a bare knock is often undercut.
        is_early = hand.stock >= EARLY and known.taken.bit_count() < MANY_PICK_UPS
        if after <= hand.knock_limit < before and (is_early or not coming):
            yield Reason("take_to_knock", card, number=after)
        keeps = (known.held ^ BIT[card] ^ BIT[throw] for throw in hand.cards)
        gin = max((gin_outs(kept, coming) for kept in keeps), key=int.bit_count)
        if gin and not gin_outs(known.held, coming):
            yield Reason("take_near_gin", card, listed(gin))
        gained = melding_outs(known.held | BIT[card], coming) & ~outs(known.held)
        if gained.bit_count() > 1:
            yield Reason("take_to_build", card, listed(gained))
        if after < before:
            yield Reason("take_to_lower", card, number=before, other=after)
    elif is_last_draw(hand):
        yield Reason("last_draw", card)
    elif not outs(known.held) & BIT[card]:
        yield Reason("leave_no_meld", card)
    elif after >= before:
        yield Reason("leave_no_gain", card)


def _of_going_out(hand: HandView, move: Move, own: Sequence[Option]) -> Iterator[Reason]:
    if move.kind == "biggin":
        yield Reason("is_big_gin")
    elif not hand.discards[move.card]:
        yield Reason("is_gin", move.card)
    elif own and own[0].win >= LIKELY:
        left = hand.discards[move.card]
        yield Reason("knock_now", number=left, other=round(100 * own[0].win))


def _of_playing_on(hand: HandView, known: Knowledge, card: Card, knock: Option) -> Iterator[Reason]:
    if knock.undercut >= RISKY:
        yield Reason("wait_undercut", number=round(100 * knock.undercut))
    if gin := gin_outs(known.held ^ BIT[card], to_come(hand, known)):
        yield Reason("wait_for_gin", cards=listed(gin))
    if knock.points > 0:
        yield Reason("wait_for_more", number=max(1, round(knock.points)))


def _of_discard(hand: HandView, known: Knowledge, card: Card) -> Iterator[Reason]:
    kept, coming = known.held ^ BIT[card], to_come(hand, known)
    if gin := gin_outs(kept, coming):
        yield Reason("throw_for_gin", card, listed(gin))
    loose = Cards(known.held ^ sum(best_melds(known.held)))
    # A card is working if a card that may still come would meld with it.
    awaited = {one: outs(known.held) & ~outs(known.held ^ BIT[one]) & coming for one in loose}
    idle = [one for one in loose if not awaited[one]]
    is_idle = card in idle
    higher = [one for one in loose if VALUE[one] > VALUE[card]]
    if card in loose and not pickups_near(known, card):
        for other in higher:
            if other in idle and (pickups := pickups_near(known, other)):
                yield Reason("throw_safer", card, listed(pickups), instead=other)
    if is_idle and (gone := outs(known.held) & ~outs(kept) & ~known.held):
        yield Reason("throw_hopeless", card, listed(gone))
    if is_idle and not any(other in idle for other in higher):
        # Of the higher cards, the one with the fewest chances looks most like the throw.
        for other in sorted(higher, key=lambda one: (awaited[one].bit_count(), -VALUE[one])):
            yield Reason("throw_not_higher", card, listed(awaited[other]), instead=other)
        yield Reason("throw_highest", card)
    if card in loose and not their_melds(known, card):
        yield Reason("throw_dead", card)
    gifts = {one: len(their_melds(known, one)) for one in loose if one in hand.discards}
    if hand.stock <= LATE and gifts.get(card) == min(gifts.values(), default=0) < max(
        gifts.values()
    ):
        yield Reason("throw_safest", card)
    if is_idle:
        yield Reason("throw_idle", card)
    if 0 < (live := melding_outs(kept, coming)).bit_count() <= MOST_NAMED:
        yield Reason("throw_keeps", card, listed(live))
    if hand.discards[card] == min(hand.discards.values()):
        yield Reason("throw_least", card, number=hand.discards[card])
