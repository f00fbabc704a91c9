"""Time in which no server ran, or none could reach the database, is charged to nobody.

Servers keep one row, the pulse, fresh. Whoever finds it late moves every deadline by the gap.
"""

import logging
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from games.bots import LEVELS
from games.models import Match, Pulse

from .timing import BETWEEN_HANDS

log = logging.getLogger(__name__)

QUICK = timedelta(seconds=0.5)  # while any clock runs
SLOW = timedelta(seconds=60)  # otherwise, to spare the disk
LATE_BY = timedelta(seconds=1)


def keep_pulse() -> None:
    """Call it several times a second, and always before firing a deadline."""
    pulse = Pulse.objects.filter(pk=1).first() or _first_pulse()
    period = QUICK if _clocks().exists() else SLOW
    now = shared_now()  # last, or a server that had stalled would set another's beat back
    if timedelta() <= now - pulse.at < period and now < pulse.next_at:
        return
    with transaction.atomic():
        is_ours = Pulse.objects.filter(pk=1, at=pulse.at).update(at=now, next_at=now + period)
        if is_ours and now > pulse.next_at + LATE_BY:
            _put_off(now - pulse.at)


def quicken_pulse() -> None:
    """For the transaction that starts a clock, as a crash may come before the next beat."""
    now = shared_now()
    at = Greatest("at", Value(now))  # another server may beat while this waits for the row
    Pulse.objects.filter(next_at__gt=now + QUICK).update(at=at, next_at=at + QUICK)


def shared_now() -> datetime:
    """By the database's clock. A machine whose own ran ahead would see downtime at every beat."""
    if connection.vendor == "sqlite":
        return timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        now: datetime = cursor.fetchone()[0]
    return now


def _first_pulse() -> Pulse:
    now = shared_now()
    return Pulse.objects.get_or_create(pk=1, defaults={"at": now, "next_at": now})[0]


def _clocks() -> QuerySet[Match]:
    begun = (Match.Status.PLAYING, Match.Status.BETWEEN_HANDS)
    return Match.objects.filter(finished_at=None, turn_seconds__isnull=False, status__in=begun)


def _put_off(gap: timedelta) -> None:
    unfinished = Match.objects.filter(finished_at=None)
    if unfinished.update(due_at=F("due_at") + gap, revision=F("revision") + 1):
        log.info("The site was down for %.0f s. Deadlines moved by as much.", gap.total_seconds())
    # A turn that began just as the site came back has lost nothing, so none gets more than in full.
    for status, seconds in _clocks().values_list("status", "turn_seconds").distinct():
        full = timedelta(seconds=seconds or 0) if status == "playing" else BETWEEN_HANDS
        alike = _clocks().filter(status=status, turn_seconds=seconds)
        alike.update(due_at=Least("due_at", Value(timezone.now() + full)))
    computers_turn = unfinished.filter(turn=1, seats__bot__in=LEVELS)
    computers_turn.update(due_at=timezone.now())  # it has had its pause
