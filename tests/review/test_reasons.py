"""Each reason, in a position where it is the plain one. The playouts are given."""

import pytest

from games.engine import parse_move
from games.review import Reason
from games.review.calibration import Correction
from games.review.reasons import explain
from tests.review.staging import deck_with, seen_after, trial_with

MELDS = "2c 3c 4c Th Jh Qh "
DRAWN = "pass, pass, stock"
ROUND = "pass, pass, stock, discard {}, stock, discard {}, stock"
KNOCKABLE = deck_with(MELDS + "7d 7h 7s 5s", "9c", "Kd")


def per_cent_won(deck, share, goes_out=False):
    """As an option states it."""
    shares = share, 0, 1 - share if goes_out else 0
    return round(100 * round(Correction(seen_after(deck, DRAWN)).stated(shares, goes_out)[0], 3))


def reason(deck, moves, played, better, points=((20, 20, 20, -4), (10, 10, 10, 10))):
    played, better = parse_move(played), parse_move(better)
    return explain(trial_with(seen_after(deck, moves), (better, played), points), played, better)


def test_a_neighbour_of_their_pickup():
    deck = deck_with(MELDS + "9d Ks As 6h", "8d", "Ah", theirs="5s")
    found = reason(deck, "pass, upcard, discard 5s, stock", "discard 9d", "discard Ks")
    assert found == Reason("feeds_pickup", "9d", ("8d",))


def test_a_pickup_is_no_reason_once_the_meld_is_impossible():
    deck = deck_with(MELDS + "9d Ks 7d Td", "8d", "Ah", theirs="5s")
    found = reason(deck, "pass, upcard, discard 5s, stock", "discard 9d", "discard Ks")
    assert found.code != "feeds_pickup"


def test_outs_that_have_gone():
    deck = deck_with(MELDS + "8d 8s As 6h", "8c", "Kd 5d Ad", theirs="8h")
    found = reason(deck, ROUND.format("Kd", "8h"), "discard Ad", "discard 8s")
    assert found == Reason("outs_gone", "8s", ("8c", "8h"))


@pytest.mark.parametrize(
    ("loose", "played", "better", "expected"),
    [
        ("8d 8s As 6h", "8d", "Kd", Reason("fewer_outs", cards=("8c", "8h"))),
        ("5c 6c 8d 8s", "8d", "Kd", Reason("fewer_gin_outs", cards=("8c", "8h"))),
        ("8d 5s As 6h", "As", "Kd", Reason("more_deadwood", number=29, other=20)),
        ("Ts 5d As 6h", "Ts", "Kd", Reason("safer_discard", "Kd", number=4, other=2)),
    ],
)
def test_discards(loose, played, better, expected):
    deck = deck_with(MELDS + loose, "Kc", "Kd")
    assert reason(deck, DRAWN, f"discard {played}", f"discard {better}") == expected


@pytest.mark.parametrize(
    ("upcard", "played", "better", "expected"),
    [
        ("8h", "pass", "upcard", Reason("upcard_melds", "8h", ("8d", "8h", "8s"))),
        ("Ad", "pass", "upcard", Reason("upcard_lowers", "Ad", number=23, other=16)),
        ("Kd", "upcard", "pass", Reason("upcard_no_meld", "Kd")),
    ],
)
def test_draws(upcard, played, better, expected):
    assert reason(deck_with(MELDS + "8d 8s As 6h", upcard), "", played, better) == expected


def test_a_knock_that_was_let_go():
    found = reason(KNOCKABLE, DRAWN, "discard Kd", "knock Kd")
    assert found == Reason("missed_knock", number=5, other=per_cent_won(KNOCKABLE, 0.75, True))


def test_a_knock_that_risks_an_undercut():
    found = reason(KNOCKABLE, DRAWN, "knock Kd", "discard Kd", ([9] * 20, [5] + [-26] * 19))
    assert found == Reason("undercut_risk", number=100 - per_cent_won(KNOCKABLE, 0.05, True))


def test_a_safe_knock_with_gin_in_reach():
    found = reason(KNOCKABLE, DRAWN, "knock Kd", "discard Kd")
    assert found == Reason("gin_chances", cards=("Ac", "5c", "7c", "9h", "Kh"))


def test_melds_that_invite_lay_offs():
    deck = deck_with("5c 6c 7c 8c 8d 8h 8s Ah 2d 3s", "9d", "Kd")
    played, better = "knock Kd: 5c 6c 7c 8c / 8d 8h 8s", "knock Kd: 5c 6c 7c / 8c 8d 8h 8s"
    assert reason(deck, DRAWN, played, better) == Reason("lay_offs", cards=("9c",))


def test_with_no_plain_fact_it_tells_what_the_playouts_showed():
    deck, moves = deck_with(MELDS + "Ks 5d As 7h", "9c", "Kd"), ("discard Ks", "discard Kd")
    assert reason(deck, DRAWN, *moves) == Reason("scores_less")
    found = reason(deck, DRAWN, *moves, ((9, 9, 9, -9), (9, 9, -9, -9)))
    assert found == Reason(
        "wins_less", number=per_cent_won(deck, 0.5), other=per_cent_won(deck, 0.75)
    )
    level = ((30, 30, 30, -5), (40, 40, 40, -35))
    assert reason(deck, DRAWN, *moves, level) == Reason("match_score")


def test_a_broken_pair_is_named_though_the_better_throw_breaks_another():
    deck = deck_with(MELDS + "Kd Ks 5d 5s", "9c", "Ah")
    found = reason(deck, DRAWN, "discard Kd", "discard 5d")
    assert found == Reason("fewer_outs", cards=("Kc",))


def test_one_meld_fewer_for_the_opponent_counts_for_less_than_deadwood():
    deck = deck_with(MELDS + "9s 7d As 5h", "Js", "Kd")
    assert reason(deck, DRAWN, "discard 7d", "discard 9s").code == "more_deadwood"
