"""Random hands played in step with OpenSpiel's independent gin_rummy."""

import random
from collections import Counter

import pyspiel
import pytest

from games.engine import Match, Rules
from games.engine.cards import RANKS
from tests.support.hands import shuffled, some_move

# OpenSpiel's own rules. Its other differences are allowed for where they arise.
RULES = Rules(last_chance=True, return_upcard=True)
GAME = pyspiel.load_game("gin_rummy")
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
ACTIONS = {"upcard": 52, "stock": 53, "pass": 54, "knock": 55}


def action(card):
    return "scdh".index(card[1]) * 13 + RANKS.index(card[0])


def meld_actions(meld):
    """OpenSpiel knows melds of at most five cards."""
    if len(meld) > 5:
        return meld_actions(meld[:3]) + meld_actions(meld[3:])
    return [56 + UTILS.meld_to_int(sorted(map(action, meld)))]


def show_down(state, result):
    """Lay the engine's melds and lay-offs, which OpenSpiel checks and then scores by itself."""
    attack, defence = result.hands[result.knocker], result.hands[1 - result.knocker]
    steps = [step for meld in attack.melds for step in meld_actions(meld)] + [54]
    if attack.deadwood:
        steps += [action(layoff.card) for layoff in defence.layoffs] + [54]
    steps += [step for meld in defence.melds for step in meld_actions(meld)] + [54]
    for step in steps:
        state.apply_action_with_legality_check(step)


def play_in_step(rng):
    """The hand's outcome if the two scored it alike, or None where their rules part."""
    deck = shuffled(rng, crowded=rng.random() < 0.5)
    match, state = Match(RULES, dealer=1).deal(deck), GAME.new_initial_state()
    apply = state.apply_action_with_legality_check
    for card in deck[:21]:
        apply(action(card))
    while match.turn is not None:
        hand = match.hand
        ours = {
            action(move.card) if move.kind == "discard" else ACTIONS[move.kind]
            for move in hand.legal_moves()
        }
        if hand.phase == "last_chance":
            ours = {55 if step == 52 else step for step in ours}  # it takes and knocks in one
        if hand.phase != "go_out":
            theirs = set(state.legal_actions())
            if 55 in ours - theirs:
                held = hand.held[hand.turn].plus(hand.drawn or hand.pile[-1])
                assert any(
                    UTILS.min_deadwood([action(c) for c in held.minus(out)]) <= 10 for out in held
                )
                return None  # its deadwood for 11 crowded cards is sometimes too high
            assert (state.current_player(), theirs) == (hand.turn, ours)
        move = some_move(hand, rng)
        if move.kind == "discard" and hand.log[-1].card == move.card:
            continue  # it ends a hand in which an upcard goes back twice
        match = match.play(move)
        if move.kind == "knock":
            for step in [55, action(move.card)][hand.phase == "go_out" :]:
                apply(step)
        elif move.kind == "discard":
            apply(action(move.card))
        else:
            apply(55 if match.hand.phase == "go_out" else ACTIONS[move.kind])
        if move.kind == "stock":
            apply(action(hand.stock[0]))
    result = match.hand.result
    if result.knocker is not None:
        onto = Counter(layoff.meld for layoff in result.hands[1 - result.knocker].layoffs)
        is_tie = result.hands[0].deadwood == result.hands[1].deadwood
        if max(onto.values(), default=0) > 2 or is_tie:
            return None  # it refuses a third chained lay-off, and scores no tie
        show_down(state, result)
    elif match.hand.pile_draws == 50 and "upcard" in [first.kind for first in match.hand.log[:2]]:
        return None  # it does not count the first upcard among the 50 draws from the pile
    assert state.is_terminal()
    assert state.returns()[0] == match.scores[0] - match.scores[1]
    return result.outcome


@pytest.mark.slow
def test_random_hands_agree_move_by_move_and_in_score():
    rng = random.Random(1)
    outcomes = Counter(play_in_step(rng) for _ in range(500))
    assert set(outcomes) >= {"knock", "gin", "undercut", "void"}
    assert outcomes[None] < 50
