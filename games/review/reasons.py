"""One fact of the position that sets the better move apart. The first that is true is given."""

from collections.abc import Iterator

from games.bots.basics import deadwood_after, outs
from games.bots.seeing import Knowledge, knowledge
from games.engine import Card, Cards, HandView, Move, Pair, best_melds, deadwood
from games.engine.cards import BIT
from games.engine.melds import extensions

from .facts import (
    gin_outs,
    is_last_draw,
    listed,
    meld_with,
    melding_outs,
    pickups_near,
    their_melds,
    to_come,
    union,
)
from .report import Reason
from .trials import Points, Trial

RISKY = 15  # per cent of knocks undercut
MUCH_DEADWOOD = 4
MUCH_SAFER = 2  # melds that the opponent might make
LEVEL = 1.0  # points


def explain(tried: Trial, played: Move, better: Move) -> Reason:
    """Its percentages are those that the options of these two moves state."""
    hand, known, points = tried.seen.hand, knowledge(tried.seen), tried.points_of(better, played)
    would_win, wins = (round(100 * tried.option(move).win) for move in (better, played))
    if hand.drawn is None:
        facts = _of_draw(hand, known, better)
    elif played.kind == better.kind == "discard":
        facts = _of_discard(hand, known, played.card, better.card)
    else:
        facts = _of_going_out(hand, known, played, better, points, (would_win, wins))
    return next(facts, None) or _of_playouts(would_win, wins, points)


def _of_playouts(would_win: int, wins: int, points: Points) -> Reason:
    if wins < would_win:
        return Reason("wins_less", number=wins, other=would_win)
    if points[0].mean() - points[1].mean() < LEVEL:  # so the loss is in points that end the match
        return Reason("match_score")
    return Reason("scores_less")


def _of_draw(hand: HandView, known: Knowledge, better: Move) -> Iterator[Reason]:
    card = hand.pile[-1]
    before, after = deadwood(known.held), deadwood_after(known.held, BIT[card])
    if better.kind == "upcard":
        if not after:
            yield Reason("upcard_gin", card)
        if meld := meld_with(known.held, BIT[card]):
            yield Reason("upcard_melds", card, listed(meld))
        if after < before:
            yield Reason("upcard_lowers", card, number=before, other=after)
    elif better.kind == "stock" or hand.phase == "offer":
        if is_last_draw(hand):
            yield Reason("last_draw", card)
        if not outs(known.held) & BIT[card]:
            yield Reason("upcard_no_meld", card)
        if after >= before:
            yield Reason("upcard_no_gain", card)
        if live := melding_outs(known.held, known.unseen):
            yield Reason("stock_outs", cards=listed(live))


def _of_discard(hand: HandView, known: Knowledge, card: Card, instead: Card) -> Iterator[Reason]:
    kept, could_keep = known.held ^ BIT[card], known.held ^ BIT[instead]
    left, could_leave = hand.discards[card], hand.discards[instead]
    coming = to_come(hand, known)
    yield from _broken_meld(known, card, could_keep)
    gifts, other_gifts = their_melds(known, card), their_melds(known, instead)
    if (pickups := pickups_near(known, card)) and not pickups_near(known, instead):
        yield Reason("feeds_pickup", card, listed(pickups))
    if lost := _given_up(gin_outs(kept, coming), gin_outs(could_keep, coming)):
        yield Reason("fewer_gin_outs", cards=lost)
    awaited = outs(kept) & ~outs(kept ^ BIT[instead]) & ~known.held
    if awaited and not awaited & known.unseen and not BIT[instead] & sum(best_melds(kept)):
        yield Reason("outs_gone", instead, listed(awaited))
    live, could_live = melding_outs(kept, coming), melding_outs(could_keep, coming)
    # A card that would still meld, in another arrangement, has not been given up.
    if lost := _given_up(live, could_live & ~outs(kept) | could_live & live):
        yield Reason("fewer_outs", cards=lost)
    if left - could_leave >= MUCH_DEADWOOD:
        yield Reason("more_deadwood", number=left, other=could_leave)
    safer = Reason("safer_discard", instead, number=len(gifts), other=len(other_gifts))
    if len(gifts) - len(other_gifts) >= MUCH_SAFER:
        yield safer
    if given_up := could_live & ~outs(kept):  # though the better throw gives up as many others
        yield Reason("fewer_outs", cards=listed(given_up))
    if left > could_leave:
        yield Reason("more_deadwood", number=left, other=could_leave)
    if len(other_gifts) < len(gifts):
        yield safer


def _of_going_out(
    hand: HandView, known: Knowledge, played: Move, better: Move, points: Points, wins: Pair
) -> Iterator[Reason]:
    if better.kind == "biggin":
        yield Reason("missed_big_gin")
    if played.kind == "biggin":
        return
    could_keep = known.held ^ BIT[better.card]
    left, could_leave = _left(hand, known, played), _left(hand, known, better)
    if better.kind == "discard":
        if (risk := 100 - wins[1]) >= RISKY:
            yield Reason("undercut_risk", number=risk)
        if gin := gin_outs(could_keep, to_come(hand, known)):
            yield Reason("gin_chances", cards=listed(gin))
        would_score, scores = (round(float(one.mean())) for one in points)
        if 0 < scores < would_score:
            yield Reason("knock_too_soon", number=scores, other=would_score)
    elif not could_leave:
        yield Reason("missed_gin", better.card)
    elif played.kind == "discard":
        yield from _broken_meld(known, played.card, could_keep)
        if wins[0] > 50:
            yield Reason("missed_knock", number=could_leave, other=wins[0])
    elif left > could_leave:
        yield Reason("more_deadwood", number=left, other=could_leave)
    elif opened := _exposed(hand, played) & ~_exposed(hand, better) & (known.unseen | known.taken):
        yield Reason("lay_offs", cards=listed(opened))


def _broken_meld(known: Knowledge, card: Card, could_keep: int) -> Iterator[Reason]:
    melds, kept = best_melds(could_keep), known.held ^ BIT[card]
    if sum(best_melds(kept)).bit_count() < sum(melds).bit_count():
        yield from (Reason("breaks_meld", card, tuple(meld)) for meld in melds if card in meld)


def _given_up(has: int, could_have: int) -> tuple[Card, ...]:
    return listed(could_have & ~has) if could_have.bit_count() > has.bit_count() else ()


def _laid(hand: HandView, knock: Move) -> list[int]:
    return list(knock.melds or map(Cards.of, hand.knocks[knock.card][0].melds))


def _left(hand: HandView, known: Knowledge, move: Move) -> int:
    if move.kind == "discard":
        return hand.discards[move.card]
    return Cards(known.held ^ BIT[move.card] ^ sum(_laid(hand, move))).value


def _exposed(hand: HandView, knock: Move) -> int:
    return union([extensions(meld) for meld in _laid(hand, knock)])
