"""Letting one trusted person look over a player's shoulder."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.refusals import Refusal
from games.services.tables.changes import change
from games.services.tables.keys import fits, unguessable
from games.services.tables.loading import Private
from games.services.tables.table import Player, Shoulder, Table

from .play import require_seat


def invite_onlooker(table_id: str, user_id: int | None) -> Table:
    """Make the seat's link, unless it has one."""

    def invited(table: Table, shoulder: Shoulder) -> Shoulder:
        if table.event:
            raise Refusal("in_event", _("Nobody may look on at an event’s table."), 409)
        if table.options.spectators == "nobody":
            raise Private
        if table.match.is_over:
            raise Refusal("illegal_move", _("The match is over."))
        return shoulder if shoulder.key else Shoulder(unguessable(20))

    return _change_own(table_id, user_id, invited)


def withdraw_onlooker(table_id: str, user_id: int | None) -> Table:
    """The link stops working, and whoever used it is a plain spectator again."""
    return _change_own(table_id, user_id, lambda _table, _shoulder: Shoulder())


def look_over_shoulder(table_id: str, user: User, key: str) -> Table:
    def decide(table: Table) -> Table:
        seat = require_free_shoulder(table, user.pk, key)
        return _with(table, seat, Shoulder(key, Player.of(user)))

    return change(table_id, decide)


def require_free_shoulder(table: Table, user_id: int | None, key: str) -> int:
    """The seat that this link is for. The first to use a link keeps it."""
    seat = next((seat for seat in (0, 1) if fits(key, table.shoulders[seat].key)), None)
    if seat is None:
        raise Refusal("wrong_invite", _("This link has been withdrawn, or is not whole."), 403)
    if table.seat_of(user_id) is not None or table.shoulder_of(user_id) == 1 - seat:
        raise Refusal("already_here", _("You already see one player's cards at this table."), 409)
    if table.shoulders[seat].onlooker and table.shoulder_of(user_id) != seat:
        raise Refusal("link_used", _("Someone else has used this link."), 409)
    return seat


def _change_own(
    table_id: str, user_id: int | None, altered: Callable[[Table, Shoulder], Shoulder]
) -> Table:
    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        return _with(table, seat, altered(table, table.shoulders[seat]))

    return change(table_id, decide)


def _with(table: Table, seat: int, shoulder: Shoulder) -> Table:
    if shoulder == table.shoulders[seat]:
        return table
    first, second = table.shoulders
    return replace(table, shoulders=(first, shoulder) if seat else (shoulder, second))
