import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import DECK, Cards, IllegalMove, Move, Rules, best_melds, deadwood, view
from games.engine.cards import RANKS, VALUE
from tests.support.hands import random_hand

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)
rngs = st.integers(0, 2**32).map(random.Random)
house_rules = st.builds(
    Rules,
    knock_limit=st.sampled_from([0, 5, 10, 10]),
    oklahoma=st.booleans(),
    spades_double=st.booleans(),
    big_gin_bonus=st.sampled_from([None, 0, 31]),
    return_upcard=st.booleans(),
    last_chance=st.booleans(),
    open_pile=st.booleans(),
)
EVERY_MOVE = [Move(kind) for kind in ("pass", "upcard", "stock", "biggin")] + [
    Move(kind, card) for kind in ("discard", "knock") for card in DECK
]


def melds_by_definition(cards):
    ranks = sorted(RANKS.index(card[0]) for card in cards)
    is_run = len({card[1] for card in cards}) == 1 and ranks[-1] - ranks[0] == len(cards) - 1
    return len(cards) >= 3 and (is_run or len(set(ranks)) == 1)


@cache
def exhaustive(cards):
    if not cards:
        return 0
    first, *rest = sorted(cards)
    kin = [card for card in rest if card[0] == first[0] or card[1] == first[1]]
    melds = (
        {first, *others}
        for size in range(2, len(kin) + 1)
        for others in combinations(kin, size)
        if melds_by_definition([first, *others])
    )
    loose = VALUE[first] + exhaustive(cards - {first})
    return min([loose, *(exhaustive(cards - meld) for meld in melds)])


def exhaustive_defence(cards, melds):
    """Try every next lay-off, or none."""
    least = exhaustive(cards)
    for card in cards:
        for meld in melds:
            if melds_by_definition([*meld, card]):
                grown = [(*other, card) if other is meld else other for other in melds]
                least = min(least, exhaustive_defence(cards - {card}, grown))
    return least


@settings(seeded, max_examples=400)
@given(rngs, st.integers(0, 11), st.integers(3, 13))
def test_least_deadwood_equals_an_exhaustive_search(rng, size, width):
    low = rng.randrange(14 - width)
    cards = rng.sample([card for card in DECK if card[0] in RANKS[low : low + width]], size)
    held = Cards.of(cards)
    assert deadwood(held) == exhaustive(frozenset(cards))
    melds = best_melds(held)
    assert all(melds_by_definition(list(meld)) for meld in melds)
    assert not any(one & other for one, other in permutations(melds, 2))
    assert held.value - sum(meld.value for meld in melds) == deadwood(held)


def test_the_defence_equals_an_exhaustive_search():
    met = Counter()
    for seed in range(300):
        *_, match = random_hand(random.Random(seed), Rules())
        result = match.hand.result
        if result.outcome not in ("knock", "undercut"):
            continue
        held, defence = match.hand.held[1 - result.knocker], result.hands[1 - result.knocker]
        onto = [list(meld) for meld in result.hands[result.knocker].melds]
        assert defence.deadwood == exhaustive_defence(frozenset(held), onto), seed
        for layoff in defence.layoffs:
            onto[layoff.meld].append(layoff.card)
            assert melds_by_definition(onto[layoff.meld])
        shown = [*sum(defence.melds, ()), *defence.unmelded, *(off.card for off in defence.layoffs)]
        assert sorted(shown) == sorted(held)
        met.update([result.outcome, ("no lay-off", "one", "several")[min(len(defence.layoffs), 2)]])
    assert met >= Counter(
        {"knock": 100, "undercut": 10, "no lay-off": 30, "one": 30, "several": 30}
    )


@seeded
@given(rngs, house_rules)
def test_the_52_cards_are_conserved(rng, rules):
    for match in random_hand(rng, rules):
        hand = match.hand
        assert sorted([*hand.held[0], *hand.held[1], *hand.pile, *hand.stock]) == sorted(DECK)


@pytest.mark.slow
@seeded
@given(rngs, house_rules)
def test_every_listed_move_is_accepted_and_no_other(rng, rules):
    def accepts(match, move):
        try:
            match.play(move)
        except IllegalMove:
            return False
        return True

    for match in random_hand(rng, rules):
        accepted = {str(move) for move in EVERY_MOVE if accepts(match, move)}
        listed = [move for seat in (0, 1, None) for move in view(match, seat).legal]
        assert sorted(listed) == sorted(accepted)
        assert bool(listed) == (match.hand.result is None)


@seeded
@given(rngs, house_rules, st.sampled_from([0, 1, None]))
def test_shuffling_what_a_viewer_cannot_see_never_changes_their_view(rng, rules, viewer):
    for match in random_hand(rng, rules):
        hand = match.hand
        others = [seat for seat in (0, 1) if seat != viewer and not hand.result]
        seen = {action.card for action in hand.log}
        hidden = [*hand.stock, *(c for seat in others for c in hand.held[seat] if c not in seen)]
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        twin = replace(
            hand,
            held=tuple(Cards.of(swap.get(card, card) for card in held) for held in hand.held),
            stock=tuple(swap[card] for card in hand.stock),
            drawn=swap.get(hand.drawn, hand.drawn),
        )
        assert view(replace(match, hand=twin), viewer) == view(match, viewer)


@seeded
@given(rngs)
def test_a_closed_pile_shows_no_buried_card(rng):
    for match in random_hand(rng, Rules(open_pile=False)):
        shown = repr(view(match, None))
        assert not [card for card in match.hand.pile[:-1] if repr(card) in shown]
