"""What a hand's points are worth under each way of scoring."""

from random import Random

import numpy as np
import pytest

from games.bots import situation
from games.bots.chances import match_chances
from games.engine import DECK, PRESETS, Line, Match, Rules

POINTS = np.arange(-150, 151)


def chances(rules, *hands, seat=0, points=POINTS):
    match = Match(rules, dealer=0)
    for winner, won in hands:
        match = match.with_line(Line("knock", winner, won))
    return match_chances(situation(match.deal(DECK), seat), np.array(points))


def test_in_the_last_hand_only_the_lead_counts():
    behind = chances(Rules(hands=2, target=5), (1, 20), points=[-9, 0, 19, 20, 21, 400])
    assert behind.tolist() == [0, 0, 0, 0.5, 1, 1]


def test_a_lead_is_safer_the_fewer_hands_are_left():
    safety = [chances(Rules(hands=hands), (0, 30), points=[0])[0] for hands in (3, 6, 50)]
    assert 1 > safety[0] > safety[1] > safety[2] > 0.5


def test_closing_hollywoods_last_game_from_far_behind_loses_the_match():
    hands = (1, 100), (1, 100), (0, 90)
    almost, closed = chances(PRESETS["hollywood"], *hands, points=[9, 10])
    assert almost > closed == 0


@pytest.mark.parametrize("rules", [Rules(hands=9), PRESETS["hollywood"], Rules(hollywood=True)])
def test_the_two_seats_chances_add_up_and_points_help(rules):
    for seed in range(5):
        rng = Random(seed)
        hands = [(rng.randrange(2), rng.randint(1, 24)) for _ in range(seed)]
        ours, theirs = (chances(rules, *hands, seat=seat) for seat in (0, 1))
        assert ours + theirs[::-1] == pytest.approx(1)
        assert np.all(np.diff(ours[140:161]) > 0)
