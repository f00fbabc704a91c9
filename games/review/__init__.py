"""Why a match was lost: a grade for each decision, and the score split into luck and decisions.

Importing this needs neither numpy nor numba. The functions here load them when first called.
"""

from random import Random

from games.bots import Situation
from games.engine import Move, Record

from .lessons import Lesson, lesson_of
from .positions import seen_before
from .puzzles import Puzzle, Solution
from .report import Answer, Decision, HandReview, Option, Reason, Split, Summary, Theme
from .site_records import HandOfGame, SiteRecord
from .summary import summarise

__all__ = [
    "Answer",
    "Decision",
    "HandOfGame",
    "HandReview",
    "Lesson",
    "Option",
    "Puzzle",
    "Reason",
    "SiteRecord",
    "Solution",
    "Split",
    "Summary",
    "Theme",
    "advise",
    "find_puzzle",
    "lesson_of",
    "review_hand",
    "seen_before",
    "solve_position",
    "summarise",
]


def review_hand(record: Record, number: int) -> HandReview:
    """The review of one hand, counted from 1. The same record always gives the same review."""
    from .hands import review

    return review(record, number)


def advise(seen: Situation, rng: Random) -> tuple[Move, Reason]:
    """The move that `hard` would make, and why."""
    from . import advice

    return advice.advise(seen, rng)


def solve_position(record: Record, number: int, index: int) -> Solution | None:
    """The mistake at `index` as a puzzle. None if no answer is clearly best."""
    from .solving import solve

    return solve(seen_before(record, number, index), record.hands[number - 1].moves[index])


def find_puzzle(theme: Theme, seed: str) -> Puzzle | None:
    """From a few hands between bots, so it soon returns. After None, try another seed."""
    from .solving import find

    return find(theme, seed)
