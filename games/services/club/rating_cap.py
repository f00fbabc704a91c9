"""Only the first few rated matches of a day between the same two move their ratings.

It is settled at a match's first deal, so that its players know what they are playing for.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.models import Match, Seat
from games.services import locks
from games.services.tables.storing import match_begun
from games.services.tables.table import Table

MOST_A_DAY = 3
DAY = timedelta(hours=24)


def is_reached(user_ids: Sequence[int | None]) -> bool:
    """Whether a rated match that these two began now would move no rating."""
    if None in user_ids:
        return False
    theirs = _counted().filter(seats__user=user_ids[0]).filter(seats__user=user_ids[1])
    return theirs.count() >= MOST_A_DAY


def reached_with_hosts() -> dict[int, frozenset[int]]:
    """For each player, those with whom it is reached, where either waits at a rated table."""
    waiting = Match.objects.filter(finished_at=None, status=Match.Status.WAITING, rated=True)
    hosts = Seat.objects.filter(match__in=waiting, number=0).values("user")
    theirs = Exists(hosts.filter(user=OuterRef("user")))
    seats = Seat.objects.filter(theirs, match__in=_counted())
    pairs = seats.values_list("user", "match__seats__user").annotate(matches=Count("pk"))
    found = defaultdict(set)
    for host, other, _matches in pairs.filter(matches__gte=MOST_A_DAY):
        if other not in (host, None):
            found[host].add(other)
            found[other].add(host)
    return {user: frozenset(others) for user, others in found.items()}


@receiver(match_begun)
def settle(table: Table, **_signal: Any) -> None:
    if table.options.rated:
        locks.hold(locks.LEDGER)  # as they may begin several at once
        row = Match.objects.filter(pk=table.id)
        if is_reached(table.user_ids):
            row.update(rating_capped=True, revision=F("revision") + 1)
        else:
            row.update(rated_from=timezone.now())


def _counted() -> QuerySet[Match]:
    return Match.objects.filter(rated_from__gt=timezone.now() - DAY, rated=True, annulled=False)
