"""The chance of winning a match from any score, between equal players."""

from functools import cache, lru_cache
from math import sqrt, tanh

import numpy as np
from numpy.typing import NDArray

from games.engine import RANGES, Line, Match

from .seeing import Situation

Chances = NDArray[np.float64]

_MOST_NEEDED = RANGES["target"][1]
_MOST_HANDS = 60  # that one player has to win
_USUAL_HAND = 30  # points
# By reach, how many entries a player's next wins will still miss in Hollywood's later games.
_ENTRIES_MISSED = (3, 1, 0, 0)


def match_chances(
    seen: Situation, points: NDArray[np.int64], most_needed: int = _MOST_NEEDED
) -> Chances:
    """The seat's chance of winning the match once this hand has given, or cost, these points.

    A draw counts a half. In a race to a target, nobody is taken to need more than `most_needed`.
    """
    if seen.rules.hands:
        lead = seen.scores[seen.seat] - seen.scores[1 - seen.seat]
        by_lead = _chances_by_lead(seen.hands_left)
        return by_lead[np.clip(len(by_lead) // 2 + lead + points, 0, len(by_lead) - 1)]
    if seen.games:
        match = Match(seen.rules, 0, None, seen.sheet, seen.scores, None, seen.games, seen.reach)
        values, places = np.unique(points, return_inverse=True)
        each = np.array([_after_hollywood_hand(match, seen.seat, one) for one in values.tolist()])
        return each[places].reshape(points.shape)
    needs, their_needs = (min(one, most_needed) for one in seen.needs)
    return after_hand(needs, their_needs, points)


@cache
def _one_hand() -> Chances:
    """The chance of each number of points, for whoever wins a hand."""
    points = np.arange(100)
    knocks = np.where(points > 0, np.exp(-points / 14), 0)
    gins = np.where(points > 25, np.exp(-points / 11), 0)  # and undercuts
    one_hand: Chances = 0.35 * knocks / knocks.sum() + 0.65 * gins / gins.sum()
    return one_hand


@cache
def _hands_needed() -> Chances:
    """By points needed, the chance that it takes each number of won hands to score them."""
    scored = np.eye(1, _MOST_NEEDED)[0]
    short = []  # the chance of still being short, after each number of hands
    for _ in range(_MOST_HANDS):
        short.append(np.concatenate(([0], scored.cumsum())))
        scored = np.convolve(scored, _one_hand())[:_MOST_NEEDED]
    return -np.diff(np.array(short).T, prepend=1, append=0)


@cache
def _races() -> Chances:
    """The chance of winning so many hands before the opponent wins so many."""
    races = np.zeros((_MOST_HANDS + 1, _MOST_HANDS + 1))
    races[0] = 1
    for ours in range(1, _MOST_HANDS + 1):
        for theirs in range(1, _MOST_HANDS + 1):
            races[ours, theirs] = (races[ours - 1, theirs] + races[ours, theirs - 1]) / 2
    return races


@cache
def chances_against(their_needs: int) -> Chances:
    """By the points that a player needs, their chance against someone who needs so many."""
    hands = _hands_needed()
    # Unlike `@`, einsum starts no threads.
    chances: Chances = np.einsum(
        "nh,h->n", hands, np.einsum("ht,t->h", _races(), hands[their_needs])
    )
    return chances


def after_hand(needs: int, their_needs: int, points: NDArray[np.int64]) -> Chances:
    """The chance of winning the match once a hand has given, or cost, these points."""
    if_won = chances_against(their_needs)[np.clip(needs - points, 0, needs)]
    if_lost = 1 - chances_against(needs)[np.clip(their_needs + points, 0, their_needs)]
    return np.where(points >= 0, if_won, if_lost)


@cache
def _swing(hands: int) -> Chances:
    """The chance of each change in a lead over so many hands. No change is in the middle."""
    if not hands:
        return np.ones(1)
    return np.convolve(_swing(hands - 1), np.concatenate((_one_hand()[:0:-1], _one_hand())) / 2)


@cache
def _chances_by_lead(hands_left: int) -> Chances:
    """From a hopeless deficit up to a safe lead. Level scores are in the middle."""
    swing = np.pad(_swing(hands_left), 1)
    by_lead: Chances = swing.cumsum() - swing / 2
    return by_lead


@lru_cache(maxsize=4096)  # every search of one hand asks the same
def _after_hollywood_hand(match: Match, seat: int, points: int) -> float:
    if points:
        match = match.with_line(Line("knock", seat if points > 0 else 1 - seat, abs(points)))
    if match.is_over:
        return float(match.winner == seat)
    lead, spread = _hollywood_forecast(match)
    return 0.5 + 0.5 * tanh(0.85 * (-lead if seat else lead) / spread)  # close to the normal curve


def _hollywood_forecast(match: Match) -> tuple[float, float]:
    """Seat 0's expected lead in the final totals, and roughly its standard deviation."""
    rules = match.rules
    entry = _USUAL_HAND + rules.box_bonus
    closed = sum(game.winner is not None for game in match.games)
    missed = [_ENTRIES_MISSED[max(reach, closed)] for reach in match.reach]
    lead, spread = float(entry * (missed[1] - missed[0])), 0.0
    for game in match.games:
        if game.final:
            lead += game.final[0] - game.final[1]
            continue
        needs = [rules.target - score for score in game.scores]
        won = [sum(match.sheet[i].winner == seat for i in game.entries) for seat in (0, 1)]
        shutouts = [0 if won[1 - seat] else _chance_of_a_clean_run(needs[seat]) for seat in (0, 1)]
        chance = float(chances_against(needs[1])[needs[0]])
        lead += game.scores[0] - game.scores[1] + rules.box_bonus * (won[0] - won[1])
        lead += rules.game_bonus * (2 * chance - 1)
        lead += rules.shutout_bonus * (shutouts[0] - shutouts[1])
        # The open games share their hands, so their doubts add up rather than cancel.
        spread += rules.game_bonus * 2 * sqrt(max(chance * (1 - chance), 0))
        spread += entry * sqrt(1 + 2 * min(needs) / _USUAL_HAND)
    return lead, spread


@cache
def _chance_of_a_clean_run(needs: int) -> float:
    """Of scoring so many points before the opponent wins a hand."""
    return float((_hands_needed()[needs] * 0.5 ** np.arange(_MOST_HANDS + 1)).sum())
