"""All of one player's tables, and which of them wait for that player."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q

from games.models import Match, Seat
from games.protocol import Status

PAGE = 100

Mark = tuple[datetime, str]  # a place in the list: when a table was made, and its id

_IS_FULL = Exists(Seat.objects.filter(match=OuterRef("match"), number=1))
_IS_TO_DEAL = Q(match__status__in=(Match.Status.WAITING, Match.Status.BETWEEN_HANDS))
_WAITS = Q(match__status=Match.Status.PLAYING, match__turn=F("number")) | Q(
    _IS_TO_DEAL, _IS_FULL, ready=False
)


@dataclass(frozen=True, slots=True)
class MyTable:
    id: str
    status: Status
    seat: int
    my_turn: bool  # to move, or to say ready


def page_of(user_id: int, after: Mark | None = None) -> tuple[list[MyTable], Mark | None]:
    """Newest first, with where the next page begins."""
    seats = Seat.objects.filter(user=user_id).order_by("-match__created_at", "-match_id")
    if after:
        made, table_id = after
        is_tied = Q(match__created_at=made, match__id__lt=table_id)
        seats = seats.filter(Q(match__created_at__lt=made) | is_tied)
    columns = ("match__created_at", "match", "match__status", "number", "waits")
    rows = list(seats.annotate(waits=_WAITS).values_list(*columns)[: PAGE + 1])
    tables = [MyTable(row[1], row[2], row[3], my_turn=bool(row[4])) for row in rows[:PAGE]]
    return tables, rows[PAGE - 1][:2] if rows[PAGE:] else None


def next_waiting(user_id: int | None) -> str | None:
    """The one that falls due first. A league's match that nobody has begun calls nobody."""
    theirs = Seat.objects.filter(_WAITS, match=OuterRef("pk"), user=user_id or 0)
    is_begun = Exists(Seat.objects.filter(match=OuterRef("pk"), ready=True))
    tables = Match.objects.filter(Exists(theirs), finished_at=None)
    tables = tables.exclude(~is_begun, status=Match.Status.WAITING, event__all_at_once=True)
    return tables.order_by("due_at").values_list("pk", flat=True).first()
