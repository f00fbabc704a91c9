"""Who is connected to which table. Each server reports its own sockets and reads everyone's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.utils import timezone

from games import protocol
from games.models import Match, Presence, Seat, Server
from games.services.tables.timing import OFFER_OUTLIVES_MAKER

PRESUMED_DEAD = timedelta(seconds=10)
_SUMMARIES = """
    SELECT games_match.id, revision, chat_lines, status,
        SUM(CASE WHEN seat = 0 THEN sockets ELSE 0 END),
        SUM(CASE WHEN seat = 1 THEN sockets ELSE 0 END),
        SUM(CASE WHEN seat IS NULL THEN sockets ELSE 0 END)
    FROM games_presence JOIN games_match ON games_match.id = match_id
    WHERE match_id IN (SELECT match_id FROM games_presence WHERE server_id = %s)
    GROUP BY games_match.id
"""

SocketCounts = Counter[int | None]  # sockets by seat; None for spectators


def alive_since() -> datetime:
    return timezone.now() - PRESUMED_DEAD


@transaction.atomic
def heartbeat(server_id: str) -> bool:
    """Say that this server lives. False if the site had no word of it, nor of its sockets."""
    now = timezone.now()
    known = Server.objects.filter(pk=server_id).update(seen_at=now)
    if not known:
        Server.objects.create(pk=server_id, seen_at=now)
    Server.objects.filter(seen_at__lt=now - PRESUMED_DEAD).delete()
    return bool(known)


@transaction.atomic
def report(server_id: str, rooms: Mapping[str, SocketCounts]) -> None:
    """Replace this server's counts for these tables."""
    Presence.objects.filter(server_id=server_id, match_id__in=rooms).delete()
    Presence.objects.bulk_create(
        Presence(server_id=server_id, match_id=table_id, seat=seat, sockets=sockets)
        for table_id, counts in rooms.items()
        for seat, sockets in counts.items()
    )
    # Whoever offered a rematch there may have left. Skipping a locked row keeps the lock order.
    offers = Seat.objects.filter(match__in=rooms, wants_rematch=True).values("match")
    unanswered = Match.objects.filter(pk__in=offers, rematch="")
    if ids := list(unanswered.select_for_update(skip_locked=True).values_list("pk", flat=True)):
        Match.objects.filter(pk__in=ids).update(due_at=timezone.now() + OFFER_OUTLIVES_MAKER)


def is_connected(table_id: str, seat: int) -> bool:
    there = Presence.objects.filter(match=table_id, seat=seat)
    return there.filter(server__seen_at__gte=alive_since()).exists()


@dataclass(frozen=True, slots=True)
class TableSummary:
    """Enough of a table to tell whether a socket is behind."""

    revision: int
    chat_lines: int
    is_over: bool
    presence: protocol.Presence


def summaries(server_id: str) -> dict[str, TableSummary]:
    """Each table where this server has a socket, in one query."""
    with connection.cursor() as cursor:
        cursor.execute(_SUMMARIES, [server_id])
        rows = cursor.fetchall()
    return {
        table_id: TableSummary(
            revision,
            lines,
            status == "finished",
            protocol.Presence((first > 0, second > 0), watchers),
        )
        for table_id, revision, lines, status, first, second, watchers in rows
    }
