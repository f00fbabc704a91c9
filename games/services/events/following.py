"""How the tables of a tournament's round stand, for its pages. It reads no card."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from games.engine import Pair
from games.models import Event, Hand, Presence, Seat
from games.services.playing.presence import alive_since


@dataclass(frozen=True, slots=True)
class TableInPlay:
    """A move changes nothing here, so it can serve as a fingerprint."""

    is_dealt: bool
    scores: Pair
    hands_played: int
    ready: tuple[bool, bool]  # for the first deal
    connected: tuple[bool, bool]
    laid_at: datetime
    walkover_at: datetime | None  # until the first deal


def version_of(event_id: str) -> int | None:
    return Event.objects.filter(pk=event_id).values_list("version", flat=True).first()


def tables_in_play(event_id: str) -> dict[str, TableInPlay]:
    theirs = {"match__event": event_id, "match__finished_at": None}
    present = Presence.objects.filter(**theirs, server__seen_at__gte=alive_since())
    connected = set(present.filter(seat__isnull=False).values_list("match", "seat"))
    played = Hand.objects.filter(**theirs).exclude(outcome="").values_list("match")
    hands = dict(played.annotate(Count("pk")))
    columns = ("match", "score", "ready", "match__status", "match__created_at", "match__due_at")
    seats = list(Seat.objects.filter(**theirs).order_by("match", "number").values_list(*columns))
    tables = {}
    for first, second in zip(seats[::2], seats[1::2], strict=True):
        table_id, _score, _ready, status, laid_at, due_at = first
        is_dealt = status != "waiting"
        tables[table_id] = TableInPlay(
            is_dealt=is_dealt,
            scores=(first[1], second[1]),
            hands_played=hands.get(table_id, 0),
            ready=(is_dealt or first[2], is_dealt or second[2]),
            connected=((table_id, 0) in connected, (table_id, 1) in connected),
            laid_at=laid_at,
            walkover_at=None if is_dealt else due_at,
        )
    return tables
