"""One offers, the other accepts, and a new table is laid with the same players and rules."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Match
from games.protocol import RematchView
from games.refusals import Refusal
from games.services.blocking import has_blocked, require_not_blocking
from games.services.tables.changes import advanced, change
from games.services.tables.table import Table

from .play import require_seat
from .presence import is_connected
from .seating import lay_table, new_table_id, require_room_for_a_table

LOOK_AGAIN = timedelta(seconds=30)  # a server that dies reports nobody's leaving


@transaction.atomic  # nobody hears of the new table before it exists
def want_rematch(table_id: str, user_id: int | None, want: bool = True) -> Table:
    next_id = new_table_id()

    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        if table.event:
            raise Refusal(
                "in_event", _("This table is part of an event, which lays the next one."), 409
            )
        if not table.match.is_over or not table.is_full:
            raise Refusal("illegal_move", _("A rematch can be offered once the match is over."))
        if want and table.user_ids[1 - seat] is None and not table.options.bot:
            raise Refusal("illegal_move", _("Your opponent has deleted their account."))
        if want and any(player and player.is_closed for player in table.players):
            raise Refusal("illegal_move", _("Your opponent’s account is closed."))
        other_id = table.user_ids[1 - seat]
        if want:
            require_not_blocking(user_id, other_id)
        is_unheard = want and has_blocked(other_id, user_id)
        first, second = (False, False) if is_unheard else table.rematch.wanted
        wanted = (
            want and (first or seat == 0),
            want and (second or seat == 1 or bool(table.options.bot)),
        )
        if table.rematch.table or wanted == table.rematch.wanted:
            return table
        if want:
            require_room_for_a_table(user_id)
        offer = RematchView(wanted, next_id if all(wanted) else None)
        return advanced(table, rematch=offer, offer_is_unheard=is_unheard)

    table = change(table_id, decide)
    if table.rematch.table == next_id:
        lay_table(next_id, replace(table.options, open=False), table.players)
    return table


def end_offer_if_left(table: Table) -> None:
    """For a finished table that has fallen due: an offer stands only while its maker is there."""
    seat = table.rematch_offerer
    if seat is None or is_connected(table.id, seat):
        later = None if seat is None else timezone.now() + LOOK_AGAIN
        Match.objects.filter(pk=table.id, due_at=table.due_at).update(due_at=later)
        return

    def decide(now: Table) -> Table:
        return advanced(now, rematch=RematchView()) if now.version == table.version else now

    change(table.id, decide)
