"""Why a match was lost: a grade for each decision, and the score split into luck and decisions.

Importing this needs neither numpy nor numba. `review_hand` loads them when it is first called.
"""

from games.engine import Record

from .longer_game import HandOfGame
from .report import Decision, HandReview, Reason, Split, Summary
from .summary import summarise

__all__ = [
    "Decision",
    "HandOfGame",
    "HandReview",
    "Reason",
    "Split",
    "Summary",
    "review_hand",
    "summarise",
]


def review_hand(record: Record, number: int) -> HandReview:
    """The review of one hand, counted from 1. The same record always gives the same review."""
    from .hands import review

    return review(record, number)
