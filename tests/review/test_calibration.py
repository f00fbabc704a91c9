"""What moves a stated chance. Whether the chances come true is for `benchmarks.odds`."""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean

import pytest

from benchmarks import odds
from benchmarks.fit_odds import OPPONENTS as FITTED
from benchmarks.fit_odds import Sample, fit, samples_of
from benchmarks.opponents import kind_of, player
from benchmarks.review import play_record
from games.bots import LEVELS, arena
from games.engine import Record, Rules, view
from games.engine.hand import ClockAction
from games.review import calibration
from games.review.calibration import Correction, fitted, terms_of
from games.review.kinds import KINDS, OF_LEVEL, PRIOR, TRAITS, kinds_believed
from games.review.positions import situations_of
from games.review.signs import Signs, signs_of
from games.review.tells import ALWAYS, Tells, tells_of
from games.review.trials import trial
from tests.review.staging import after, deck_with, seen_after

HELD = "2c 3c 4c Th Jh Qh 9d Ks As 6h"
ONE_FROM_GIN = "2c 3c 4c Th Jh Qh 7d 7h 7s 5s"
THEIR_EIGHT = "4d 5d 6d 9c 9h 9s Kc Kh Ks 8c"  # three melds, and 8 of deadwood
FOUR_ROUNDS = "Qd Jd Td Qs Js Ts Qc Jc"


def stated(seen, shares, goes_out):
    return Correction(seen).stated(shares, goes_out)


def belief(seen, *traits):
    believed = kinds_believed(seen, fitted().hand_in_play, fitted().hand_ended)
    return sum(each for each, kind in zip(believed, KINDS, strict=True) if {*traits} & {*kind})


def record_against(name, hands):
    played, rules = [], Rules(hands=hands)
    arena.play_match([player("medium", ""), player(name, "")], rules, name, played)
    return Record(("medium", name), rules, tuple(played))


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
    unknown, knocker, sitter = (
        belief(having(*hands), "hurries") for hands in ((), [knocked()], [sat()])
    )
    assert sitter < 0.15 < unknown < 0.7 < knocker


def test_one_who_knocks_in_some_hands_and_sits_in_others_is_taken_to_waver():
    mixed = belief(having(*[sat(), knocked()] * 2), "wavers")
    assert mixed > 0.5 > max(belief(having(*[hand] * 4), "wavers") for hand in (sat(), knocked()))


def test_a_last_pick_up_shows_a_knock_that_was_let_go_by():
    def passed_a_knock(hand):
        return tells_of(hand, 1)["let a knock go by before a knock"]

    def takes_the_ace(theirs, throw):
        deck = deck_with(ONE_FROM_GIN, "2h", "Jd Js Ah", theirs)
        before = "pass, pass, stock, discard Jd, stock, discard Js, stock, discard Ah"
        return view(after(deck, f"{before}, upcard, knock {throw}"), None)

    assert passed_a_knock(takes_the_ace(THEIR_EIGHT, "8c")) == 1
    assert passed_a_knock(takes_the_ace("4d 5d 6d 9c 9h 9s Kc Kh Ks Qd", "Qd")) == 1
    assert passed_a_knock(takes_the_ace("4d 5d 6d 9c 9h 9s 2d 2s 3h Qd", "Qd")) == 0
    first_turn = deck_with(ONE_FROM_GIN, "Ah", theirs=THEIR_EIGHT)
    assert passed_a_knock(view(after(first_turn, "pass, upcard, knock 8c"), None)) == 0
    assert passed_a_knock(knocked()) == 0  # from the stock, so what they held before is unknown


def test_what_a_low_limit_forces_is_no_sign_of_a_habit():
    def deeds(hand, limit):
        tells = tells_of(replace(hand, knock_limit=limit), 1)
        return [tell for tell in tells if tell.startswith(("sat", "went out"))]

    assert deeds(sat(), 7) == deeds(knocked(), 8) == []
    assert deeds(sat(), 8) == deeds(sat(), 10) != []
    assert belief(having(replace(sat(), knock_limit=0)), "hurries") == belief(having(), "hurries")


