import pytest

from games.engine import Rules, parse_move
from games.review import Reason
from games.review.grading import grade
from tests.review.staging import deck_with, seen_after

DRAWN = "pass, pass, stock"
NEAR_GIN = "2c 3c 4c 7d 7h 7s Th Jh Qh 5s"
TWO_MELDS = "2c 3c 4c 7d 7h 7s Kd Qs 9h 5s"


def graded(deck, moves, move, **table):
    return grade(seen_after(deck, moves, **table), parse_move(move), index=0)


def test_throwing_a_melded_card_is_a_mistake():
    decision = graded(deck_with(TWO_MELDS, "Jc", "Ad"), DRAWN, "discard 7h")
    assert decision.grade == "mistake"
    assert decision.better in [f"discard {loose}" for loose in ("Kd", "Qs", "9h", "5s", "Ad")]
    assert decision.reason == Reason("breaks_meld", "7h", ("7d", "7h", "7s"))


@pytest.mark.parametrize("move", ["discard 5s", "discard 7d", "knock Kh"])
def test_passing_up_gin_is_a_mistake(move):
    decision = graded(deck_with(NEAR_GIN, "9c", "Kh"), DRAWN, move)
    assert (decision.grade, decision.better) == ("mistake", "knock 5s")
    assert decision.reason == Reason("missed_gin", "5s")


def test_going_gin_is_best():
    decision = graded(deck_with(NEAR_GIN, "9c", "Kh"), DRAWN, "knock 5s")
    assert (decision.grade, decision.better, decision.cost) == ("best", None, 0)


def test_leaving_an_upcard_that_gives_gin_is_a_mistake():
    decision = graded(deck_with(NEAR_GIN, "Kh"), "", "pass")
    assert (decision.grade, decision.better) == ("mistake", "upcard")
    assert decision.reason == Reason("upcard_gin", "Kh")


@pytest.mark.parametrize(("upcard", "cost"), [("9c", 6), ("9s", 12)])
def test_gin_for_big_gin_costs_exactly_the_difference_in_bonuses(upcard, cost):
    deck = deck_with("2c 3c 4c 5c 7d 7h 7s Th Jh Qh", upcard, "Kh")
    rules = Rules(target=500, big_gin_bonus=31, spades_double=True)
    decision = graded(deck, DRAWN, "knock Kh", rules=rules)
    assert (decision.better, decision.cost) == ("biggin", cost)
    assert decision.reason == Reason("missed_big_gin")


def test_big_gin_is_a_mistake_where_it_pays_less():
    deck = deck_with("2c 3c 4c 5c 7d 7h 7s Th Jh Qh", "9c", "Kh")
    decision = graded(deck, DRAWN, "biggin", rules=Rules(big_gin_bonus=5))
    assert (decision.grade, decision.cost) == ("mistake", 20)


def test_naming_worse_melds_is_graded():
    deck = deck_with("2c 3c 4c 5c 7d 7h 7s Th Jh Qh", "9c", "Kd")
    decision = graded(deck, DRAWN, "knock Kd: 2c 3c 4c / 7d 7h 7s / Th Jh Qh")
    assert (decision.grade, decision.better) == ("mistake", "knock Kd")


def test_equal_discards_are_both_fine():
    deck = deck_with("2c 3c 4c 7d 7h 7s Kd Qs Ah 2s", "9c", "5d")
    for move in ("discard Kd", "discard Qs"):
        assert graded(deck, DRAWN, move).grade in ("best", "good")


def test_a_knock_that_gives_up_a_rich_gin_is_no_mistake_if_it_wins_the_match():
    deck, rules = deck_with(NEAR_GIN, "9c", "Kd"), Rules(target=300, gin_bonus=100)
    decision = graded(deck, DRAWN, "knock Kd", rules=rules)
    assert (decision.grade, decision.reason.code) == ("mistake", "gin_chances")
    assert graded(deck, DRAWN, "knock Kd", rules=rules, scores=(299, 0)).better is None


def test_the_last_chance_is_graded():
    deck, rules = deck_with(NEAR_GIN, "9c", theirs="Kh"), Rules(last_chance=True)
    # Seat 1 takes the first upcard, so it draws the last card of the stock too.
    moves = ["pass", "upcard", f"discard {deck[11]}", "upcard", "discard 5s"]
    moves += [move for card in deck[21:50] for move in ("stock", f"discard {card}")]
    moves[-1] = "discard Kh"
    decision = graded(deck, ", ".join(moves), "pass", rules=rules)
    assert (decision.grade, decision.reason) == ("mistake", Reason("upcard_gin", "Kh"))


def test_a_forced_move_is_not_graded():
    assert graded(deck_with(TWO_MELDS, "Jc"), "pass, pass", "stock") is None
