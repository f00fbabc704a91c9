"""What one hand shows of a player, as named counts. Only what a spectator sees goes into them."""

from bisect import bisect_left
from collections import Counter

from games.bots.basics import ACES, KINGS, outs, same_rank
from games.engine import Cards, HandView
from games.engine.cards import BIT, VALUE
from games.engine.hand import Action
from games.engine.melds import deadwood

# Each is the highest number of a band.
VALUES = (2, 4, 6, 8, 9, 10)
TURNS = (2, 4, 7, 10, 99)
DEADWOOD = (0, 1, 3, 5, 8, 10, 20, 35, 100)
STOCKS = (7, 13, 31)
MARGINS = (0, 1, 2, 4, 9)

USUAL_LIMIT = 10
ALWAYS = "any hand"

Tells = Counter[str]


def tells_of(hand: HandView, seat: int) -> Tells:
    tells = _of_play(hand, seat)
    if hand.result:
        tells.update(_of_showdown(hand, seat))
    return tells


def _band(number: int, bands: tuple[int, ...]) -> int:
    return bands[min(bisect_left(bands, number), len(bands) - 1)]


def _of_play(hand: HandView, seat: int) -> Tells:
    tells = Tells([ALWAYS])
    pile = thrown = taken = others_taken = turns = lowest = 0
    top = None
    for action in hand.log:
        card, turn = action.card, _band(turns + 1, TURNS)
        if action.seat != seat:
            if card and action.kind == "upcard":
                tells["throw was taken"] += bool(thrown & BIT[card])
                others_taken |= BIT[card]
        elif card and action.kind == "upcard":
            tells[f"took {_band(VALUE[card], VALUES)}"] += 1
            tells[f"took by turn {turn}"] += 1
            taken |= BIT[card]
        elif top and action.kind == "stock":
            tells[f"left {_band(VALUE[top], VALUES)} {'early' if turns < 4 else 'late'}"] += 1
        elif card and action.kind == "discard":
            bit, value, when = BIT[card], VALUE[card], "early" if turns < 4 else "late"
            tells[f"threw {_band(value, VALUES)} by turn {turn}"] += 1
            tells[f"threw over an earlier throw {when}"] += bool(turns and value > lowest)
            tells["threw a pick-up"] += bool(bit & taken)
            tells[f"threw own rank again {when}"] += bool(same_rank(bit) & thrown)
            tells[f"threw beside own throw {when}"] += bool(_beside(bit) & thrown)
            tells[f"threw the other's rank {when}"] += bool(same_rank(bit) & pile & ~thrown)
            tells[f"threw beside the other's throw {when}"] += bool(_beside(bit) & pile & ~thrown)
            tells["threw near the other's pick-up"] += bool(
                (same_rank(bit) | _beside(bit)) & others_taken
            )
            tells[f"threw a king {when}"] += bool(bit & KINGS)
            thrown, lowest, turns = thrown | bit, min(lowest or value, value), turns + 1
        if card and action.kind == "discard":
            pile, top = pile | BIT[card], card
        elif card and action.kind == "upcard":
            pile &= ~BIT[card]
    return tells


def _of_showdown(hand: HandView, seat: int) -> Tells:
    assert hand.result
    shown, own = hand.result.hands[seat], [one for one in hand.log if one.seat == seat]
    melded = [card for meld in shown.melds for card in meld]
    loose = [*shown.unmelded, *(one.card for one in shown.layoffs)]
    kept = Cards.of([*melded, *loose])
    left = deadwood(kept)
    throws = [VALUE[one.card] for one in own if one.card and one.kind in ("discard", "knock")]
    deed = "went out" if hand.result.knocker == seat else "sat" if throws else "never moved"
    when = "early" if len(throws) <= 4 else f"at a stock of {_band(hand.stock, STOCKS)}"
    tells = Tells([f"loose cards {min(len(loose), 5)}"])
    # A lower limit forces low knocks and high sitting. Only a knock passed up is then a choice.
    if hand.knock_limit == USUAL_LIMIT or (deed == "sat" and left <= hand.knock_limit):
        tells[f"{deed} with {_band(left, DEADWOOD)} {when}"] = 1
        if 0 < left <= hand.knock_limit:
            tells[f"{deed} with {min(len(loose), 4)} loose"] = 1
    if deed == "went out" and _had_a_knock(hand, own[-3:], kept):
        tells[f"let a knock go by before {'a knock' if left else 'gin'}"] = 1
    for one in own:
        if one.card and one.kind == "upcard" and one.card not in melded:
            tells[f"took {_band(VALUE[one.card], VALUES)} for no meld"] += 1
    if throws and loose:
        highest = max(VALUE[card] for card in loose)
        tells[f"kept {_band(highest - throws[-1], MARGINS)} over the last throw"] += 1
        tells[f"kept {_band(highest - min(throws), MARGINS)} over the lowest throw"] += 1
        high = [card for card in loose if VALUE[card] > 6]
        paired = sum((same_rank(BIT[card]) & Cards.of(high)).bit_count() > 1 for card in high)
        tells[f"kept {min(paired, 3)} high cards paired, {min(len(high) - paired, 3)} not"] += 1
        live = outs(int(Cards.of(loose))) & ~int(Cards.of(hand.pile))
        tells[f"loose cards had outs {'early' if len(throws) <= 6 else 'late'}"] += bool(live)
    return tells


def _had_a_knock(hand: HandView, last_moves: list[Action], kept: Cards) -> bool:
    """On the turn before the last. If the last took the upcard, it shows the ten cards kept."""
    match last_moves:
        case [
            Action(kind="discard"),
            Action(kind="upcard", card=str(taken)),
            Action(card=str(thrown)),
        ]:
            return deadwood((kept | BIT[thrown]) ^ BIT[taken]) <= hand.knock_limit
    return False


def _beside(card: int) -> int:
    return (card & ~KINGS) << 1 | (card & ~ACES) >> 1
