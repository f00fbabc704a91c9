"""What follows from who is at a table: a tournament's first deal, and claiming a match."""

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import engine
from games.refusals import Refusal
from games.services.tables.changes import advanced, change
from games.services.tables.table import Absence, Table
from games.services.tables.timing import may_claim_at

from .play import deals_on_arrival, dealt, ended, require_seat, with_absence
from .presence import is_connected

Connected = tuple[bool, bool]  # by seat


def is_behind(table: Table, connected: Connected) -> bool:
    """Whether `follow` has something to do. It asks the database nothing."""
    return _is_to_deal(table, connected) or _with_absences(table, connected) is not table


def follow(table_id: str) -> Table:
    def decide(table: Table) -> Table:
        connected = (is_connected(table_id, 0), is_connected(table_id, 1))
        if _is_to_deal(table, connected):
            return dealt(advanced(table))
        return _with_absences(table, connected)

    return change(table_id, decide)


def claim(table_id: str, user_id: int | None) -> Table:
    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        allowed_at = may_claim_at(table, seat)
        if allowed_at is None or timezone.now() < allowed_at or is_connected(table_id, 1 - seat):
            raise Refusal("illegal_move", _("Your opponent has not been gone for a minute."))
        return ended(table, engine.Ending("forfeit", seat))

    return change(table_id, decide)


def _is_to_deal(table: Table, connected: Connected) -> bool:
    return deals_on_arrival(table) and None not in table.entropy and all(connected)


def _with_absences(table: Table, connected: Connected) -> Table:
    if table.options.claims and (table.status == "playing" or table.is_between_hands):
        for seat, player in enumerate(table.players):
            is_away = not (connected[seat] or (player and player.bot))
            absence = (table.absences[seat] or Absence()) if is_away else None
            table = with_absence(table, seat, absence)
    return table
