"""Where a rating chart's line and rules go, on a canvas of 100 by 100."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from games.services.club.profiles import RatingPoint

STEPS = (10, 25, 50, 100, 250, 500, 1000)
MOST_BANDS = 4


@dataclass(frozen=True)
class Chart:
    line: str  # an SVG `points`
    levels: list[int]  # evenly spaced, from the top
    first: int
    last: int
    since: datetime
    until: datetime


def chart_of(points: list[RatingPoint]) -> Chart | None:
    """One step a match, from the rating before the first."""
    if not points:
        return None
    ratings = [points[0].rating - points[0].change, *(point.rating for point in points)]
    low, high = min(ratings) - 1, max(ratings) + 1
    step = next(
        (each for each in STEPS if ceil(high / each) - low // each <= MOST_BANDS), STEPS[-1]
    )
    bottom, top = low // step * step, ceil(high / step) * step
    line = " ".join(
        f"{100 * place / len(points):.2f},{100 * (top - rating) / (top - bottom):.2f}"
        for place, rating in enumerate(ratings)
    )
    levels = list(range(top, bottom - 1, -step))
    return Chart(line, levels, ratings[0], ratings[-1], points[0].at, points[-1].at)
