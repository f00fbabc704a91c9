"""Who is connected to which table. Each server reports its own sockets and reads everyone's."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import protocol
from games.models import Presence, Server

PRESUMED_DEAD = timedelta(seconds=10)

Census = Counter[int | None]  # sockets by seat; None for spectators


def alive_since() -> datetime:
    return timezone.now() - PRESUMED_DEAD


@transaction.atomic
def beat(server_id: str) -> bool:
    """Say that this server lives. False if the site had no word of it, nor of its sockets."""
    now = timezone.now()
    known = Server.objects.filter(pk=server_id).update(seen_at=now)
    if not known:
        Server.objects.create(pk=server_id, seen_at=now)
    Server.objects.filter(seen_at__lt=now - PRESUMED_DEAD).delete()
    return bool(known)


@transaction.atomic
def report(server_id: str, rooms: Mapping[str, Census]) -> None:
    """Replace this server's counts for these tables."""
    Presence.objects.filter(server_id=server_id, match_id__in=rooms).delete()
    Presence.objects.bulk_create(
        Presence(server_id=server_id, match_id=table_id, seat=seat, sockets=sockets)
        for table_id, census in rooms.items()
        for seat, sockets in census.items()
    )


@dataclass(frozen=True, slots=True)
class Glance:
    """Enough of a table to tell whether a socket is behind."""

    revision: int
    chat_lines: int
    is_over: bool
    company: protocol.Presence


def survey(server_id: str) -> dict[str, Glance]:
    """Each table where this server has a socket, in one query."""
    tables: dict[str, tuple[int, int, bool]] = {}
    counts: dict[str, Census] = defaultdict(Counter)
    mine = Presence.objects.filter(server_id=server_id).values("match_id")
    rows = Presence.objects.filter(match_id__in=mine).values_list(
        "match_id", "match__revision", "match__chat_lines", "match__status", "seat", "sockets"
    )
    for table_id, revision, chat_lines, status, seat, sockets in rows:
        tables[table_id] = (revision, chat_lines, status == "finished")
        counts[table_id][seat] += sockets
    return {
        table_id: Glance(*tables[table_id], protocol.Presence((0 in seen, 1 in seen), seen[None]))
        for table_id, seen in counts.items()
    }