def test_a_hand_that_the_clock_played_in_is_no_sign_of_a_habit():
    *own, last = (one for one in sat().log if one.seat == 1)
    timed_out = replace(sat(), log=(*own, ClockAction(last.seat, last.kind, last.card)))
    assert belief(having(timed_out), "hurries") == belief(having(), "hurries")


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("patient", ["sits", "highest", "melds"]),
        ("speculator", ["hurries", "collects"]),
        ("cautious", ["picks", "melds"]),
        ("medium", ["sits", "careful"]),
        ("homely", ["clumsy"]),
        ("seasoned", ["hopeful"]),
    ],
)
def test_ten_hands_show_a_players_habits(name, traits):
    seen = next(one for one in situations_of(record_against(name, 11), 11) if one.seat == 0)
    assert min(belief(seen, trait) - belief(having(), trait) for trait in traits) > 0.15


def test_the_tells_of_a_hand():
    deck = deck_with(HELD, "8d", "Kc", theirs="Kd 8c")
    hand = seen_after(deck, "pass, upcard, discard Kd, stock, discard Ks, stock, discard 8d").hand
    assert +tells_of(hand, 1) == {
        ALWAYS: 1,
        "took 8": 1,
        "took by turn 2": 1,
        "threw 10 by turn 2": 1,
        "threw a king early": 1,
        "left 10 early": 1,
        "threw 8 by turn 2": 1,
        "threw a pick-up": 1,
    }
    assert tells_of(knocked(), 1)["went out with 8 at a stock of 31"] == 1
    assert tells_of(sat(), 1)["sat with 8 at a stock of 31"] == 1


def test_the_computers_level_counts_from_the_first_hand_and_outweighs_what_it_has_shown():
    made = list(odds.moves_of("medium", "patient", "levels", 0))
    trials = [trial(one.seen, [one.move], 144, Random(1)) for one in made[:30]]

    def mean_odds(level, *earlier):
        changed = partial(replace, opponent_level=level, earlier=earlier)
        options = [replace(one, seen=changed(one.seen)).option(one.moves[0]) for one in trials]
        return fmean(one.win for one in options), fmean(one.gin for one in options)

    (easy_win, easy_gin), (_, medium_gin), (hard_win, _) = map(mean_odds, LEVELS)
    assert easy_win > hard_win + 0.03
    assert easy_gin < mean_odds(None)[1] < medium_gin
    assert mean_odds("easy", sat(), sat()) == (easy_win, easy_gin)


@pytest.mark.parametrize("level", [None, *LEVELS])
def test_the_correction_fades_with_the_knock_limit_as_it_was_fitted_at_ten(level):
    def odds_at(limit):
        seen = replace(seen_with(rules=Rules(knock_limit=limit)), opponent_level=level)
        return stated(seen, (0.6, 0.6, 0), goes_out=False)

    assert odds_at(0) == (0.6, 0.6, 0)
    assert odds_at(2) == pytest.approx(odds_at(0), abs=0.07)
    assert odds_at(10) != odds_at(0)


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
    assert last == 0.05
    assert early > 1.5 * last


def test_against_play_like_no_bots_the_chances_fit_together_and_rise_with_the_shares():
    record = play_record(("random", "random"), Rules(hands=3), "odd")
    for seen in situations_of(record, 3):
        chances = [stated(seen, (win, win / 2, 0.05), goes_out=False) for win in (0.1, 0.5, 0.9)]
        assert all(0 < gin < win < 1 - undercut < 1 for win, gin, undercut in chances)
        assert chances == sorted(chances)
        assert 0.15 < chances[1][0] < 0.85


