"""Odds, dangers, second tries, lessons, hints and puzzles."""

import json
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from games.bots import situation
from games.bots.basics import outs
from games.engine import Cards, Line, Record, Rules, parse_move, replay
from games.engine.hand import Action
from games.engine.moves import DISCARD
from games.pages.coach.choices import _lesson_in_words
from games.pages.history.review_words import note_on, reason_in_words
from games.review import (
    Decision,
    HandReview,
    Lesson,
    Option,
    Puzzle,
    Reason,
    Split,
    advise,
    find_puzzle,
    lesson_of,
    review_hand,
)
from games.review.merits import merit_of
from games.review.reasons import explain
from games.review.report import answer_to
from games.review.solving import MOST_RIGHT, _teaches, solve
from games.review.trials import trial
from games.services.coach.supply import STARTERS
from tests.review.staging import deck_with, finished, seen_after, shuffled, trial_with
from tests.review.test_grading import DRAWN, NEAR_GIN, TWO_MELDS, graded

PUZZLES = [Puzzle.from_dict(each) for each in json.loads(STARTERS.read_text()).values()]


def seen_in(puzzle):
    match = replay(Record(("", ""), Rules(), (puzzle.hand,)))
    return situation(match, match.turn)


@pytest.mark.parametrize("move", ["knock Kd", "discard Kd"])
def test_a_knock_made_or_passed_has_the_odds_of_both_ways(move):
    options = {
        one.move: one for one in graded(deck_with(NEAR_GIN, "9c", "Kd"), DRAWN, move).options
    }
    knock, play_on = options["knock Kd"], options["discard Kd"]
    assert (knock.gin, knock.win + knock.undercut) == (0, pytest.approx(1, abs=0.002))
    assert knock.win > 0.95  # on the first turn
    assert 0.1 < play_on.gin <= play_on.win < 1


def test_a_reason_quotes_the_odds_that_stand_beside_it():
    quoted = 0
    for puzzle in PUZZLES:
        for answer in puzzle.solution.answers:
            if answer.reason and answer.reason.code in ("undercut_risk", "wins_less"):
                quoted += 1
                is_knock = answer.reason.code == "undercut_risk"
                chance = answer.option.undercut if is_knock else answer.option.win
                assert answer.reason.number == pytest.approx(100 * chance, abs=1)
    assert quoted


