"""House rules and corners that the worked cases leave out."""

import hashlib
import subprocess
import sys

import pytest

from games.engine import (
    DECK,
    BadNotation,
    BadRules,
    IllegalMove,
    Line,
    Match,
    Rules,
    Shuffle,
    commitment,
    parse_move,
    parse_rules,
    view,
)
from tests.support.hands import played, stacked

KNOCKER = "2d 3d 4d 9c 9h 9s Jh Qh Kh 5c"
DEFENDER = "6s 7s 8s Ac Ad Ah 5s Tc Qd Ks"


@pytest.mark.parametrize(
    "text", ["discard Th", " DISCARD  10H ", "discard 10♥", "Discard t♥\ufe0f"]
)
def test_notation_is_forgiving(text):
    assert str(parse_move(text)) == "discard Th"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "discard",
        "discard 1h",
        "stock 7h",
        "knock Kd:",
        "pass: As",
        "knock Kd: As As 2s",
        "x" * 99,
    ],
)
def test_malformed_moves(text):
    with pytest.raises(BadNotation):
        parse_move(text)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("target", 0),
        ("target", True),
        ("target", 100.0),
        ("target", None),
        ("knock_limit", 11),
        ("oklahoma", 1),
        ("next_dealer", ["winner"]),
        ("big_gin_bonus", -1),
        ("jokers", True),
    ],
)
def test_a_bad_rule_is_named(key, value):
    with pytest.raises(BadRules, match=key):
        parse_rules({key: value})


@pytest.mark.parametrize(
    ("rule", "winner", "dealer"),
    [
        ("alternate", 1, 0),
        ("winner", 1, 1),
        ("loser", 0, 1),
        ("loser", 1, 0),
        ("alternate", None, 1),
    ],
)
def test_who_deals_next(rule, winner, dealer):
    line = Line("void", None, 0) if winner is None else Line("knock", winner, 5)
    assert Match(Rules(next_dealer=rule), dealer=1).with_line(line).dealer == dealer


def test_bonuses_come_after_the_target_and_a_hand_won_for_nothing_stops_a_shutout():
    match = Match(Rules(target=30, game_bonus=100, box_bonus=25, shutout_bonus=50), dealer=0)
    match = match.with_line(Line("knock", 0, 29))
    assert (match.is_over, match.final) == (False, None)
    assert match.with_line(Line("knock", 0, 1)).final == (30 + 100 + 50 + 50, 0)
    match = match.with_line(Line("undercut", 1, 0)).with_line(Line("knock", 0, 1))
    assert match.final == (30 + 100 + 50, 25)


def test_the_discard_after_the_50th_draw_from_the_pile_voids_the_hand():
    swaps = ["upcard", "discard Kc"] * 50
    deck = stacked(KNOCKER, DEFENDER, "Kc")
    assert played(deck, *swaps[:-1], return_upcard=True, last_chance=True).hand.result is None
    assert played(deck, *swaps, return_upcard=True, last_chance=True).sheet == (
        Line("void", None, 0),
    )


def test_named_melds_are_scored_as_named():
    deck = stacked("Ad 2d 3d 4d 9c 9h 9s Jh Qh Kh", "6s 7s 8s 2c 2h 2s 5s Tc Qd Ks", "Kc", "Kd")
    start = ("pass", "pass", "stock")
    assert played(deck, *start, "knock Kd").sheet == (Line("gin", 0, 25 + 30),)
    named = "knock Kd: 2d 3d 4d / 9c 9h 9s / Jh Qh Kh"
    assert played(deck, *start, named).sheet == (Line("knock", 0, 30 - 1),)
    with pytest.raises(IllegalMove, match="two melds"):
        played(deck, *start, "knock Kd: Ad 2d 3d / 2d 3d 4d")


@pytest.mark.parametrize(
    ("upcard", "thrown", "meld"), [("3s", "Kd", "3c 3d 3h"), ("5h", "Ah", "2h 3h 4h")]
)
def test_between_equal_arrangements_the_pile_decides_which_is_safer(upcard, thrown, meld):
    # Either leaves 6. The set can take the 3♠; the run the A♥ and the 5♥.
    deck = stacked("3c 3d 3h 2h 4h 9s Ts Js Qs Ks", "6s 7s 8s 6c 7c 8c 6d 7d 8d 9d", upcard, thrown)
    match = played(deck, "pass", "pass", "stock")
    stored = str(match.play(parse_move(f"knock {thrown}")).hand.last_move)
    assert meld in stored
    assert view(match, 0).knocks[thrown][0].move == stored


def test_the_shuffle_follows_its_published_recipe():
    secret = "ab" * 32

    def sha(text):
        return hashlib.sha256(text.encode()).hexdigest()

    assert commitment(secret) == sha(secret)
    expected = sorted(DECK, key=lambda card: sha(f"{secret}:C0ffee::{card}"))
    assert list(Shuffle(secret, ("C0ffee", "")).deck()) == expected


def test_the_engine_imports_without_django():
    check = "import sys, games.engine; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
