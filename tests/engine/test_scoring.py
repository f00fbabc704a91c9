"""Hollywood and a fixed number of hands, over seeded random score sheets."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.engine import (
    PRESETS,
    BadRecord,
    BadRules,
    Ending,
    Line,
    Match,
    Rules,
    parse_rules,
    read_record,
)

VOID = Line("void", None, 0)


def scored(rules, *hands):
    match = Match(rules, dealer=0)
    for winner, points in hands:
        match = match.with_line(Line("knock", winner, points))
    return match


def random_matches(**rules):
    """Few values, so that equal totals are common. An undercut may be worth nothing."""
    for seed in range(400):
        rng = Random(seed)
        bonuses = {f"{name}_bonus": rng.choice((0, 10)) for name in ("game", "box", "shutout")}
        chosen = {key: rng.choice(values) for key, values in rules.items()}
        match = Match(Rules(**bonuses, **chosen), dealer=0)
        while not match.is_over:
            assert (match.winner, match.final, match.is_draw) == (None, None, False)
            won = Line("knock", rng.randrange(2), rng.choice((0, 10, 10, 20, 40)))
            match = match.with_line(VOID if rng.random() < 0.15 else won)
        yield match


def with_bonuses(rules, written, winner):
    finals = [sum(points) + rules.box_bonus * len(points) for points in written]
    if winner is not None:
        finals[winner] += rules.game_bonus + (0 if written[1 - winner] else rules.shutout_bonus)
    return tuple(finals)


def on_paper(match):
    """Each game's two lists of points, as a scorer would write them."""
    pad, next_game = [([], []) for _ in range(3)], [0, 0]
    for line in match.sheet:
        open_games = [n for n in range(3) if max(map(sum, pad[n])) < match.rules.target]
        assert open_games, "the match went on after its end"
        if line.winner is not None:
            furthest = max(next_game[line.winner], open_games[0])
            next_game[line.winner] = furthest + 1
            for n in open_games:
                if n <= furthest:
                    pad[n][line.winner].append(line.points)
    return pad


def test_hollywood_agrees_with_a_paper_pad():
    tied = 0
    for match in random_matches(hollywood=[True], target=[1, 20, 50, 100]):
        for game, written in zip(match.games, on_paper(match), strict=True):
            assert game.scores == tuple(map(sum, written))
            assert game.scores[game.winner] >= match.rules.target > game.scores[1 - game.winner]
            assert game.final == with_bonuses(match.rules, written, game.winner)
        for seat in 0, 1:
            assert match.scores[seat] == sum(game.scores[seat] for game in match.games)
            assert match.final[seat] == sum(game.final[seat] for game in match.games)
        margin = match.final[match.winner] - match.final[1 - match.winner]
        games_won = sum(game.winner == match.winner for game in match.games)
        assert margin > 0 or (margin, games_won) == (0, 2)
        tied += not margin
    assert tied


def test_a_fixed_number_of_hands_goes_by_the_score_before_bonuses():
    draws = 0
    for match in random_matches(hands=[1, 2, 3, 7, 50], target=[1, 100]):
        assert len(match.sheet) == match.rules.hands
        written = [[line.points for line in match.sheet if line.winner == s] for s in (0, 1)]
        first, second = match.scores
        assert (first, second) == tuple(map(sum, written))
        assert match.winner == (None if first == second else 0 if first > second else 1)
        assert match.final == with_bonuses(match.rules, written, match.winner)
        assert (match.is_draw, match.ended) == (first == second, None)
        draws += match.is_draw
    assert draws


def test_a_worked_hollywood_match():
    hands = (0, 30), (1, 20), (0, 40), (0, 35), (1, 15), (0, 30), (0, 40)
    match = scored(PRESETS["hollywood"], *hands)
    assert [game.scores for game in match.games] == [(105, 20), (105, 15), (105, 0)]
    assert [game.final for game in match.games] == [(280, 45), (280, 40), (380, 0)]


def test_a_match_cut_short_is_no_draw_and_keeps_its_closed_games():
    assert not scored(Rules(hands=2)).end(Ending("abandoned", None)).is_draw
    resigned = scored(PRESETS["hollywood"], (0, 100)).end(Ending("resign", 1))
    assert (resigned.winner, resigned.final) == (1, None)
    assert [game.final for game in resigned.games] == [(325, 0), None, None]


def test_a_new_rule_is_written_only_while_it_is_on():
    off = parse_rules({"hands": None, "hollywood": False})
    assert not {"hands", "hollywood"} & off.as_dict().keys()
    for rule in {"hands": 3}, {"hollywood": True}:
        assert replace(off, **rule).as_dict() == off.as_dict() | rule


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"hollywood": True, "hands": 3}, "hollywood cannot go with hands"),
        *(({"hands": n}, "hands must be a whole number from 1 to 50") for n in (0, 51, True, "3")),
        ({"hollywood": 1}, "hollywood must be true or false"),
    ],
)
def test_impossible_rules_are_refused_by_name(rules, cause):
    with pytest.raises(BadRules, match=cause):
        parse_rules(rules)
    with pytest.raises(BadRecord, match=cause):
        read_record(json.dumps({"format": "ginrummy/1", "rules": rules, "hands": []}).encode())