def test_gin_is_certain():
    best = graded(deck_with(NEAR_GIN, "9c", "Kh"), DRAWN, "knock 5s").options[0]
    assert (best.move, best.win, best.gin, best.undercut) == ("knock 5s", 1, 1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_options_and_answers_agree_with_the_grade_and_survive_storing(seed):
    hand = review_hand(finished(shuffled(seed), bots=("random", "baseline")), 1)
    assert HandReview.from_dict(json.loads(json.dumps(hand.as_dict()))) == hand
    assert any(decision.answers for decision in hand.decisions)
    for decision in hand.decisions:
        assert decision.options or not decision.move.startswith("knock")
        assert decision.move in [one.move for one in decision.options] or not decision.options
        for one in decision.options:
            assert 0 <= one.gin <= one.win <= 1.001 - one.undercut
        if decision.answers:
            assert decision.options[0].move == decision.better
            assert answer_to(decision.answers, parse_move(decision.better)).is_right
            assert answer_to(decision.answers, parse_move(decision.move)).cost == decision.cost
        for answer in decision.answers:
            if answer.reason and answer.reason.code in ("wins_less", "missed_knock"):
                assert answer.reason.other == round(100 * decision.options[0].win)


def test_a_throw_beside_a_pick_up_is_named_and_another_is_not():
    held = "2c 3c 4c 7d 7c 7s 9h Qs Kd 5s"
    deck = deck_with(held, "Th", "Ad", theirs="2d")
    moves = "pass, upcard, discard 2d, stock"
    danger = graded(deck, moves, "discard 9h").danger
    assert (danger.code, danger.card, danger.cards) == ("dangerous", "9h", ("Th",))
    assert graded(deck, moves, "discard Kd").danger is None


def test_the_hidden_cards_bear_on_no_figure():
    decks = (deck_with(TWO_MELDS, "Jc", "Ad", theirs) for theirs in ("Ks Kc", "6s 8h"))
    first, second = (graded(deck, DRAWN, "discard 7h") for deck in decks)
    assert first.answers
    assert first == second


def test_it_speaks_as_a_player_would():
    early = Decision(1, 0, 0, "knock Ad", "mistake", "discard Ad", 5, Reason("scores_less"))
    assert note_on(early).better == "Don’t knock yet: discard A♦ and play on."
    odds = (Option("discard Kd", 5, 0.5, 0, 0), Option("discard Ad", 2, 0.5, 0, 0))
    assert note_on(Decision(1, 0, 0, "discard Ad", "good", options=odds)).title == "No clear loss"
    outs_lost = Reason("fewer_outs", cards=("4c", "3h", "6h"))
    thrown = Decision(1, 0, 0, "discard 4h", "mistake", "discard Kd", 5, outs_lost)
    assert note_on(thrown).reason == "Throwing 4♥ gave up the chance to meld 4♣, 3♥ or 6♥."


def test_a_throw_below_a_loose_card_says_what_that_card_is_kept_for():
    deck = deck_with("Qc Qd Qh Qs Ac 2h 3s 4d 8c Jd", "Kc", "6h")
    assert reason_in_words(merit_of(seen_after(deck, DRAWN), parse_move("discard 8c"))) == (
        "8♣ is doing nothing. J♦ is higher, but could still meld with 10♦ or K♦."
    )


def with_stock(seen, stock):
    return replace(seen, hand=replace(seen.hand, stock=stock))


@pytest.mark.parametrize(("stock", "is_promised"), [(4, True), (3, False)])
def test_no_card_is_promised_after_the_last_draw(stock, is_promised):
    seen = with_stock(seen_after(deck_with(NEAR_GIN, "9c", "Kd"), DRAWN), stock)
    knock, throw = parse_move("knock Kd"), parse_move("discard Kd")
    reasons = (
        merit_of(seen, throw, [Option("knock Kd", 3, 1, 0, 0)]),
        merit_of(seen, throw),
        explain(trial_with(seen, (throw, knock), [[5, 5], [3, 3]]), knock, throw),
    )
    assert [bool(reason.cards) for reason in reasons] == [is_promised] * 3


def test_a_late_pick_up_is_not_praised_for_a_bare_knock():
    seen = seen_after(deck_with("Ad 2d 3d Qc Qd Qh Qs As 4h 6s", "4s"), "")
    codes = [merit_of(with_stock(seen, stock), parse_move("upcard")).code for stock in (25, 15)]
    assert codes == ["take_to_knock", "take_near_gin"]


def test_a_bare_knock_is_not_praised_against_many_pick_ups():
    seen = with_stock(seen_after(deck_with("Ad 2d 3d Qc Qd Qh Qs As 4h 6s", "4s"), ""), 25)
    taken = tuple(Action(1 - seen.seat, "upcard", card) for card in ("7h", "8h", "Kc"))
    seen = replace(seen, hand=replace(seen.hand, log=taken))
    assert merit_of(seen, parse_move("upcard")).code == "take_near_gin"


@pytest.mark.parametrize(("stock", "is_last"), [(4, False), (3, True)])
def test_the_point_of_the_last_draw_is_that_it_is_the_last(stock, is_last):
    seen = with_stock(seen_after(deck_with(NEAR_GIN, "9c"), ""), stock)
    draw, take = parse_move("stock"), parse_move("upcard")
    fault = explain(trial_with(seen, (draw, take), [[0, 0], [-9, -9]]), take, draw)
    assert [one == Reason("last_draw", "9c") for one in (fault, merit_of(seen, draw))] == [
        is_last
    ] * 2


@pytest.mark.parametrize(
    ("grade", "other", "points", "said"),
    [
        ("good", "discard 5h", -2.2, "Discard 5♥"),
        ("good", "knock 5h", -2.2, "Knock, discarding 5♥"),
        ("good", "discard 5h", -5, "no other"),
        ("best", "discard 5h", -2.2, "no other"),
    ],
)
def test_the_lesson_of_a_fed_card_names_a_move_that_is_visibly_ahead(grade, other, points, said):
    odds = (Option("discard 7h", -5.5, 0.5, 0.5, 0), Option(other, points, 0.5, 0.5, 0))
    danger = Reason("dangerous", "7h", ("8h",), 90)
    fed = Decision(1, 3, 0, "discard 7h", grade, options=odds, danger=danger)
    assert said in _lesson_in_words(Lesson("fed", fed))[-1]


def test_an_upcard_that_brings_gin_within_a_card_is_said_to():
    seen = seen_after(deck_with("5c 5d 5h 5s Ts Js Qs Ks Ad 2c", "Ac"), "")
    assert merit_of(seen, parse_move("upcard")) == Reason("take_near_gin", "Ac", ("3c", "Ah", "As"))


@pytest.mark.slow
def test_a_card_that_still_melds_is_not_said_to_be_given_up():
    checked = 0
    for puzzle in PUZZLES:
        seen = seen_in(puzzle)
        held, throws = Cards.of(seen.hand.cards), [DISCARD[card] for card in seen.hand.discards]
        tried = trial_with(seen, throws, [[0]] * len(throws))
        for thrown, instead in permutations(seen.hand.discards, 2):
            reason = explain(tried, DISCARD[thrown], DISCARD[instead])
            if reason.code == "fewer_outs":
                checked += 1
                assert not outs(held.minus(thrown)) & Cards.of(reason.cards)
    assert checked > 100


def test_the_lesson_is_the_dearest_loss_or_else_what_lost_the_hand():
    odds = (Option("knock Ad", 2, 0.6, 0, 0.4), Option("discard Ad", 1, 0.5, 0.2, 0))
    knock = Decision(1, 9, 0, "knock Ad", "best", options=odds)
    danger = Decision(1, 3, 0, "discard 8h", "good", danger=Reason("dangerous", "8h"))
    taken = Decision(1, 4, 1, "upcard", "best")
    small, large = (Decision(1, n, 0, "stock", "mistake", "upcard", n) for n in (5, 7))
    undercut, gin = Line("undercut", 1, 26), Line("gin", 1, 30)

    def lesson(line, *decisions, luck=0):
        found = lesson_of(HandReview(1, decisions, Split.of(-26, luck, (0, 0), (0, 0))), 0, line)
        return found.kind, found.decision

    assert lesson(undercut, small, large, knock) == ("loss", large)
    assert lesson(undercut, danger, taken, knock) == ("undercut", knock)
    assert lesson(gin, danger, taken) == ("fed", danger)
    assert lesson(gin, danger, luck=-9) == ("bad_luck", None)
    assert lesson(Line("knock", 0, 5), knock) == ("well_played", None)


@pytest.mark.parametrize(
    ("behind", "said"), [(0.5, "was sound"), (2, "close call"), (15, "other way looks better")]
)
def test_an_undercut_knock_is_a_close_call_only_if_it_was_close(behind, said):
    odds = (Option("discard Ad", behind, 0.5, 0.2, 0), Option("knock Ad", 0, 0.6, 0, 0.4))
    knock = Decision(1, 9, 0, "knock Ad", "good", options=odds)
    assert said in _lesson_in_words(Lesson("undercut", knock))[-1]


@pytest.mark.parametrize(("risk", "said"), [(0.004, "hardly ever"), (0.006, "about 1% of")])
def test_an_undercut_that_happened_is_not_said_to_never_happen(risk, said):
    odds = (Option("knock Ad", 9, 1 - risk, 0, risk), Option("discard Ad", 5, 0.5, 0.2, 0))
    knock = Decision(1, 9, 0, "knock Ad", "best", options=odds)
    assert said in _lesson_in_words(Lesson("undercut", knock))[0]


@pytest.mark.parametrize("code", ["knock_now", "missed_knock"])
def test_a_knock_is_not_said_to_win_about_always(code):
    sure, nearly = (reason_in_words(Reason(code, number=3, other=each)) for each in (100, 99))
    assert sure == "A knock with 3 is all but sure to win here."
    assert "about 99%" in nearly


def test_with_a_closed_pile_a_hint_quotes_no_odds():
    def code(**rules):
        deck = deck_with("2c 3c 4c Th Jh Qh As Ah 2d 4s", "9c", "Kd")
        return advise(seen_after(deck, DRAWN, Rules(**rules)), Random(0))[1].code

    assert code() == "knock_now"
    assert code(open_pile=False) == "plays_out_best"


def test_a_hint_has_a_reason():
    move, reason = advise(seen_after(deck_with(TWO_MELDS, "7c"), ""), Random(0))
    assert (str(move), reason.code, reason.card) == ("upcard", "take_for_meld", "7c")


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", PUZZLES[::4], ids=lambda each: each.solution.theme)
def test_a_starters_answer_holds_on_a_fresh_sample(puzzle):
    seen, answers = seen_in(puzzle), puzzle.solution.answers
    assert sorted(one.option.move for one in answers) == sorted(seen.hand.legal)
    moves = [parse_move(one.option.move) for one in answers]
    fresh = trial(seen, moves, 3000, Random("fresh"))
    for move, answer in zip(moves, answers, strict=True):
        lost = fresh.points_gained(moves[0], move).mean
        assert lost < 3.5 if answer.is_right else lost > 0.5


def test_a_close_choice_is_no_puzzle_and_a_search_finds_one():
    close = seen_after(deck_with("2c 3c 4c 7d 7h 7s Kd Qs Ah 2s", "9c", "5d"), DRAWN)
    assert solve(close, parse_move("discard Qs")) is None
    puzzle = find_puzzle("knock", "a seed")
    assert seen_in(puzzle).hand.knocks
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.as_dict()))) == puzzle


