"""Time in which no server ran, or none could reach the database, is charged to nobody.

Servers keep one row, the pulse, fresh. Whoever finds it late moves every deadline by the gap.
A clock that is set back makes a gap too, a negative one.
"""

import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.bots import LEVELS
from games.models import Event, Match, Pulse, Review, Seat, Server

from .timing import BETWEEN_HANDS, OFFER_OUTLIVES_MAKER

log = logging.getLogger(__name__)

QUICK = timedelta(seconds=0.5)  # while any clock runs
SLOW = timedelta(seconds=60)  # otherwise, to spare the disk
SHORT_WAIT = timedelta(hours=2)  # for a tournament's first deal; it counts as a clock
LATE_BY = timedelta(seconds=1)
WORTH_A_LINE = timedelta(seconds=5)  # in the log, for a gap in which this process was running


@dataclass
class OwnClock:
    """This machine's clock at the last look, beside the monotonic one, which nobody can set."""

    wall: float
    monotonic: float
    has_kept_time: bool = True

    def since_look(self) -> timedelta:
        return timedelta(seconds=time.monotonic() - self.monotonic)

    def was_set_back(self) -> bool:
        return self.since_look() - timedelta(seconds=time.time() - self.wall) > QUICK


_last_look = OwnClock(time.time(), time.monotonic(), has_kept_time=False)


def keep_pulse() -> None:
    """Call it several times a second, and always before firing a deadline."""
    global _last_look
    clock, look = _last_look, OwnClock(time.time(), time.monotonic())
    was_set_back = clock.was_set_back()
    _beat(clock)
    if was_set_back:  # The database's clock may be another machine's, and show no gap.
        with transaction.atomic():
            _cut_to_full_length()
    _last_look = look


def _beat(clock: OwnClock) -> None:
    pulse = Pulse.objects.filter(pk=1).first() or _first_pulse()
    period = QUICK if _clocks().exists() or _tournaments_at_work().exists() else SLOW
    now = shared_now()  # last, or a server that had stalled would set another's beat back
    if timedelta() <= now - pulse.at < period and now < pulse.next_at:
        return
    with transaction.atomic():
        is_ours = Pulse.objects.filter(pk=1, at=pulse.at).update(at=now, next_at=now + period)
        if is_ours and now > pulse.next_at + LATE_BY:
            _put_off(now - pulse.at, clock)
        elif is_ours and now < pulse.at:
            _bring_forward(now - pulse.at, clock)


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
    under_way = Q(status__in=begun) | Q(follows_on=True)
    return Match.objects.filter(under_way, finished_at=None, turn_seconds__isnull=False)


def _tournaments_at_work() -> QuerySet[Event]:
    """They wait for their players, or are paused, in between the clocks."""
    is_short = Q(wait_seconds__lte=SHORT_WAIT.total_seconds()) | Q(paused=True)
    return Event.objects.filter(is_short, finished_at=None, status=Event.Status.PLAYING)


def _put_off(gap: timedelta, clock: OwnClock) -> None:
    if _shift_deadlines(gap):
        if not clock.has_kept_time:
            log.info(
                "The site was down for %.0f s. Deadlines moved by as much.", gap.total_seconds()
            )
        elif gap >= WORTH_A_LINE:
            log.info(
                "The turn clocks stood still for %.0f s: this machine was busy or asleep, waited"
                " for the database, or had its clock set forward. Deadlines moved by as much.",
                gap.total_seconds(),
            )
    _cut_to_full_length()  # A turn that began just as the site came back has lost nothing.


def _bring_forward(gap: timedelta, clock: OwnClock) -> None:
    # Deadlines go by this machine's clock, and the one that was set back may be PostgreSQL's alone.
    if connection.vendor == "sqlite" or clock.was_set_back():
        log.warning("The clock was set back by %.0f s. Deadlines follow it.", -gap.total_seconds())
        now = timezone.now()
        # A turn that began since the clock was set is right already.
        is_right = Q(changed_at__range=(now - clock.since_look() - QUICK, now + QUICK))
        for alike, full in _clocks_by_length():
            is_right &= ~(alike & Q(due_at__gt=now + QUICK + full))
        _shift_deadlines(gap, but=is_right)
    Review.objects.filter(status=Review.Status.WAITING).update(
        claimed_until=F("claimed_until") + gap
    )
    _cut_to_full_length()


def _shift_deadlines(gap: timedelta, but: Q | None = None) -> int:
    """Return how many have moved. `but` picks tables that keep theirs."""
    tables = Match.objects.filter(finished_at=None).exclude(but or Q())
    later = {"due_at": F("due_at") + gap, "revision": F("revision") + 1}
    moved = tables.update(**later)  # first, as tables are always locked before events
    Seat.objects.filter(match__in=tables, claim_at__isnull=False).update(
        claim_at=F("claim_at") + gap
    )
    Event.objects.filter(finished_at=None, resume_at__isnull=False).update(
        **later, resume_at=F("resume_at") + gap, version=F("version") + 1
    )
    return moved + Event.objects.filter(status=Event.Status.WAITING).update(**later)


def _cut_to_full_length() -> None:
    """However the time has jumped, nothing is waited for longer than if it began now."""
    now = timezone.now()
    usual = _clocks().filter(Q(event=None) | Q(is_one_hand=True))  # an organiser can give more
    for alike, full in _clocks_by_length():
        _cut(usual.filter(alike), now + full)
    _cut(Match.objects.filter(finished_at=None, turn=1, seats__bot__in=LEVELS), now)
    _cut(Match.objects.filter(status=Match.Status.FINISHED), now + OFFER_OUTLIVES_MAKER)
    playing = Event.objects.filter(status=Event.Status.PLAYING, resume_at=None)
    playing.filter(due_at__gt=now).update(due_at=now)
    Server.objects.filter(seen_at__gt=now).update(seen_at=now)  # or a dead one would seem alive


def _cut(tables: QuerySet[Match], latest: datetime) -> None:
    tables.filter(due_at__gt=latest).update(due_at=latest, revision=F("revision") + 1)


def _clocks_by_length() -> list[tuple[Q, timedelta]]:
    return [
        (
            Q(status=status, turn_seconds=seconds),
            timedelta(seconds=seconds or 0) if status == "playing" else BETWEEN_HANDS,
        )
        for status, seconds in _clocks().values_list("status", "turn_seconds").distinct()
    ]
