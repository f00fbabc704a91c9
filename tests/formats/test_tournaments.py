"""Each tournament, played with random results, withdrawals and latecomers, against its rules."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from games.engine import Rules
from games.formats import TOURNAMENTS, Pairing, Progress

SWISS, ROUND_ROBIN, KNOCKOUT = (TOURNAMENTS[name] for name in ("swiss", "round_robin", "knockout"))


def begun(format, players, asked=None, **more):
    seeds = tuple(players)
    return Progress(Rules(), seeds=seeds, total_rounds=format.rounds_for(len(seeds), asked), **more)


def decided(pairing, chance, results=("win",) * 6 + ("draw", "walkover", "none")):
    if pairing.result:
        return pairing
    result = chance.choice(results)
    winner = chance.choice(pairing.players) if result in ("win", "walkover") else None
    scores = (0, 0) if result == "walkover" else (chance.randrange(4), chance.randrange(4))
    return replace(pairing, result=result, winner=winner, scores=scores)


def played(progress, pairings, chance, *results):
    done = tuple(decided(pairing, chance, *results) for pairing in pairings)
    return replace(progress, rounds=(*progress.rounds, done))


def recount(progress, is_swiss):
    """Each player's rank and points."""
    pairings = [pairing for each in progress.rounds for pairing in each]
    points, difference, met = Counter(), Counter(), []
    for pairing in pairings:
        if pairing.result in ("win", "walkover") or (pairing.result == "bye" and is_swiss):
            points[pairing.winner] += 2
        if pairing.result == "draw":
            points.update(pairing.players)
        if pairing.result != "bye":
            (first, second), (own, other) = pairing.players, pairing.scores
            difference.update({first: own - other, second: other - own})
            met += [(first, second), (second, first)]
    faced = Counter()
    for player, opponent in met if is_swiss else ():
        faced[player] += points[opponent]
    merit = {each: (points[each], faced[each], difference[each]) for each in progress.seeds}
    return {
        player: (1 + sum(other > own for other in merit.values()), points[player])
        for player, own in merit.items()
    }


def standings(format, progress):
    placings = format.standings(progress)
    assert [each.rank for each in placings] == sorted(each.rank for each in placings)
    return {each.player: (each.rank, each.points) for each in placings}


def perfect_matchings(players, met):
    if not players:
        yield []
    for other in players[1:]:
        if frozenset((players[0], other)) not in met:
            rest = [each for each in players[1:] if each != other]
            yield from ([(players[0], other), *more] for more in perfect_matchings(rest, met))


def check_swiss(size, seed):
    chance = Random(seed)
    progress = begun(SWISS, chance.sample(range(size), size), chance.choice([None, 12]))
    met, byes, leaving = set(), Counter(), chance.choice([0, 0.05, 0.2])
    while not SWISS.is_last_round(progress):
        before = standings(SWISS, progress)
        present = sorted(set(progress.seeds) - progress.quitters)
        due = [each for each in present if byes[each] == min(byes[one] for one in present)]
        pairings = SWISS.next_round(progress, chance)

        def options(resting, present=present):
            return perfect_matchings([each for each in present if each != resting], met)

        if pairings is None:
            resters = due if len(present) % 2 else [None]
            assert len(present) < 2 or not any(any(options(each)) for each in resters)
            assert progress.quitters or len(progress.seeds) > size
            return
        assert sorted(player for each in pairings for player in each.players) == present
        resting = next((each.winner for each in pairings if each.result == "bye"), None)
        matches = [each.players for each in pairings if each.result is None]
        assert len(matches) == len(present) // 2
        if resting is not None:
            assert resting in due
            assert not any(any(options(e)) for e in due if before[e][0] > before[resting][0])
            byes[resting] += 1
        if len(present) <= 9:

            def distance(pairs, before=before):
                return sum((before[one][1] - before[other][1]) ** 2 for one, other in pairs)

            assert distance(matches) == min(map(distance, options(resting)))
        assert met.isdisjoint(map(frozenset, matches))
        met.update(map(frozenset, matches))
        progress = played(progress, pairings, chance)
        gone = {each for each in progress.seeds if chance.random() < leaving}
        back = {each for each in progress.quitters if chance.random() < 0.2}
        progress = replace(progress, quitters=(progress.quitters | gone) - back)
        if SWISS.takes_latecomers(progress) and len(progress.seeds) < 200 and chance.random() < 0.4:
            progress = replace(progress, seeds=(*progress.seeds, len(progress.seeds)))
        assert standings(SWISS, progress) == recount(progress, is_swiss=True)
    assert SWISS.next_round(progress, chance) is None


