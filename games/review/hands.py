"""One hand of a record, reviewed."""

from games.engine import Record

from .grading import grade
from .luck import luck
from .positions import positions_of, remembered, situations_of
from .report import HandReview, Split
from .summary import points_lost

MOVES_AT_FULL_EFFORT = 240  # for each 100 points of the target; a longer match gets smaller samples
HANDS_TO_100 = 7
HOLLYWOOD_LENGTH = 1.5  # in matches to the same target


def review(record: Record, number: int) -> HandReview:
    if not 1 <= number <= len(record.hands):
        raise ValueError(f"The record has no hand {number}.")
    *before, end = positions_of(remembered(record), number)
    assert end.hand is not None
    result = end.hand.result
    if result is None:
        return HandReview(number)
    hand = record.hands[number - 1]
    plays, effort = list(zip(before, hand.moves, strict=True)), _effort(record)
    decisions = []
    for index, seen in enumerate(situations_of(record, number)):
        if index in hand.by_clock:
            continue
        if decision := grade(seen, hand.moves[index], index, effort):
            decisions.append(decision)
    points = -result.points if result.winner else result.points
    split = Split.of(points, *luck(plays, effort), points_lost(decisions))
    return HandReview(number, tuple(decisions), split)


def _effort(record: Record) -> float:
    rules = record.rules
    length = rules.hands / HANDS_TO_100 if rules.hands else rules.target / 100
    allowed = MOVES_AT_FULL_EFFORT * max(1, length * (HOLLYWOOD_LENGTH if rules.hollywood else 1))
    return min(1, allowed / sum(len(hand.moves) for hand in record.hands))
