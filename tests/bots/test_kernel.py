"""The kernel is a second copy of the scoring, so it is held to the engine."""

import random
from collections import Counter
from statistics import fmean

import numpy as np
import pytest

from games.bots import chances, kernel, situation
from games.bots.kernel.melding import arrange
from games.bots.kernel.showdown import knock_melds
from games.bots.seeing import knowledge
from games.engine import DECK, PRESETS, Cards, Move, Rules, deadwood, parse_move
from games.engine.melds import unmelded
from games.engine.showdown import knock_arrangements
from tests.bots.positions import hand_between, true_world
from tests.support.hands import random_hand


def crowded_cards(rng, count):
    """Cards of a few neighbouring ranks, where sets and runs overlap."""
    width = rng.choice((3, 4, 5, 6, 13))
    low = rng.randrange(14 - width)
    return Cards.of(rng.sample([c for i, c in enumerate(DECK) if 0 <= i % 13 - low < width], count))


def play_in_truth(match, moves, name="sharp"):
    hand, stock = true_world(match)
    worlds = kernel.Worlds(name, np.array([hand]), np.array([stock]))
    return kernel.play_out(situation(match, match.turn), worlds, moves)[:, 0].tolist()


def points_for(seat, match):
    return match.scores[seat] - match.scores[1 - seat]


@pytest.mark.slow
def test_deadwood_is_the_engines():
    rng = random.Random(1)
    for _ in range(10_000):
        cards = crowded_cards(rng, rng.choice((10, 11)))
        least, loose = arrange(int(cards))
        assert least == deadwood(cards) == Cards(loose).value
        assert not deadwood(cards ^ loose)


@pytest.mark.slow
def test_ties_between_arrangements_are_broken_as_the_engine_breaks_them():
    rng, ties = random.Random(2), 0
    for _ in range(4000):
        cards = crowded_cards(rng, 10)
        pile = Cards.of(card for card in rng.sample(DECK, rng.randrange(30)) if card not in cards)
        best, *others = knock_arrangements(cards, pile, limit=100)
        runs = sum(meld for meld in best if meld & meld >> 1)
        assert knock_melds(int(cards), int(pile)) == (sum(best) - runs, runs)
        ties += any(unmelded(cards, o).value == unmelded(cards, best).value for o in others)
    assert ties > 100


@pytest.mark.slow
def test_every_way_of_going_out_scores_as_in_the_engine():
    rng, outcomes, layoffs = random.Random(3), Counter(), 0
    tables = [*PRESETS.values(), Rules(gin_bonus=20, undercut_bonus=10, big_gin_bonus=0)]
    for _ in range(400):
        for match in random_hand(rng, rng.choice(tables)):
            if match.turn is None or match.hand.drawn is None:
                continue
            hand = situation(match, match.turn).hand
            texts = [way.move for ways in hand.knocks.values() for way in ways]
            texts += [text for text in hand.legal if not text.startswith("discard")]
            if moves := list(map(parse_move, texts)):
                ends = [match.play(move) for move in moves]
                assert play_in_truth(match, moves) == [points_for(match.turn, end) for end in ends]
                outcomes.update(end.hand.result.outcome for end in ends)
                layoffs += sum(len(side.layoffs) for end in ends for side in end.hand.result.hands)
    assert min(outcomes[name] for name in ("knock", "undercut", "gin", "big_gin")) > 0
    assert layoffs > 200


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_a_playout_ends_as_the_same_policy_does_in_the_engine(preset):
    rng = random.Random(4)
    for _ in range(60):
        start = match = next(random_hand(rng, PRESETS[preset]))
        moves = []
        while match.turn is not None:
            moves.append(next(iter(kernel.preferences(situation(match, match.turn), "sharp"))))
            match = match.play(moves[-1])
        assert play_in_truth(start, moves[:1]) == [points_for(start.turn, match)]


@pytest.mark.parametrize("open_pile", [True, False])
def test_worlds_place_each_unseen_card_once_and_keep_the_pick_ups(open_pile):
    rng, pick_ups = random.Random(5), 0
    for _ in range(4):
        *matches, _ = hand_between(("medium", "random"), Rules(open_pile=open_pile), rng)
        for match in matches:
            seen = situation(match, match.turn)
            known = knowledge(seen)
            assert not known.taken & ~match.hand.held[1 - match.turn]
            worlds = kernel.sample(seen, rng.choice(kernel.MODELS), 5, seed=1)
            for hand, stock in zip(worlds.hands.tolist(), worlds.stocks.tolist(), strict=True):
                placed = hand + sum(stock)
                assert (hand.bit_count(), placed.bit_count()) == (10, 10 + seen.hand.stock)
                assert hand & known.taken == known.taken
                assert not placed & (known.held | known.pile)
            pick_ups += known.taken.bit_count()
    assert pick_ups


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "name"), [("baseline", "eager"), ("medium", "patient")])
def test_sampled_hands_have_improved_as_real_ones_have(bot, name):
    rng, real, sampled = random.Random(6), [], []
    for _ in range(70):
        for match in hand_between(("patient", bot), Rules(), rng):
            if match.turn == 0 and match.hand.drawn and len(match.hand.stock) in (20, 21):
                real.append(deadwood(match.hand.held[1]))
                hands = kernel.sample(situation(match, 0), name, 64, seed=len(real)).hands
                sampled.append(fmean(map(deadwood, hands.tolist())))
    assert fmean(sampled) == pytest.approx(fmean(real), abs=4)  # a fresh deal has about 57
    assert np.corrcoef(real, sampled)[0, 1] > 0.25


def test_an_illegal_move_and_an_unknown_model_are_refused():
    match = next(random_hand(random.Random(7), Rules()))
    with pytest.raises(ValueError, match="stock is not a legal move"):
        play_in_truth(match, [Move("stock")])
    with pytest.raises(ValueError, match="no model called 'sly'"):
        kernel.sample(situation(match, match.turn), "sly", 1, 0)


@pytest.mark.parametrize("needs", [1, 40, 100, 1000])
def test_the_chance_of_the_match_grows_with_the_points_from_lost_to_won(needs):
    won = chances.after_hand(needs, needs, np.arange(-needs, needs + 1))
    assert won[[0, needs, -1]] == pytest.approx([0, 0.5, 1])
    assert np.diff(won).min() > -1e-12