@pytest.mark.parametrize("size", range(4, 12))
def test_a_small_swiss_is_paired_as_well_as_can_be(size):
    for seed in range(25):
        check_swiss(size, seed)


@pytest.mark.slow
@pytest.mark.parametrize(
    "sizes", [range(12, 70), [*range(70, 199, 16), 199, 200]], ids=["70", "200"]
)
def test_a_swiss_of_any_size_repeats_no_pairing_and_no_bye(sizes):
    for size in sizes:
        check_swiss(size, size)


def test_a_swiss_looks_further_when_its_neighbours_leave_no_pairing(monkeypatch):
    monkeypatch.setattr("games.formats.swiss.NEIGHBOURS", 1)
    chance = Random(1)
    progress = begun(SWISS, range(24), 12)
    while pairings := SWISS.next_round(progress, chance):
        progress = played(progress, pairings, chance)
    assert len(progress.rounds) == 12


@pytest.mark.parametrize(
    ("players", "asked", "rounds", "open_for"),
    [
        (4, None, 2, 0),
        (4, 5, 2, 0),
        (5, 12, 3, 1),
        (8, None, 3, 1),
        (9, None, 4, 1),
        (200, 12, 12, 5),
    ],
)
def test_the_rounds_of_a_swiss_and_how_long_it_takes_latecomers(players, asked, rounds, open_for):
    progress = begun(SWISS, range(players), asked)
    assert progress.total_rounds == rounds
    after = [SWISS.takes_latecomers(replace(progress, rounds=((),) * n)) for n in range(1, rounds)]
    assert after == [n <= open_for for n in range(1, rounds)]


@pytest.mark.parametrize("size", range(3, 21))
@pytest.mark.parametrize("all_at_once", [False, True])
def test_in_a_round_robin_everyone_meets_everyone_once(size, all_at_once):
    chance = Random(size)
    players = chance.sample(range(20), size)  # places may have been given up before the start
    progress = begun(ROUND_ROBIN, players, all_at_once=all_at_once)
    progress = replace(progress, total_rounds=1) if all_at_once else progress
    while pairings := ROUND_ROBIN.next_round(progress, chance):
        seated = sorted(player for each in pairings for player in each.players)
        assert seated == sorted(players * (size - 1 if all_at_once else 1))
        progress = played(progress, pairings, chance)
        assert standings(ROUND_ROBIN, progress) == recount(progress, is_swiss=False)
    met = [tuple(sorted(one.players)) for each in progress.rounds for one in each]
    assert sorted(pair for pair in met if pair[1:]) == list(combinations(sorted(players), 2))


@pytest.mark.parametrize("sizes", [range(2, 40), range(40, 129)], ids=["39", "128"])
def test_a_knockout_ranks_by_the_round_reached(sizes):
    for size in sizes:
        chance = Random(size)
        seeds = chance.sample(range(size), size)
        progress, left, ranks = begun(KNOCKOUT, seeds), set(seeds), {}
        while pairings := KNOCKOUT.next_round(progress, chance):
            assert sorted(player for each in pairings for player in each.players) == sorted(left)
            resting = {each.winner for each in pairings if each.result == "bye"}
            assert resting == set(seeds[: 2 * len(pairings) - len(left)])
            assert not (resting and progress.rounds)
            progress = played(progress, pairings, chance, ("win", "win", "walkover", "none"))
            through = {
                min(each.players, key=seeds.index) if each.winner is None else each.winner
                for each in progress.rounds[-1]
            }
            ranks |= dict.fromkeys(left - through, len(through) + 1)
            left = through
        ranks |= dict.fromkeys(left, 1)
        assert len(left) == 1
        assert {each.player: each.rank for each in KNOCKOUT.standings(progress)} == ranks


def test_the_top_seeds_of_a_knockout_meet_last():
    progress, chance = begun(KNOCKOUT, range(8)), Random(0)
    while pairings := KNOCKOUT.next_round(progress, chance):
        progress = played(progress, pairings, chance, ("none",))
    assert [[each.players for each in one] for one in progress.rounds] == [
        [(0, 7), (3, 4), (1, 6), (2, 5)],
        [(0, 3), (1, 2)],
        [(0, 1)],
    ]


def test_a_knockout_that_is_stopped_in_its_final_has_no_champion():
    final = (Pairing((0, 1), 0, "table", "none"),)
    progress = replace(begun(KNOCKOUT, range(2)), rounds=(final,), is_cut_short=True)
    assert [each.rank for each in KNOCKOUT.standings(progress)] == [1, 1]
