"""The one way in which a table changes: decide, store, and only then tell everyone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games import models
from games.refusals import Refusal

from . import broadcast
from .downtime import quicken_pulse
from .table import Table
from .tables import cached, load_table, remember
from .timing import is_on_the_clock, next_deadline

# Sent with `table` inside the transaction that ends a match, and so exactly once for each.
match_finished = Signal()


def change(table_id: str, decide: Callable[[Table], Table]) -> Table:
    """Apply `decide`, which gives the next table, the same one to change nothing, or a refusal.

    It runs first on the cached table, and again whenever that turns out to be behind. Storing
    checks the revision, so of two changes to the same state exactly one goes through.
    """
    table = cached(table_id) or load_table(table_id)
    while True:
        refusal = None
        try:
            after = decide(table)
        except Refusal as error:
            after, refusal = table, error
        if after is not table:
            due_at = next_deadline(table, after, timezone.now())
            after = replace(after, revision=table.revision + 1, due_at=due_at)
            if _store(table, after):
                return after
        latest = load_table(table_id)
        if after is table and latest.revision == table.revision:
            if refusal:
                raise refusal
            return table
        table = latest


def advanced(table: Table, **changed: Any) -> Table:
    """The table's next version."""
    return replace(table, version=table.version + 1, **changed)


def _store(before: Table, after: Table) -> bool:
    with transaction.atomic():
        if not _update_match(before, after):
            return False
        _update_seats(before, after)
        _update_hands(before, after)
        if is_on_the_clock(after) and not is_on_the_clock(before):
            quicken_pulse()
        if after.match.is_over and not before.match.is_over:
            match_finished.send(models.Match, table=after)
        transaction.on_commit(partial(_announce, after))
    return True


def _announce(table: Table) -> None:
    remember(table)
    broadcast.table_changed(table)


def _update_match(before: Table, after: Table) -> bool:
    match, now = after.match, timezone.now()
    columns: dict[str, Any] = {"revision": after.revision, "due_at": after.due_at}
    if after.version != before.version:
        columns.update(version=after.version, status=after.status, turn=match.turn, changed_at=now)
    if after.rematch.table:
        columns.update(rematch=after.rematch.table)
    if match.is_over and not before.match.is_over:
        ended_by = match.ended.by if match.ended else models.Match.EndedBy.SCORE
        columns.update(winner=match.winner, ended_by=ended_by, finished_at=now)
    return bool(
        models.Match.objects.filter(pk=after.id, revision=before.revision).update(**columns)
    )


def _update_seats(before: Table, after: Table) -> None:
    for number in (0, 1):
        old, new = _seat_columns(before, number), _seat_columns(after, number)
        if old and new != old:
            models.Seat.objects.filter(match_id=after.id, number=number).update(**new)
        elif new != old:
            models.Seat.objects.create(match_id=after.id, number=number, **new)


def _seat_columns(table: Table, number: int) -> dict[str, Any]:
    player, entropy, final = table.players[number], table.entropy[number], table.match.final
    if player is None:
        return {}
    return {
        "user_id": player.user_id,
        "score": table.match.scores[number],
        "final": final[number] if final else None,
        "onlooker_key": table.shoulders[number].key,
        "onlooker_id": table.onlooker_ids[number],
        "timeouts": table.timeouts[number],
        "wants_rematch": table.rematch.wanted[number],
        "ready": entropy is not None,
        "entropy": entropy or "",
    }


def _update_hands(before: Table, after: Table) -> None:
    hand, number = after.match.hand, after.match.hands_dealt
    if hand is None or hand is before.match.hand:
        return
    if hand.last_move is None:
        _hand_row(after).update(deck=" ".join(after.shuffle.deck()), entropy=after.shuffle.entropy)
        return
    models.Move.objects.create(
        match_id=after.id,
        version=after.version,
        hand=number,
        seat=hand.log[-1].seat,
        text=str(hand.last_move),
        by_clock=after.timed_out is not None,
    )
    if result := hand.result:
        _hand_row(after).update(outcome=result.outcome, winner=result.winner, points=result.points)
        if not after.match.is_over:
            models.Hand.objects.create(
                match_id=after.id, number=number + 1, dealer=after.match.dealer, secret=after.secret
            )


def _hand_row(table: Table) -> QuerySet[models.Hand]:
    return models.Hand.objects.filter(match_id=table.id, number=table.match.hands_dealt)