def test_the_stored_curves_were_fitted_to_todays_terms_tells_and_kinds():
    curves, terms = fitted(), terms_of((0.5, 0.2, 0.1), signs_of(seen_with()))
    assert tuple(curves.ranges) == Signs._fields
    for curve in (curves.win, curves.gin_if_won, curves.undercut_if_not_won, curves.undercut_now):
        assert curve.keys() == terms.keys()
        assert set(map(len, curve.values())) == {len(TRAITS)}
    samples, ended = samples_of("medium", "easy", "tells", 0)
    for evidence, shown in (
        (curves.hand_in_play, [one.tells for one in samples]),
        (curves.hand_ended, [tells for _, tells in ended]),
    ):
        assert {ALWAYS} < set().union(*shown) <= evidence.keys()
        assert set(map(len, evidence.values())) == {len(KINDS)}
    assert PRIOR.sum() == pytest.approx(1)
    assert tuple(OF_LEVEL) == LEVELS


def test_the_fit_meets_every_kind():
    met = {kind_of(name, str(key)) for name in FITTED for key in range(600)}
    assert met == set(KINDS)


@pytest.mark.parametrize("name", ["amateur", *odds.OPPONENTS["not modelled"]])
def test_each_stand_in_for_a_person_plays_legal_hands(name):
    assert len(record_against(name, 3).hands) >= 3


def test_the_benchmark_sees_what_a_review_sees():
    key, played = odds.key_of("medium", "easy", "s", 0), []
    arena.play_match([player("medium", key), player("easy", key)], Rules(), key, played)
    record = Record(("medium", "easy"), Rules(), tuple(played))
    reviewed = [one for count in range(len(played)) for one in situations_of(record, count + 1)]
    made = [one.seen for one in odds.moves_of("medium", "easy", "s", 0)]
    assert made == [one for one in reviewed if one.seat == 0]
    assert made[-1].earlier


def test_in_the_benchmark_a_pair_is_recalled_in_its_new_seats():
    made = list(odds.moves_of("medium", "easy", "s", 0, meetings=2))
    first, second = ([one for one in made if one.has_met == met] for met in (False, True))
    assert first == list(odds.moves_of("medium", "easy", "s", 0))
    assert (first[0].seen.seat, first[0].seen.earlier, second[0].seen.seat) == (0, (), 1)
    as_played, recalled = first[-1].seen.earlier[0], second[0].seen.earlier[0]
    assert tells_of(recalled, 0) == tells_of(as_played, 1) != tells_of(as_played, 0)


def test_a_fit_finds_what_really_happened_against_each_kind(monkeypatch):
    rng, seen, shares = Random(1), seen_with(), (0.8, 0.1, 0.1)
    ways = [(True, True, False), (True, False, False), (False, False, True), (False, False, False)]
    signs, samples, ended = signs_of(seen), [], []
    for kind in KINDS:
        is_hard = kind == OF_LEVEL["hard"]
        endings = rng.choices(
            ways, (1, 1, 2, 6) if is_hard else (3, 2, 1, 4), k=3000 if is_hard else 200
        )
        tells = Tells([ALWAYS])
        showdown = tells + Tells(["sat with 8 at a stock of 31"] * ("sits" in kind))
        samples += [
            Sample(kind, tells, signs, out, shares, end, 1)
            for end in endings
            for out in (False, True)
        ]
        ended += [(kind, showdown)] * len(endings)
    curves = fit(samples, ended)
    monkeypatch.setattr(calibration, "fitted", lambda: curves)
    against_hard = Correction(replace(seen, opponent_level="hard")).stated(shares, False)
    assert against_hard == pytest.approx((0.2, 0.1, 0.2), abs=0.03)
    # A third of the samples were against `hard`, but 15% of people are taken to play so.
    mixed = Correction(seen).stated(shares, False)
    assert mixed == pytest.approx((0.455, 0.27, 0.115), abs=0.03)
    sitters = kinds_believed(having(sat()), curves.hand_in_play, curves.hand_ended)
    assert sitters @ ["sits" in kind for kind in KINDS] > 0.9


def test_the_benchmark_passes_only_on_enough_hands_within_the_bound():
    def run(hands, stated):
        forecasts = [
            odds.Forecast(chance, stated, hand % 2 == 0, str(hand), "medium", "easy")
            for chance in odds.CHANCES
            for hand in range(hands)
        ]
        return odds.report(dict.fromkeys(odds.OPPONENTS, forecasts))

    assert [run(200, 0.54), run(200, 0.56), run(198, 0.5)] == [True, False, False]
