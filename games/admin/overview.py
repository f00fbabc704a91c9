"""The figures on the front page."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from games.accounts.models import User
from games.models import Event, Match, Presence
from games.services.events import listing
from games.services.history.archive import with_seats
from games.services.history.chat_reports import reports_for
from games.services.playing.presence import alive_since

from . import wording
from .filters import moment
from .status import status

DAYS = 14
MOST_TABLES = 30


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    matches: int


def overview(reader: User) -> dict[str, Any]:
    """Only what this reader's permissions open."""
    shown: dict[str, Any] = {}
    if _may_view(reader, "match"):
        days = matches_per_day()
        tables: list[Match | Event] = [*attended_events(), *attended_tables()]
        shown.update(
            days=days,
            busiest=max(1, *(day.matches for day in days)),
            tables=[(m, wording.versus(m), wording.score(m)) for m in tables[:MOST_TABLES]],
            has_more_tables=len(tables) > MOST_TABLES,
        )
    if _may_view(reader, "report"):
        shown["reports"] = reports_for(reader.pk).filter(reviewed_at=None).count()
    if _may_view(reader, "club"):
        shown.update(status=status(), may_change_club=reader.has_perm("games.change_club"))
    return shown


def _may_view(reader: User, model: str) -> bool:
    return any(reader.has_perm(f"games.{verb}_{model}") for verb in ("view", "change"))


def matches_per_day() -> list[Day]:
    """By the day on which each was made, like the list's filter. Today comes first."""
    dates = [timezone.localdate() - timedelta(days=ago) for ago in range(DAYS)]
    lately = Match.objects.filter(created_at__gte=moment(dates[-1], time.min), is_one_hand=False)
    begun = lately.exclude(status=Match.Status.WAITING)
    # Between bounds, as the database may not know the reader's time zone by its name.
    spans = {str(day): (moment(day, time.min), moment(day, time.max)) for day in dates}
    counts = begun.aggregate(
        **{day: Count("pk", filter=Q(created_at__range=span)) for day, span in spans.items()}
    )
    return [Day(day, counts[str(day)]) for day in dates]


def attended_events() -> list[Event]:
    return list(listing.with_entrants(listing.attended()).order_by("-created_at")[:MOST_TABLES])


def attended_tables() -> list[Match]:
    present = Presence.objects.filter(seat__isnull=False, server__seen_at__gte=alive_since())
    tables = Match.objects.filter(pk__in=present.values("match_id"), finished_at=None, event=None)
    return list(with_seats(tables).order_by("-changed_at")[: MOST_TABLES + 1])
