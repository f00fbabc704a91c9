"""Play anyone: sitting down with whoever else is looking, or else waiting at an open table.

Every page of a player who is looking holds a socket to that table. So the table's presence tells
who is really there, the lobby lists it, and its state tells the page that someone has come.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.accounts.models import User
from games.accounts.services import hold_active
from games.engine import Rules
from games.models import Match, Presence, Seat, Seek, Standing
from games.refusals import Refusal
from games.services import locks
from games.services.blocking import kept_apart
from games.services.tables.loading import NoTable, load_table
from games.services.tables.options import TableOptions
from games.services.tables.table import Table

from .presence import alive_since, is_connected
from .seating import create_table, join_table, remove_waiting

TERMS = TableOptions(open=True, turn_seconds=45, claims=True)
USUAL_SECONDS = (30, 120)  # an open table that was made by hand will do with any of these
UNRATED_MU = 25.0

ARRIVES_WITHIN = timedelta(seconds=3)  # from the tap until the next page has its socket
COMES_WITHIN = timedelta(seconds=45)  # to the table, once paired
LAPSES_AFTER = timedelta(minutes=5)  # with no page open
NOTE_EVERY = timedelta(minutes=1)

_UNDEALT = Q(match=None) | Q(match__status=Match.Status.WAITING)


def seek_of(user_id: int) -> Seek | None:
    seen_since = timezone.now() - LAPSES_AFTER
    return Seek.objects.filter(_UNDEALT, user=user_id, seen_at__gt=seen_since).first()


@transaction.atomic
def seek(user: User) -> Seek:
    """A second tap keeps the place that the first one took."""
    _hold(user)
    own = _table_of(user)
    if own and own.is_full:
        return _noted(user, own)
    return _noted(user, _joined(user, own) or own or create_table(user, TERMS))


@transaction.atomic
def carry_on(user: User) -> Seek | None:
    """For a page that has lost its table. It starts no seek, but finds a new place for one."""
    _hold(user)
    mine = seek_of(user.pk)
    if mine is None or mine.match_id:
        return mine
    try:
        return seek(user)
    except Refusal:
        mine.delete()
        return None


@transaction.atomic
def stop(user: User) -> None:
    locks.hold(locks.SEEKS)
    _drop(user)


def tend() -> None:
    """Pair those who missed each other, and free whoever waits in vain. Any process may."""
    now = timezone.now()
    seeks = Seek.objects.select_related("user", "match").order_by("-pk")
    for each in seeks.annotate(is_there=_host_is_there("match"), is_paired=_is_full("match")):
        row = Seek.objects.filter(pk=each.pk, match=each.match_id)
        if each.match and each.match.status != Match.Status.WAITING:
            row.delete()
        elif each.is_paired and each.paired_at is None:  # with someone from the lobby
            row.update(paired_at=now, seen_at=now)
        elif each.match and each.paired_at:
            if each.paired_at < now - COMES_WITHIN:
                _break_up(each.match.pk)
        elif each.is_there:
            if each.is_arriving or each.seen_at < now - NOTE_EVERY:
                row.update(is_arriving=False, seen_at=now)
            if _choices(each.user_id):
                _move(each.user)
        elif each.seen_at < now - LAPSES_AFTER:
            _let_lapse(each)


def hand_over(guest: User, account: User) -> None:
    """Before the guest's seats go to the account."""
    if Seek.objects.filter(user=guest).exists():
        _drop(account)
        Seek.objects.filter(user=guest).update(user=account)


def _hold(user: User) -> None:
    """Seeks are paired one at a time, so of two taps at one instant the second finds the first."""
    locks.hold(locks.SEEKS)
    hold_active(user)


def _table_of(user: User) -> Table | None:
    waiting = Seek.objects.filter(user=user, match__status=Match.Status.WAITING)
    table_id = waiting.values_list("match", flat=True).first()
    with suppress(NoTable):  # it has just been cancelled
        return load_table(table_id) if table_id else None
    return None


def _drop(user: User) -> None:
    if table := _table_of(user):
        remove_waiting(table.id)
    Seek.objects.filter(user=user).delete()


def _noted(user: User, table: Table) -> Seek:
    now = timezone.now()
    here = Seek.objects.filter(match=table.id)
    if not here.filter(user=user).update(seen_at=now, is_arriving=True):
        Seek.objects.filter(user=user).delete()
        Seek.objects.create(user=user, match_id=table.id, seen_at=now)
    if table.is_full:
        here.filter(paired_at=None).update(paired_at=now, seen_at=now)
    return here.get(user=user)


def _joined(user: User, own: Table | None) -> Table | None:
    """The best table that takes them. Their own goes in the same step, unless someone sat down."""
    for table_id in _choices(user.pk):
        with suppress(Refusal), transaction.atomic():
            if own and not remove_waiting(own.id, own.revision):
                return None
            return join_table(table_id, user)
    return None


def _choices(user_id: int) -> list[str]:
    """Tables whose host is there: the nearest in rating first, and then the longest waiting."""
    just_tapped = Seek.objects.filter(
        match=OuterRef("pk"), is_arriving=True, seen_at__gt=timezone.now() - ARRIVES_WITHIN
    )
    tables = _usual_open_tables().filter(_host_is_there("pk") | Exists(just_tapped))
    hosts = {
        table_id: host
        for table_id, host, rules in tables.values_list("pk", "seats__user", "rules")
        if host != user_id and Rules(**rules) == TERMS.rules
    }
    if not hosts:
        return []
    apart = kept_apart([user_id])
    standings = Standing.objects.filter(user__in=[user_id, *hosts.values()])
    mu = dict(standings.values_list("user", Coalesce("mu", UNRATED_MU)))
    return sorted(
        (table_id for table_id, host in hosts.items() if (user_id, host) not in apart),
        key=lambda it: abs(mu.get(hosts[it], UNRATED_MU) - mu.get(user_id, UNRATED_MU)),
    )


def _usual_open_tables() -> QuerySet[Match]:
    unfinished = Match.objects.filter(finished_at=None, open=True).order_by("created_at")
    return unfinished.filter(
        ~_is_full("pk"), claims=True, rated=False, turn_seconds__range=USUAL_SECONDS
    )


def _host_is_there(table_field: str) -> Exists:
    there = Presence.objects.filter(match=OuterRef(table_field), seat=0)
    return Exists(there.filter(server__seen_at__gte=alive_since()))


def _is_full(table_field: str) -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef(table_field), number=1))


def _move(user: User) -> None:
    with suppress(Refusal), transaction.atomic():
        _hold(user)
        own = _table_of(user)
        if own and not own.is_full and (table := _joined(user, own)):
            _noted(user, table)


def _break_up(table_id: str) -> None:
    """Whoever came goes on looking. A page says ready only once it sees both connected."""
    with suppress(NoTable), transaction.atomic():
        locks.hold(locks.SEEKS)
        table = load_table(table_id)
        connected = [is_connected(table_id, seat) for seat in (0, 1)]
        absent = [
            table.user_ids[seat]
            for seat in (0, 1)
            if not connected[seat] or (connected[1 - seat] and table.entropy[seat] is None)
        ]
        if remove_waiting(table_id, table.revision):
            Seek.objects.filter(user__in=absent, match=None).delete()


@transaction.atomic
def _let_lapse(old: Seek) -> None:
    locks.hold(locks.SEEKS)
    if Seek.objects.filter(pk=old.pk, seen_at=old.seen_at).exists():
        _drop(old.user)
