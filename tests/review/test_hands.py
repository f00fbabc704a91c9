import json
import subprocess
import sys
from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from benchmarks.review import play_record
from games.engine import PRESETS, Ending, Rules, parse_move, positions, replay
from games.review import Decision, HandReview, Split, review_hand, seen_before, summarise
from games.review.luck import luck
from games.review.summary import without_moves
from tests.review.staging import deck_with, finished, shuffled

HOUSES = {
    **PRESETS,
    "two hands": Rules(hands=2, target=1),
    "loose": Rules(return_upcard=True, last_chance=True, open_pile=False, knock_limit=3),
    "no bonuses": Rules(target=1, gin_bonus=0, undercut_bonus=0, big_gin_bonus=0),
    "long": Rules(target=1000, gin_bonus=100, undercut_bonus=100, next_dealer="winner"),
}
ONE_FROM_GIN = "2c 3c 4c 7d 7h 7s Th Jh Qh Ks"


def plays(record):
    return list(zip(list(positions(record))[1:], record.hands[0].moves, strict=False))


def with_hand(record, **changes):
    return replace(record, hands=(replace(record.hands[0], **changes),))


def grades_of(seat, record):
    return [decision for decision in review_hand(record, 1).decisions if decision.seat == seat]


@pytest.mark.slow
def test_the_clocks_moves_are_not_graded_and_cost_nobody_anything():
    deck = shuffled(0)
    match, moves = list(positions(finished(deck, "pass, pass")))[3], ["pass", "pass"]
    while match.turn is not None:  # each throws the lowest card, which is poor play
        moves += ["stock", f"discard {min(match.hand.held[match.turn])}"]
        match = match.play(parse_move(moves[-2])).play(parse_move(moves[-1]))
    record = finished(deck, ", ".join(moves))
    graded = review_hand(record, 1)
    by_clock = tuple(one.index for one in graded.decisions if one.seat == 0)
    excused = review_hand(with_hand(record, by_clock=by_clock), 1)
    assert min(graded.split.lost) > 0
    assert excused.split.lost == (0, graded.split.lost[1])
    assert [one for one in graded.decisions if one.seat == 1] == list(excused.decisions)
    assert summarise([excused]).players[0].costliest == ()
    assert without_moves(graded, by_clock) == excused


@pytest.mark.slow
def test_cards_that_a_player_could_not_see_change_no_grade_of_theirs():
    # The opponent draws from the stock and throws what they drew, so any hidden cards will do.
    deck = shuffled(0)
    match = list(positions(finished(deck, "pass, pass")))[3]
    moves, rng = ["pass", "pass"], Random(0)
    while match.turn is not None:
        drawn = match.hand.stock[0]
        thrown = drawn if match.turn else rng.choice([*match.hand.held[0], drawn])
        moves += ["stock", f"discard {thrown}"]
        match = match.play(parse_move(moves[-2])).play(parse_move(moves[-1]))
    hidden = [*range(10, 20), 50, 51]
    swapped = dict(zip(hidden, (deck[place] for place in hidden[2:] + hidden[:2]), strict=True))
    record = finished(deck, ", ".join(moves))
    other = with_hand(record, deck=tuple(swapped.get(*placed) for placed in enumerate(deck)))
    mine, others = review_hand(record, 1).decisions, review_hand(other, 1).decisions
    assert any(decision.cost for decision in mine if decision.seat == 0)
    assert [one for one in mine if one.seat == 0] == [one for one in others if one.seat == 0]
    assert [one for one in mine if one.seat == 1] != [one for one in others if one.seat == 1]


def test_a_review_recalls_the_last_twenty_hands_as_the_table_saw_them():
    record = play_record(("easy", "easy"), Rules(hands=23, open_pile=False), "recall")
    logs = [match.hand.log for match in positions(record) if match.hand and match.hand.result]
    assert seen_before(record, 1, 0).earlier == ()
    assert [hand.log for hand in seen_before(record, 3, 1).earlier] == logs[:2]
    recalled = seen_before(record, 23, 0).earlier
    assert [hand.log for hand in recalled] == logs[2:22]
    assert all(hand.result and not hand.cards for hand in recalled)
    assert {one.card for hand in recalled for one in hand.log if one.kind == "stock"} == {None}


@pytest.mark.slow
def test_the_cards_still_to_come_change_no_grade():
    start = "pass, pass, stock, discard 7h"
    deck = deck_with("2c 3c 4c 7d 7h 7s Kd Qs 9h 5s", "Jc", "Ad")
    other = (*deck[:10], *deck[32:42], *deck[20:22], *deck[42:], *deck[10:20], *deck[22:32])
    first, second = (grades_of(0, finished(cards, start))[:2] for cards in (deck, other))
    assert first == second
    assert (first[1].index, first[1].grade) == (3, "mistake")


