"""What moves a stated chance. Whether the chances come true is for `benchmarks.odds`."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.fit_odds import Sample, fit
from benchmarks.review import play_record
from games.engine import Rules, view
from games.review import calibration
from games.review.calibration import fitted, stated, terms_of
from games.review.positions import situations_of
from games.review.signs import Signs, signs_of
from tests.review.staging import after, deck_with, seen_after

HELD = "2c 3c 4c Th Jh Qh 9d Ks As 6h"
ONE_FROM_GIN = "2c 3c 4c Th Jh Qh 7d 7h 7s 5s"
THEIR_EIGHT = "4d 5d 6d 9c 9h 9s Kc Kh Ks 8c"  # three melds, and 8 of deadwood
FOUR_ROUNDS = "Qd Jd Td Qs Js Ts Qc Jc"


def seen_with(taken="8d", thrown="Kd", rules=None):
    deck = deck_with(HELD, taken, theirs=thrown)
    return seen_after(deck, f"pass, upcard, discard {thrown}, stock", rules)


def with_stock(stock):
    """Each side has thrown the cards that it drew."""
    deck = deck_with(HELD, "8d")
    throws = [f"stock, discard {card}" for card in deck[21 : 51 - stock]]
    return seen_after(deck, ", ".join(["pass, pass", *throws, "stock"]))


def hand_in_which_they(last_moves):
    """They could knock with 8 on every turn."""
    deck = deck_with(ONE_FROM_GIN, "2h", f"{FOUR_ROUNDS} Tc Kd 5c", THEIR_EIGHT)
    throws = [f"stock, discard {card}" for card in f"{FOUR_ROUNDS} Tc".split()]
    return view(after(deck, ", ".join(["pass, pass", *throws, last_moves])), None)


def knocked():
    return hand_in_which_they("stock, knock Kd")


def sat():
    return hand_in_which_they("stock, discard Kd, stock, knock 5s")


def having(*earlier):
    return replace(seen_with(), earlier=earlier)


def test_a_low_pick_up_is_less_of_a_threat_and_an_early_low_throw_more():
    def win(**seen):
        return stated(seen_with(**seen), (0.3, 0.1, 0.05), goes_out=False)[0]

    assert win(taken="2d") > win() > win(thrown="7s") > win(thrown="5s")


def test_a_showdown_tells_whether_the_opponent_waits():
    unknown, knocker, sitter = (signs_of(having(*hands)) for hands in ((), [knocked()], [sat()]))
    assert (unknown.waits, unknown.knocks_at_once) == pytest.approx((0.4, 0.4))
    assert knocker.knocks_at_once > 0.9
    assert sitter.knocks_at_once < 0.05
    assert (knocker.highest_middle_knock, sitter.highest_knock) == (8, 0)


def test_sitting_on_a_hand_over_that_deals_limit_tells_nothing():
    assert signs_of(having(replace(sat(), knock_limit=7))).knocks_at_once == pytest.approx(0.4)


def test_gin_is_likelier_against_one_who_waits():
    def gin(hand):
        return stated(having(hand, hand), (0.5, 0.3, 0.02), goes_out=False)[1]

    assert gin(sat()) > gin(knocked()) + 0.05


def test_a_knock_is_safer_against_high_throws():
    def risk(seen):
        return stated(seen, (0.8, 0, 0.2), goes_out=True)[2]

    assert risk(seen_with(thrown="Kd")) < risk(seen_with(thrown="7s"))


def test_what_is_certain_stays_so():
    for shares in ((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 1)):
        assert stated(with_stock(3), shares, goes_out=False) == shares
    assert stated(seen_with(), (1, 1, 0), goes_out=False) == (1, 1, 0)
    assert stated(seen_with(), (1, 0, 0), goes_out=True) == (1, 0, 0)


@pytest.mark.parametrize("stock", [3, 20])
def test_one_playout_more_changes_little(stock):
    def odds(wins, gins):
        return stated(with_stock(stock), (wins / 144, gins / 144, 0), goes_out=False)

    assert odds(1, 0) == pytest.approx(odds(0, 0), abs=0.06)
    assert odds(72, 1) == pytest.approx(odds(72, 0), abs=0.06)


def test_a_poor_hand_has_hope_early_but_not_at_the_last_discard():
    early, last = (stated(with_stock(n), (0.05, 0, 0), goes_out=False)[0] for n in (20, 3))
    assert last < 0.1 < early


def test_where_only_gin_wins_its_chance_is_that_of_winning():
    straight = seen_with(rules=Rules(knock_limit=0))
    win, gin, undercut = stated(straight, (0.3, 0.3, 0), goes_out=False)
    assert (gin, undercut) == (win, 0)
    win, gin, _ = stated(seen_with(), (0.3, 0.3, 0), goes_out=False)
    assert gin < win


def test_against_play_like_no_bots_the_chances_fit_together_and_rise_with_the_shares():
    record = play_record(("random", "random"), Rules(hands=3), "odd")
    for seen in situations_of(record, 3):
        chances = [stated(seen, (win, win / 2, 0.05), goes_out=False) for win in (0.1, 0.5, 0.9)]
        assert all(0 < gin < win < 1 - undercut < 1 for win, gin, undercut in chances)
        assert chances == sorted(chances)
        assert 0.15 < chances[1][0] < 0.85


def test_the_stored_curves_were_fitted_to_todays_terms():
    curves, terms = fitted(), terms_of((0.5, 0.2, 0.1), signs_of(seen_with()))
    assert tuple(curves.ranges) == Signs._fields
    for curve in (curves.win, curves.gin_if_won, curves.undercut_if_not_won, curves.undercut_now):
        assert curve.keys() == terms.keys()


def test_a_fit_finds_what_really_happened(monkeypatch):
    rng, seen, shares = Random(1), seen_with(), (0.8, 0.1, 0.1)
    ways = [(True, True, False), (True, False, False), (False, False, True), (False, False, False)]
    endings = rng.choices(ways, (3, 2, 1, 4), k=4000)
    signs = signs_of(seen)
    samples = [Sample("easy", signs, out, shares, end) for end in endings for out in (False, True)]
    curves = fit(samples)
    monkeypatch.setattr(calibration, "fitted", lambda: curves)
    assert stated(seen, shares, goes_out=False) == pytest.approx((0.5, 0.3, 0.1), abs=0.03)
