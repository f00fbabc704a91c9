"""What moves a stated chance. Whether the chances come true is for `benchmarks.odds`."""

from dataclasses import replace

import pytest

from games.engine import Action, Line
from games.review.calibration import stated
from tests.review.staging import deck_with, seen_after

HELD = "2c 3c 4c Th Jh Qh 9d Ks As 6h"


def seen_with(taken="8d", thrown="Kd"):
    deck = deck_with(HELD, taken, theirs=thrown)
    return seen_after(deck, f"pass, upcard, discard {thrown}, stock")


def win(seen):
    return stated(seen, (0.3, 0.1, 0.05), goes_out=False)[0]


def test_a_low_pick_up_is_less_of_a_threat_and_an_early_low_throw_more():
    assert win(seen_with(taken="2d")) > win(seen_with()) > win(seen_with(thrown="7s"))
    assert win(seen_with(thrown="7s")) - win(seen_with(thrown="5s")) > 0.02


def test_the_hands_so_far_tell_of_the_opponent():
    def after(points):
        return win(replace(seen_with(), sheet=(Line("knock", 0, points),)))

    assert after(60) > after(1)


def test_a_knock_is_safer_against_high_throws_and_riskier_after_being_undercut():
    def risk(seen):
        return stated(seen, (0.8, 0, 0.2), goes_out=True)[2]

    def after_losing_by(outcome):
        return risk(replace(seen_with(), sheet=(Line(outcome, 1, 30),)))

    assert risk(seen_with(thrown="Kd")) < risk(seen_with(thrown="7s"))
    assert after_losing_by("undercut") > after_losing_by("gin") + 0.02


def test_a_knock_is_safer_before_the_opponent_has_had_a_turn():
    deck = deck_with(HELD, "8d", "Kc 7d 7s", theirs="Kd")
    first = seen_after(deck, "pass, pass, stock")
    later = seen_after(deck, "pass, pass, stock, discard Kc, stock, discard 7d, stock")
    risks = [stated(seen, (0.75, 0, 0.25), goes_out=True)[2] for seen in (first, later)]
    assert risks[0] + 0.03 < risks[1] < 0.25


def test_a_poor_hand_has_more_hope_against_one_who_has_hoarded_low_cards():
    def after_three_hands(*answer):
        log = (Action(0, "discard", "3d"), *answer)
        seen = replace(seen_with(), earlier=(log,) * 3)
        return stated(seen, (0.1, 0.02, 0.05), goes_out=False)[0]

    took, left = Action(1, "upcard", "3d"), Action(1, "stock")
    assert after_three_hands(took) > after_three_hands(left) + 0.1


def test_one_who_often_throws_low_cards_early_is_more_of_a_threat():
    def after_throwing(card):
        return win(replace(seen_with(), earlier=((Action(1, "discard", card),),) * 3))

    assert after_throwing("5d") + 0.03 < after_throwing("6d")


@pytest.mark.parametrize("share", [0, 1])
def test_what_is_certain_stays_so(share):
    assert stated(seen_with(taken="2d"), (share, 0, 0), goes_out=False) == (share, 0, 0)


def test_a_likely_gin_lifts_the_chance_to_win_and_is_not_cut_down_to_it():
    likely, certain = (stated(seen_with(), (share, 0.8, 0), goes_out=False) for share in (0.8, 1))
    assert likely[0] == likely[1] == certain[1]
