"""What this hand's play shows of the opponent's cards, beyond what the playouts assume."""

from itertools import pairwise
from math import log
from typing import NamedTuple

from games.bots import Situation
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine import Cards
from games.engine.cards import VALUE

LOW = 4  # the highest card that a hoarder takes for its value alone
SHORT_STOCK = 8


class Signs(NamedTuple):
    eager_model: float  # The playouts' own beliefs, which look at the score sheet alone.
    patient_model: float
    turns: float
    unsorted: float  # Turns short of four. Until then a hand is much as it was dealt.
    pick_ups: float
    low_pick_ups: float  # Playouts take an ace to a four for a meld, but many keep it as it is.
    low_left: float  # the low discards that they passed over for the stock
    high_throws: float  # Points over 7.5. Whoever still throws high cards is far from out.
    first_throws: float  # The same for the first four, which tell most of the deal.
    low_throws: float
    lowest_throw: float  # Whoever could spare it held little that was higher.
    rising_throws: float  # Points over the throw before. Such a card is often just drawn.
    stock: float
    short_stock: float
    may_knock: float
    our_deadwood: float  # The log of the least that a discard can leave.


def signs_of(seen: Situation) -> Signs:
    hand, them, believed = seen.hand, 1 - seen.seat, beliefs(seen)
    theirs = [action for action in hand.log if action.seat == them]
    thrown = [VALUE[one.card] for one in theirs if one.kind == "discard" and one.card]
    return Signs(
        eager_model=believed.get("eager", 0),
        patient_model=believed.get("patient", 0),
        turns=len(thrown),
        unsorted=max(0, 4 - len(thrown)),
        pick_ups=sum(one.kind == "upcard" for one in theirs),
        low_pick_ups=sum(VALUE[card] <= LOW for card in Cards(knowledge(seen).taken)),
        low_left=sum(
            VALUE[throw.card] <= LOW
            for throw, draw in pairwise(hand.log)
            if throw.kind == "discard" and throw.card and (draw.seat, draw.kind) == (them, "stock")
        ),
        high_throws=sum(value - 7.5 for value in thrown),
        first_throws=sum(value - 7.5 for value in thrown[:4]),
        low_throws=sum(value <= LOW for value in thrown),
        lowest_throw=min(thrown, default=10),
        rising_throws=sum(max(0, later - earlier) for earlier, later in pairwise(thrown)),
        stock=hand.stock,
        short_stock=hand.stock <= SHORT_STOCK,
        may_knock=bool(hand.knocks),
        our_deadwood=log(1 + min(hand.discards.values(), default=hand.deadwood or 0)),
    )