@pytest.mark.slow
@pytest.mark.parametrize("house", HOUSES)
def test_under_every_house_rule_the_points_are_the_scores_and_better_moves_are_legal(house):
    record = play_record(("easy", "random"), HOUSES[house], house, most_hands=1)
    review, match = review_hand(record, 1), replay(record)
    assert review.split.points == match.scores[0] - match.scores[1]
    before = list(positions(record))[1:]
    assert review.decisions
    for decision in review.decisions:
        position = before[decision.index]
        assert decision.seat == position.turn
        assert decision.move == str(record.hands[0].moves[decision.index])
        is_loss = decision.grade in ("small_loss", "mistake")
        assert is_loss == bool(decision.better) == bool(decision.reason) == (decision.cost > 0)
        if is_loss:
            assert position.play(parse_move(decision.better)) != before[decision.index + 1]
    assert HandReview.from_dict(json.loads(json.dumps(review.as_dict()))) == review


@pytest.mark.slow
def test_a_closed_pile_is_graded_as_if_remembered():
    record = finished(shuffled(5))
    assert review_hand(replace(record, rules=Rules(open_pile=False)), 1) == review_hand(record, 1)


def test_a_match_adds_up_to_its_score():
    record = play_record(("easy", "baseline"), Rules(), "sum", most_hands=2)
    summary = summarise(review_hand(record, n + 1) for n in range(len(record.hands)))
    total, scores = summary.total, replay(record).scores
    assert len(summary.hands) == len(record.hands) > 1
    assert total.points == scores[0] - scores[1]
    for part in "luck", "decisions", "unexplained":
        assert getattr(total, part) == sum(getattr(hand.split, part) for hand in summary.hands)


def test_the_opponents_good_draws_count_against_a_player_and_their_losses_for():
    split = Split.of(points=25, deal=3, draws=(10, 4), lost=(2, 7))
    assert (split.luck, split.decisions, split.unexplained) == (9, 5, 11)


@pytest.mark.parametrize(("dealer", "sign"), [(1, 1), (0, -1)])
def test_a_dealt_gin_is_put_down_to_luck_whichever_seat_holds_it(dealer, sign):
    record = finished(deck_with(ONE_FROM_GIN, "Kh"), "upcard, knock Ks")
    split = review_hand(with_hand(record, dealer=dealer), 1).split
    assert sign * split.points > sign * split.luck > 15
    assert split.decisions == 0


def test_over_all_the_cards_that_might_have_come_a_draw_is_neither_lucky_nor_unlucky():
    deck = deck_with(ONE_FROM_GIN, "9c")
    dealt, stock = deck[:21], deck[21:]
    worth = []
    for top in range(len(stock)):
        record = finished((*dealt, *stock[top:], *stock[:top]), "pass, pass, stock")
        worth.append(luck(plays(record)[:3], 1)[1][0])
    assert max(worth) > 5 > 0 > min(worth)
    assert mean(worth) == pytest.approx(0, abs=1)


def test_a_dealt_gin_is_luck_of_the_deal_and_a_drawn_one_luck_of_the_draw():
    def luck_of(deck, moves):
        return luck(plays(finished(deck, moves)), 1)

    deal, draws = luck_of(deck_with(ONE_FROM_GIN, "Kh"), "upcard, knock Ks")
    assert deal > 15
    assert draws == (0, 0)
    _, draws = luck_of(deck_with(ONE_FROM_GIN, "9c", "Kh"), "pass, pass, stock, knock Ks")
    assert draws[0] > 5
    assert draws[1] == 0


def test_an_interrupted_hand_is_skipped():
    record = finished(shuffled(1))
    record = replace(with_hand(record, moves=record.hands[0].moves[:5]), ended=Ending("resign", 0))
    assert review_hand(record, 1) == HandReview(1)
    assert summarise([review_hand(record, 1)]).hands == ()


@pytest.mark.parametrize("number", [0, 2])
def test_a_hand_that_is_not_there_is_refused(number):
    with pytest.raises(ValueError, match=f"no hand {number}"):
        review_hand(finished(shuffled(1)), number)


def test_the_summary_counts_mistakes_alone_and_a_hands_missed_knocks_once():
    decisions = (
        Decision(1, 0, 0, "pass", "good"),
        Decision(1, 3, 0, "discard 7h", "small_loss", "discard Kd", 2.5),
        Decision(1, 5, 1, "discard 2c", "mistake", "discard Qs", 30.0),
        Decision(1, 7, 0, "discard Kd", "mistake", "knock Kd", 6.0),
        Decision(1, 11, 0, "discard Qd", "mistake", "knock Qd", 9.0),
        Decision(1, 14, 0, "upcard", "mistake", "stock", 4.1),
    )
    player = summarise([HandReview(1, decisions, Split.of(0, 0, (0, 0), (16, 30)))]).players[0]
    assert (player.graded, player.good, player.small_losses, player.mistakes) == (5, 1, 1, 3)
    assert player.given_away == 13.1
    assert [decision.index for decision in player.costliest] == [11, 14, 3]


def test_importing_the_review_loads_neither_numba_nor_numpy_nor_django():
    check = "import sys, games.review; print({'numba', 'numpy', 'django'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
