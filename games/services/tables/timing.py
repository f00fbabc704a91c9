"""When a table next falls due. `deadlines` acts on it."""

from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings

from .table import Absence, Table

UNJOINED = timedelta(days=7)
IDLE = timedelta(days=30)
KEPT_WAITING = timedelta(hours=24)
BETWEEN_HANDS = timedelta(seconds=30)
MOST_TIMEOUTS = 3  # in a row
MOST_TIMEOUTS_IN_ALL = 6
CLAIM_AFTER = timedelta(seconds=60)
OFFER_OUTLIVES_MAKER = timedelta(seconds=5)  # a rematch's, so that a reload does not end it


def is_on_the_clock(table: Table) -> bool:
    is_under_way = table.status == "playing" or table.is_between_hands
    return is_under_way and table.options.turn_time is not None


def allowance(table: Table) -> timedelta:
    """The time allowed for whatever the table waits for."""
    if table.event and table.event.wait and table.awaits_arrivals:
        return table.event.wait
    if not (table.options.turn_time and is_on_the_clock(table)):
        return IDLE if table.is_full else UNJOINED
    if table.is_between_hands and table.options.turn_seconds:
        return BETWEEN_HANDS
    return table.options.turn_time


def next_deadline(before: Table, after: Table, now: datetime) -> datetime | None:
    if after.status == "finished":
        return None if after.rematch_offerer is None else now + OFFER_OUTLIVES_MAKER
    if after.version == before.version or after.awaits_arrivals:
        return after.due_at
    if after.computer_to_move:
        return now + timedelta(seconds=settings.BOT_PAUSE)
    if is_on_the_clock(after):
        runs_on = (before.status, before.match.turn) == (after.status, after.match.turn)
    else:
        runs_on = not after.is_full
    return before.due_at if runs_on else now + allowance(after)


def may_abandon_at(table: Table, seat: int | None) -> datetime | None:
    """When this seat will have been kept waiting long enough, if it is waiting with no clock."""
    if seat is None or table.due_at is None or table.options.turn_time is not None:
        return None
    if table.options.bot or table.match.is_over:
        return None
    is_waiting = table.match.turn == 1 - seat or (
        table.is_between_hands and table.entropy[seat] is not None
    )
    # Counted back from the deadline, which moves when the server has been down.
    return table.due_at - IDLE + KEPT_WAITING if is_waiting else None


def with_claim_times(table: Table, now: datetime) -> Table:
    """An absence counts from when the match first waits on that player, until they are back."""
    if not any(table.absences):
        return table
    first, second = (
        Absence(now + CLAIM_AFTER) if absence == Absence() and table.waits_on(seat) else absence
        for seat, absence in enumerate(table.absences)
    )
    return replace(table, absences=(first, second))


def may_claim_at(table: Table, seat: int | None) -> datetime | None:
    """When this seat may claim the match. A spectator is told when either may."""
    times = (
        absence.claim_at
        for other, absence in enumerate(table.absences)
        if absence and other != seat and table.waits_on(other)
    )
    return min(filter(None, times), default=None)
