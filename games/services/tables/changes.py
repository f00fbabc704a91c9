"""The one way in which a table changes: decide, store, and only then tell everyone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.refusals import Refusal

from .loading import cached, load_table, remember, with_later_moves
from .news import News, outbox
from .storing import store
from .table import Table
from .timing import next_deadline, with_claim_times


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
            now = timezone.now()
            due_at = next_deadline(table, after, now)
            after = replace(
                with_claim_times(after, now), revision=table.revision + 1, due_at=due_at
            )
            if store(table, after):
                _announce_once_committed(after)
                return after
        latest = with_later_moves(table) or load_table(table_id)
        if after is table and latest.revision == table.revision:
            if refusal:
                raise refusal
            return table
        table = latest


def advanced(table: Table, **changed: Any) -> Table:
    """The table's next version."""
    return replace(table, version=table.version + 1, **changed)


def _announce_once_committed(table: Table) -> None:
    def announce() -> None:
        remember(table)
        outbox.put(News("changed", table.id, table.revision, table))

    # Robust, so that a fault here does not silence the other tables that share the commit.
    transaction.on_commit(announce, robust=True)
