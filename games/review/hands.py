"""One hand of a record, reviewed."""

from dataclasses import replace
from itertools import islice

from games.bots import situation
from games.engine import Match, Record, positions

from .grading import grade
from .longer_game import HandOfGame
from .luck import luck
from .report import HandReview, Split
from .summary import points_lost

MOVES_AT_FULL_EFFORT = 240  # for each 100 points of the target; a longer match gets smaller samples
HANDS_TO_100 = 7
HOLLYWOOD_LENGTH = 1.5  # in matches to the same target


def review(record: Record, number: int) -> HandReview:
    if not 1 <= number <= len(record.hands):
        raise ValueError(f"The record has no hand {number}.")
    *before, end = _positions(record, number)
    assert end.hand is not None
    result = end.hand.result
    if result is None:
        return HandReview(number)
    hand = record.hands[number - 1]
    plays, effort = list(zip(before, hand.moves, strict=True)), _effort(record)
    decisions = []
    for index, (match, move) in enumerate(plays):
        assert match.turn is not None
        if index in hand.by_clock:
            continue
        seen = situation(match, match.turn)
        if isinstance(record, HandOfGame):
            seen = record.in_its_game(seen)
        if decision := grade(seen, move, index, effort):
            decisions.append(decision)
    points = -result.points if result.winner else result.points
    split = Split.of(points, *luck(plays, effort), points_lost(decisions))
    return HandReview(number, tuple(decisions), split)


def _positions(record: Record, number: int) -> list[Match]:
    """The match after this hand's deal and after each of its moves."""
    # Every card of a closed pile was once face up, so a player could know it.
    remembered = replace(record, rules=replace(record.rules, open_pile=True))
    start = 1 + sum(1 + len(hand.moves) for hand in record.hands[: number - 1])
    stop = start + 1 + len(record.hands[number - 1].moves)
    return list(islice(positions(remembered), start, stop))


def _effort(record: Record) -> float:
    rules = record.rules
    length = rules.hands / HANDS_TO_100 if rules.hands else rules.target / 100
    allowed = MOVES_AT_FULL_EFFORT * max(1, length * (HOLLYWOOD_LENGTH if rules.hollywood else 1))
    return min(1, allowed / sum(len(hand.moves) for hand in record.hands))
