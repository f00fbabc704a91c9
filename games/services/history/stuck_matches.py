"""Ending a match that is stuck, which only staff may do."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import engine
from games.refusals import Refusal
from games.services.playing.play import ended, unrated
from games.services.playing.seating import remove_waiting
from games.services.tables.changes import change
from games.services.tables.table import Table

from .archive import DAMAGE


@transaction.atomic
def end_stuck_match(table_id: str, version: int, winner: int | None) -> Table | None:
    """`version` is the one judged stuck. A table before its first deal is removed: None.

    An event's table stays. Nobody wins a hand of a game for three or four, which then ends too.
    """

    def decide(table: Table) -> Table:
        if table.version != version:
            raise Refusal("stale", _("The table has moved on since then."), 409)
        if table.is_one_hand or table.awaits_arrivals:
            return ended(unrated(table), engine.Ending("admin", None))
        if table.status == "waiting":
            return table
        return ended(table, engine.Ending("admin", winner))

    try:
        table = change(table_id, decide)
    except DAMAGE:  # its words could name a hidden card
        raise Refusal("damaged", _("The hand in play does not replay."), 409) from None
    if table.status != "waiting":
        return table
    if not remove_waiting(table_id, table.revision):
        raise Refusal("stale", _("The table has moved on since then."), 409)
    return None
