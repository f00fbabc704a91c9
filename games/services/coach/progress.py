"""What a player's decisions have cost them lately. It is read from their matches' reviews."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from math import ceil

from games.models import Review, Seat
from games.review import Decision, HandReview
from games.review.lessons import LEAKS, Leak
from games.review.puzzles import THEMES
from games.review.report import EDITION, Theme
from games.review.summary import losses

MOST_HANDS = 100
FEWEST_HANDS = 10
MOST_PERIODS = 10
LEAST_PERIOD = 5  # hands
FEWEST_LEAKS = 3  # of one kind, before it is called a habit


@dataclass(frozen=True, slots=True)
class Period:
    until: datetime
    hands: int
    lost: dict[Theme, float]  # points a hand


@dataclass(frozen=True, slots=True)
class Progress:
    hands: int
    overall: Period | None = None  # None while there are too few hands to tell
    periods: tuple[Period, ...] = ()  # oldest first
    leak: Leak | None = None
    leaked: int = 0  # how many times


Played = tuple[datetime, list[Decision]]


def progress_of(user_id: int) -> Progress:
    hands = list(islice(_latest_hands(user_id), MOST_HANDS))
    if len(hands) < FEWEST_HANDS:
        return Progress(len(hands))
    count = min(MOST_PERIODS, len(hands) // LEAST_PERIOD)
    edges = [ceil(len(hands) * step / count) for step in range(count + 1)]
    periods = [_period(hands[edges[step] : edges[step + 1]]) for step in reversed(range(count))]
    reasons = (loss.reason for _at, lost in hands for loss in lost if loss.reason)
    leaks = Counter(LEAKS[reason.code] for reason in reasons if reason.code in LEAKS)
    leak, times = leaks.most_common(1)[0] if leaks else (None, 0)
    habit = leak if times >= FEWEST_LEAKS else None
    return Progress(len(hands), _period(hands), tuple(periods), habit, times)


def _period(hands: list[Played]) -> Period:
    lost = [loss for _at, of_hand in hands for loss in of_hand]
    costs = {theme: sum(loss.cost for loss in lost if loss.kind == theme) for theme in THEMES}
    return Period(hands[0][0], len(hands), {key: cost / len(hands) for key, cost in costs.items()})


def _latest_hands(user_id: int) -> Iterator[Played]:
    seats = Seat.objects.filter(user=user_id, match__review__isnull=False)
    latest = seats.order_by("-match__changed_at").values_list(
        "match", "number", "match__changed_at"
    )
    places = list(latest[:MOST_HANDS])
    for first in range(0, len(places), 10):  # A review is large, so few are read at once.
        batch = places[first : first + 10]
        rows = Review.objects.filter(pk__in=[table_id for table_id, _seat, _at in batch])
        reviewed = dict(rows.values_list("pk", "hands"))
        for table_id, seat, at in batch:
            for stored in reversed(reviewed.get(table_id, [])):
                if stored["split"] and stored.get("edition") == EDITION:
                    lost = [one for one in stored["decisions"] if one["better"]]
                    hand = HandReview.from_dict(stored | {"decisions": lost})
                    yield at, losses(hand.decisions, seat)
