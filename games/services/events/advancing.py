"""Taking an event from round to round. Every server polls, and `change_event` lets one through.

A table that ends only marks its event as due. Each step here can be repeated, and the event stays
due until the last, so a server may be killed between any two.
"""

import logging
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from games import engine, models
from games.formats import Pairing, Round
from games.services.playing.play import ended
from games.services.playing.seating import new_table_id
from games.services.tables import timing
from games.services.tables.changes import change
from games.services.tables.storing import match_finished
from games.services.tables.table import Table

from .changes import announce, change_event, outdate
from .event import Event, NoEvent

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100
# Where several things stopped an event, the first of these is given as the reason.
REASONS = ("withdrawal", "resign", "forfeit", "admin", "abandoned")

chance = random.SystemRandom()


@dataclass(frozen=True, slots=True)
class TableResult:
    ended_by: str  # empty while it is unfinished
    winner: int | None
    scores: engine.Pair
    outcome: str | None


class TablesInPlay(Exception):
    """They must be closed before the event can end."""

    def __init__(self, table_ids: list[str]) -> None:
        self.table_ids = table_ids


@receiver(match_finished)
def mark_due(table: Table, **_signal: Any) -> None:
    if table.event:
        row = models.Event.objects.filter(pk=table.event.id)
        row.update(due_at=timezone.now(), revision=F("revision") + 1)


def due_events() -> list[str]:
    due = models.Event.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:MOST_AT_ONCE])


def fire(event_id: str) -> None:
    try:
        advance(event_id)
    except DatabaseError:
        raise
    except Exception:
        # One damaged event must not hold up all the others.
        log.exception("Event %s could not advance, and is put off.", event_id)
        models.Event.objects.filter(pk=event_id).update(due_at=timezone.now() + timing.KEPT_WAITING)


def advance(event_id: str) -> None:
    """Call it outside any transaction: tables are locked before their event, never after."""
    with suppress(NoEvent):
        while True:
            try:
                event = change_event(event_id, _step)
            except TablesInPlay as live:
                for table_id in live.table_ids:
                    change(table_id, _abandoned)
            else:
                if event.status == "waiting" and event.due_at and event.due_at <= timezone.now():
                    remove_waiting_event(event.id, event.revision)
                return


@transaction.atomic
def remove_waiting_event(event_id: str, revision: int | None = None) -> bool:
    """Remove an event before its start. Given a revision, only if it is still at that one."""
    row = models.Event.objects.select_for_update().filter(pk=event_id, status="waiting").first()
    if row is None or revision not in (None, row.revision):
        return False
    outdate(models.Event.objects.filter(rematch=event_id))
    row.delete()
    announce(event_id)
    return True


def with_next_round(event: Event) -> Event:
    """The event with its next round, or finished if it has been won."""
    pairings = event.format.next_round(event.progress, chance)
    if pairings is None:
        # Leaving in the moment between the last hand and this step changes nothing.
        entrants = tuple(each and replace(each, left="") for each in event.entrants)
        return replace(event, entrants=entrants, status="finished", ended_by="score", due_at=None)
    laid = tuple(replace(pairing, table=new_table_id()) for pairing in pairings)
    return replace(event, rounds=(*event.rounds, laid), status="playing", due_at=None)


def _step(event: Event) -> Event:
    if event.status != "playing":
        return event if event.status == "waiting" else replace(event, due_at=None)
    results = _results(event.rounds[-1])
    played = tuple(map(_with_result, event.rounds[-1], results))
    event = replace(event, rounds=(*event.rounds[:-1], played), due_at=None)
    causes = {result.ended_by for result in results} | {event.ended_by}
    causes |= {entrant.left for entrant in event.entrants if entrant}
    reason = next((each for each in REASONS if each in causes), None)
    if all(result.ended_by == "score" for result in results):
        after = with_next_round(event)
        if after.status == "finished" or not reason:
            return after
        return replace(event, status="finished", ended_by=reason)
    return _stopped(event, results, reason) if reason else event


def _stopped(event: Event, results: list[TableResult], reason: str) -> Event:
    """The round under way counts nothing, and whoever gave up a table is marked."""
    last = list(zip(event.rounds[-1], results, strict=True))
    if live := [pairing.table for pairing, result in last if pairing.table and not result.ended_by]:
        raise TablesInPlay(live)
    gave_up = {
        pairing.players[1 - result.winner]: result.ended_by
        for pairing, result in last
        if result.ended_by in ("resign", "forfeit") and result.winner is not None
    }
    entrants = tuple(
        entrant and replace(entrant, left=entrant.left or gave_up.get(number, ""))
        for number, entrant in enumerate(event.entrants)
    )
    void = tuple(replace(pairing, result="none", winner=None) for pairing in event.rounds[-1])
    rounds = (*event.rounds[:-1], void)
    return replace(event, entrants=entrants, rounds=rounds, status="finished", ended_by=reason)


def _with_result(pairing: Pairing, result: TableResult) -> Pairing:
    if result.ended_by != "score":
        return pairing
    return replace(
        pairing,
        result="draw" if result.winner is None else "win",
        winner=None if result.winner is None else pairing.players[result.winner],
        scores=result.scores,
        outcome=result.outcome,
    )


def _results(pairings: Round) -> list[TableResult]:
    """In one query, so that an ending and its scores are of the same moment."""
    seats = models.Seat.objects.filter(
        match__in=[pairing.table for pairing in pairings], match__hands__number=1
    )
    columns = ("match", "number", "score", "match__ended_by", "match__winner")
    rows = {row[:2]: row[2:] for row in seats.values_list(*columns, "match__hands__outcome")}
    results = []
    for pairing in pairings:
        (first, ended_by, winner, outcome), (second, *_) = (rows[pairing.table, n] for n in (0, 1))
        results.append(TableResult(ended_by, winner, (first, second), outcome or None))
    return results


def _abandoned(table: Table) -> Table:
    return table if table.match.is_over else ended(table, engine.Ending("abandoned", None))