def test_a_broken_meld_comes_back_though_many_throws_are_right_but_is_not_set_for_everyone():
    seen = seen_after(deck_with("2c 3c 4c 7d 7h 7s Kd Qs Jh Tc", "9c", "9d"), DRAWN)
    blunder = parse_move("discard 3c")
    solution = solve(seen, blunder)
    assert sum(answer.is_right for answer in solution.answers) > MOST_RIGHT
    assert not answer_to(solution.answers, blunder).is_right
    assert not _teaches(seen, solution, blunder)


def test_a_sure_knock_is_not_called_wrong_for_the_hope_that_the_opponent_blunders():
    deck = (
        "6d 4c Tc Jc Qs 2s 9h Ah 7c 8d Td 3c 5c 3h 6c Kd Ac Qh 3s 8s As Th 7h 2h Kc Ad Jd Jh 9d "
        "Kh 4d 5d 8h 9s 5s 4s 9c Ks Qd 4h 7s 2d 6h Qc 6s 7d Ts 5h 3d 8c Js 2c"
    )
    moves = (
        "pass, pass, stock, discard Qs, stock, discard Td, upcard, discard Jc, stock, discard Qh,"
        " stock, discard Kc, stock, discard Kd, stock, discard Jd, stock, discard Jh, stock, "
        "discard 9d, stock, discard Kh, stock, discard 9h, stock, discard 8s, stock, discard 8d, "
        "stock, discard 9s, stock, discard 8h, stock, discard 7h, stock, discard 9c, stock, "
        "discard Ks, stock, discard Qd, stock, discard 6c, stock, discard 7s, stock, discard 5d, "
        "upcard, discard 7c, stock, discard 6h, stock, discard Qc, stock, discard 6s, stock, "
        "discard 5s, upcard, discard 5c, stock, discard 4c, upcard, discard 5s, stock, discard "
        "5h, stock"
    )
    last_turn = seen_after(tuple(deck.split()), moves)
    assert (last_turn.hand.stock, last_turn.hand.discards["2h"]) == (3, 1)
    assert solve(last_turn, parse_move("knock 2d")) is None
