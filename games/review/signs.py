"""What the opponent's play shows of their hand and their habits, beyond what playouts assume."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from games.bots import Situation
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine import Action, Card, Cards, HandView
from games.engine.cards import VALUE
from games.engine.melds import deadwood

LOW = 4  # the highest card that a hoarder takes for its value alone
# The most deadwood that a player will knock with, and how common each habit is taken to be.
KNOCKS_AT = {0: 0.3, 1: 0.1, 3: 0.1, 5: 0.1, 8: 0.1, 10: 0.3}
MIDDLE_TURNS = range(4, 12)  # Before and after them, even a patient player may knock.
SHORT_STOCK = 8
SLIP = 0.05  # the chance of going against a habit


class Signs(NamedTuple):
    # Their habits, over the hands so far.
    waits: float  # The belief that they wait for gin or next to it,
    knocks_at_once: float  # and that they knock as soon as they may.
    eager_model: float  # The playouts' own beliefs, which look at the score sheet alone.
    patient_model: float
    knock_rate: float  # the log of their knocks for each turn after the fourth
    highest_knock: float
    highest_middle_knock: float
    first_throws: float  # Points over 9. A good player does not always throw the highest card.
    late_throws: float  # points over 7, after the fifth
    idle_pick_ups: float  # the share of their pick-ups that ended in no meld
    our_lead: float  # in hands won, as a share of all
    # This hand.
    turns: float
    unsorted: float  # Turns short of four. Until then a hand is much as it was dealt.
    pick_ups: float
    low_pick_ups: float  # Playouts take an ace to a four for a meld, but many keep it as it is.
    low_left: float  # the low discards that they passed over for the stock
    high_throws: float  # Points over 7.5. Whoever still throws high cards is far from out.
    rising_throws: float  # Points over the throw before. Such a card is often just drawn.
    short_stock: float
    our_deadwood: float  # The log of the least that a discard can leave.


class Showdown(NamedTuple):
    """The opponent's part in an earlier hand."""

    went_out: bool
    deadwood: int
    knock_limit: int
    turns: int
    melded_pick_ups: list[bool]


def signs_of(seen: Situation) -> Signs:
    """Each rate counts a few average cases too, so that the first hands say little."""
    hand, them, believed = seen.hand, 1 - seen.seat, beliefs(seen)
    throws = [_thrown(one.log, them) for one in (*seen.earlier, hand)]
    thrown, late = throws[-1], [value for each in throws for value in each[5:]]
    shown = [_showdown(one, them) for one in seen.earlier]
    knocks = [one for one in shown if one.went_out and one.deadwood]
    middle_knocks = [one for one in knocks if one.turns in MIDDLE_TURNS]
    melded = [is_melded for one in shown for is_melded in one.melded_pick_ups]
    winners = [one.result.winner for one in seen.earlier if one.result]
    habit = _knocking_habit(shown) if hand.knock_limit else dict.fromkeys(KNOCKS_AT, 0.0) | {0: 1}
    return Signs(
        waits=habit[0] + habit[1],
        knocks_at_once=habit[8] + habit[10],
        eager_model=believed.get("eager", 0),
        patient_model=believed.get("patient", 0),
        knock_rate=log((len(knocks) + 0.6) / (sum(len(each[4:]) for each in throws) + 8)),
        highest_knock=max((one.deadwood for one in knocks), default=0),
        highest_middle_knock=max((one.deadwood for one in middle_knocks), default=0),
        first_throws=sum(value - 9 for each in throws for value in each[:2]) / (len(throws) + 2),
        late_throws=sum(value - 7 for value in late) / (len(late) + 6),
        idle_pick_ups=(melded.count(False) + 0.5) / (len(melded) + 3),
        our_lead=(winners.count(seen.seat) - winners.count(them)) / (len(winners) + 4),
        turns=len(thrown),
        unsorted=max(0, 4 - len(thrown)),
        pick_ups=len(_picked_up(hand.log, them)),
        low_pick_ups=sum(VALUE[card] <= LOW for card in Cards(knowledge(seen).taken)),
        low_left=_low_left(hand.log, them),
        high_throws=sum(value - 7.5 for value in thrown),
        rising_throws=sum(max(0, later - earlier) for earlier, later in pairwise(thrown)),
        short_stock=hand.stock <= SHORT_STOCK,
        our_deadwood=log(1 + min(hand.discards.values(), default=hand.deadwood or 0)),
    )


def _showdown(hand: HandView, seat: int) -> Showdown:
    assert hand.result
    shown = hand.result.hands[seat]
    melded = [card for meld in shown.melds for card in meld]
    held = Cards.of([*melded, *shown.unmelded, *(one.card for one in shown.layoffs)])
    return Showdown(
        hand.result.knocker == seat,
        deadwood(held),
        hand.knock_limit,
        len(_thrown(hand.log, seat)),
        [card in melded for card in _picked_up(hand.log, seat)],
    )


def _knocking_habit(shown: Sequence[Showdown]) -> dict[int, float]:
    """The belief in each of `KNOCKS_AT`, from the hands that they laid down or sat on."""
    odds = dict(KNOCKS_AT)
    for one in shown:
        for habit in odds:
            most = min(habit, one.knock_limit)
            if not one.went_out:
                odds[habit] *= SLIP if one.turns and one.deadwood <= most else 1
            elif one.deadwood <= most:
                odds[habit] /= most + 1
            else:
                odds[habit] *= (SLIP if one.turns in MIDDLE_TURNS else 0.4) / one.knock_limit
    return {habit: odd / sum(odds.values()) for habit, odd in odds.items()}


def _thrown(actions: Sequence[Action], seat: int) -> list[int]:
    return [
        VALUE[action.card]
        for action in actions
        if action.seat == seat and action.kind == "discard" and action.card
    ]


def _picked_up(actions: Sequence[Action], seat: int) -> list[Card]:
    return [one.card for one in actions if one.seat == seat and one.kind == "upcard" and one.card]


def _low_left(actions: Sequence[Action], seat: int) -> int:
    return sum(
        VALUE[throw.card] <= LOW
        for throw, draw in pairwise(actions)
        if throw.kind == "discard" and throw.card and (draw.seat, draw.kind) == (seat, "stock")
    )
