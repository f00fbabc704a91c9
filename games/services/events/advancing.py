"""Taking an event from round to round. Every server polls, and `change_event` lets one through.

A table that ends only marks its event as due. Each step here can be repeated, and the event stays
due until the last, so a server may be killed between any two.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from games import models
from games.formats import Progress, Round
from games.services.tables import timing
from games.services.tables.changes import change
from games.services.tables.storing import match_finished
from games.services.tables.table import Table

from . import one_table, tournament
from .changes import announce, change_event, outdate_event_before
from .event import Event, NoEvent
from .results import TablesInPlay

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100


@receiver(match_finished)
def mark_due(table: Table, **_signal: Any) -> None:
    if table.event:
        row = models.Event.objects.filter(pk=table.event.id)
        row.update(due_at=timezone.now(), revision=F("revision") + 1)


def due_events() -> list[str]:
    due = models.Event.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:MOST_AT_ONCE])


def fire(event_id: str) -> Event | None:
    try:
        return advance(event_id)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # One damaged event must not hold up all the others.
        log.exception("Event %s could not advance, and is put off.", event_id)
        models.Event.objects.filter(pk=event_id).update(due_at=timezone.now() + timing.KEPT_WAITING)
        return None


def advance(event_id: str) -> Event | None:
    """Call it outside any transaction: tables are locked before their event, never after.

    If the event that it gives back `needs_pairing`, it stays due until a server calls `lay_round`.
    """
    with suppress(NoEvent):
        while True:
            try:
                event = change_event(event_id, _step)
            except TablesInPlay as live:
                for table_id, ending in live.endings.items():
                    _close(table_id, ending)
                continue
            is_due = event.due_at is not None and event.due_at <= timezone.now()
            if is_due and event.status == "waiting":
                remove_waiting_event(event.id, event.revision)
            elif is_due and not tournament.needs_pairing(event):
                continue  # the new round has a walkover
            return event
    return None


def lay_round(event_id: str, paired: Progress, pairings: Round | None) -> None:
    """Nothing happens if the event has changed since it was `paired`. It is then still due."""

    def decide(event: Event) -> Event:
        if tournament.needs_pairing(event) and event.progress == paired:
            return tournament.with_pairings(event, pairings)
        return event

    with suppress(NoEvent):
        change_event(event_id, decide)


@transaction.atomic
def remove_waiting_event(event_id: str, revision: int | None = None) -> bool:
    """Remove an event before its start. Given a revision, only if it is still at that one."""
    outdate_event_before(event_id)
    row = models.Event.objects.select_for_update().filter(pk=event_id, status="waiting").first()
    if row is None or revision not in (None, row.revision):
        return False
    row.delete()
    announce(event_id)
    return True


def _step(event: Event) -> Event:
    if event.status != "playing":
        return event if event.status == "waiting" else replace(event, due_at=None)
    return tournament.step(event, event.tournament) if event.tournament else one_table.step(event)


def _close(table_id: str, ending: Callable[[Table], Table]) -> None:
    change(table_id, lambda table: table if table.match.is_over else ending(table))
