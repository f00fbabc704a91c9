"""`three` and `partners` over random results, against a referee that keeps its own score."""

from dataclasses import astuple, replace
from itertools import pairwise
from random import Random

import pytest

from games.engine import Rules
from games.formats import FORMATS, Pairing, Progress

SEEDS = range(300)


def some_rules(chance):
    bonuses = {key: chance.choice([0, 7, 100]) for key in ("game_bonus", "shutout_bonus")}
    return Rules(target=chance.choice([1, 30, 125]), box_bonus=chance.choice([0, 25]), **bonuses)


def played(pairing, chance):
    if chance.random() < 0.25:
        return replace(pairing, result="draw")
    seat, points = chance.randrange(2), chance.choice([1, 10, 10, 12, 40])
    scores = (0, points) if seat else (points, 0)
    return replace(pairing, result="win", winner=pairing.players[seat], scores=scores)


def random_event(name, seed):
    """Each position, from the first round laid to the end. One in four is cut short."""
    chance, form = Random(seed), FORMATS[name]
    progress = Progress(some_rules(chance))
    stops_at = chance.randrange(1, 6) if chance.random() < 0.25 else None
    while pairings := form.next_round(progress, chance):
        yield replace(progress, rounds=(*progress.rounds, pairings))
        results = tuple(played(pairing, chance) for pairing in pairings)
        if len(progress.rounds) + 1 == stops_at:
            results = tuple(replace(each, result="none", winner=None) for each in results)
            quitters = frozenset(chance.sample(range(form.places), chance.randrange(3)))
            yield Progress(progress.rules, (*progress.rounds, results), quitters)
            return
        progress = replace(progress, rounds=(*progress.rounds, results))
    yield progress


def dealer(pairing):
    return pairing.players[pairing.dealer]


def points_of(pairing, player):
    return pairing.scores[pairing.players.index(player)] if player in pairing.players else 0


def net_of(pairings):
    """For players 0 and 2."""
    return sum((1 - 2 * (n % 2)) * points_of(each, n) for each in pairings for n in range(4))


def check_standings(name, progress, points, boxes, opponents):
    rules, form = progress.rules, FORMATS[name]
    standings = form.standings(progress)
    by_player = sorted(standings, key=lambda standing: standing.player)
    assert [standing.points for standing in by_player] == points
    assert [each.rank for each in standings] == sorted(each.rank for each in standings)
    is_won = max(points) >= rules.target
    last = {
        n for n in range(form.places) for q in progress.quitters if form.sides[n] == form.sides[q]
    }
    for n, standing in enumerate(by_player):
        ahead = [
            m for m in range(form.places) if (m not in last, points[m]) > (n not in last, points[n])
        ]
        assert standing.rank == len(ahead) + 1
        final = points[n] + rules.box_bonus * boxes[n]
        if points[n] >= rules.target:
            final += rules.game_bonus
            final += rules.shutout_bonus * sum(not boxes[m] for m in opponents(n))
        assert standing.final == (final if is_won else None)
    return is_won


def counted(progress):
    return [each for each in progress.rounds if each[0].result in ("win", "draw")]


def test_three_keeps_its_rules():
    endings, first_pairings = set(), set()
    for seed in SEEDS:
        for progress in random_event("three", seed):
            hands = [pairing for (pairing,) in counted(progress)]
            points = [sum(points_of(hand, n) for hand in hands) for n in range(3)]
            boxes = [sum(hand.winner == n for hand in hands) for n in range(3)]
            is_won = check_standings("three", progress, points, boxes, lambda n: {0, 1, 2} - {n})
            assert is_won == (len(hands) == len(progress.rounds))
        endings.add((is_won, bool(progress.quitters)))
        all_hands = [pairing for (pairing,) in progress.rounds]
        first_pairings.add((all_hands[0].players, dealer(all_hands[0])))
        for before, after in pairwise(all_hands):
            if before.winner is None:
                assert (after.players, dealer(after)) == (before.players, dealer(before))
            else:
                (comes_in,) = {0, 1, 2} - set(before.players)
                assert (set(after.players), dealer(after)) == ({before.winner, comes_in}, comes_in)
        assert all(hand.players[0] != 2 for hand in all_hands)  # where the computer may sit
    assert (len(endings), len(first_pairings)) == (3, 6)


def test_partners_keeps_its_rules():
    first_dealers, nets_of_nothing = set(), 0
    for seed in SEEDS:
        for progress in random_event("partners", seed):
            nets = [net_of(each) for each in counted(progress)]
            points = [sum(n for n in nets if n > 0), -sum(n for n in nets if n < 0)] * 2
            boxes = [sum(n > 0 for n in nets), sum(n < 0 for n in nets)] * 2
            is_won = check_standings("partners", progress, points, boxes, lambda n: [(n + 1) % 4])
            assert is_won == (len(nets) == len(progress.rounds))
        first_dealers.add(dealer(progress.rounds[0][0]) % 2)
        for each in progress.rounds:
            assert sorted(n for pairing in each for n in pairing.players) == [0, 1, 2, 3]
            assert all([n % 2 for n in pairing.players] == [0, 1] for pairing in each)
            assert len({dealer(pairing) % 2 for pairing in each}) == 1
        for before, after in pairwise(progress.rounds):
            assert not {each.players for each in before} & {each.players for each in after}
            net = net_of(before)
            nets_of_nothing += net == 0 and before[0].result == "win"
            assert dealer(after[0]) % 2 == (int(net < 0) if net else dealer(before[0]) % 2)
    assert first_dealers == {0, 1}
    assert nets_of_nothing > 10


def test_plus_12_and_minus_10_give_that_side_2_and_one_box():
    won = Pairing((0, 1), 0, result="win", winner=0, scores=(12, 0))
    lost = Pairing((2, 3), 0, result="win", winner=3, scores=(0, 10))
    rules = Rules(target=2, game_bonus=100, box_bonus=25, shutout_bonus=50)
    standings = FORMATS["partners"].standings(Progress(rules, ((won, lost),)))
    assert [astuple(each) for each in standings] == [
        *[(0, 1, 2, 177), (2, 1, 2, 177)],
        *[(1, 3, 0, 0), (3, 3, 0, 0)],
    ]


@pytest.mark.parametrize("name", ["three", "partners"])
def test_a_table_is_one_hand_with_no_bonuses_of_the_match(name):
    rules = Rules(oklahoma=True, game_bonus=100, box_bonus=25, shutout_bonus=100, gin_bonus=20)
    assert FORMATS[name].table_rules(rules) == Rules(oklahoma=True, hands=1, gin_bonus=20)
