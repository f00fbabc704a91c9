"""Acting on tables that have fallen due.

Every server polls. Each step goes through `change`, so however many try, it happens once.
"""

import logging

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import engine
from games.models import Match
from games.services.tables import timing
from games.services.tables.changes import advanced, change
from games.services.tables.loading import NoTable, load_table
from games.services.tables.table import Table

from . import computer
from .play import dealt, ended, played, walked_over, with_timeout_counted
from .rematch import end_offer_if_left
from .seating import remove_waiting

log = logging.getLogger(__name__)

MOST_AT_ONCE = 100


def due_tables() -> list[str]:
    due = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:MOST_AT_ONCE])


def fire(table_id: str) -> Table | None:
    """Gives the table back if its turn needs a search, which is then the caller's to run."""
    try:
        table = load_table(table_id)
        if _is_due(table) and table.match.is_over:
            end_offer_if_left(table)
            return None
        if _is_due(table) and not table.is_full:
            remove_waiting(table_id, table.revision)
        while _is_due(table) and table.is_full and not table.match.is_over:
            if _needs_search(table):
                return table if computer.claim(table) else None
            table = change(table_id, _step)
    except NoTable:
        pass  # another server was first
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # One damaged table must not hold up the clocks of all the others.
        log.exception("The deadline of table %s failed, and is put off.", table_id)
        Match.objects.filter(pk=table_id).update(due_at=timezone.now() + timing.KEPT_WAITING)
    return None


def _needs_search(table: Table) -> bool:
    if not table.computer_to_move or table.options.bot != "hard":
        return False
    return table.match.hand is not None and len(table.match.hand.legal_moves()) > 1


def _is_due(table: Table) -> bool:
    return table.due_at is not None and table.due_at <= timezone.now()


def _step(table: Table) -> Table:
    if not _is_due(table) or _needs_search(table) or table.match.is_over:
        return table
    if table.computer_to_move:
        return played(table, computer.quick_move(table, table.options.bot))
    if table.awaits_arrivals:
        ready = [seat for seat in (0, 1) if table.entropy[seat] is not None]
        return walked_over(table, ready[0] if len(ready) == 1 else None)
    if not timing.is_on_the_clock(table):
        return ended(table, engine.Ending("abandoned", None))
    hand, seat = table.match.hand, table.match.turn
    if hand is None or seat is None:
        return dealt(advanced(table, entropy=table.shuffle.entropy))
    if (
        table.timeouts[seat] + 1 >= timing.MOST_TIMEOUTS
        or table.timeouts_total[seat] + 1 >= timing.MOST_TIMEOUTS_IN_ALL
    ):
        return ended(with_timeout_counted(table, seat), engine.Ending("forfeit", 1 - seat))
    move = engine.timeout_move(hand, drew_by_timeout=table.timed_out == seat)
    return played(table, move, by_clock=True)
