"""What staff may do to a match or a chat report."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.models import ChatLine, Report, Seat
from games.refusals import Refusal
from games.services.playing.play import ended
from games.services.playing.seating import remove_waiting
from games.services.tables.changes import change
from games.services.tables.table import Table

LINES_AROUND = 8


@transaction.atomic
def end_stuck_match(table_id: str, version: int, winner: int | None) -> Table | None:
    """`version` is the one judged stuck. A table before its first deal is removed: None."""

    def decide(table: Table) -> Table:
        if table.version != version:
            raise Refusal("stale", _("The table has moved on since then."), 409)
        if table.status == "waiting":
            return table
        return ended(table, engine.Ending("admin", winner))

    try:
        table = change(table_id, decide)
    except engine.GinError:  # its words could name a hidden card
        raise Refusal("damaged", _("The hand in play does not replay."), 409) from None
    if table.status != "waiting":
        return table
    if not remove_waiting(table_id, table.revision):
        raise Refusal("stale", _("The table has moved on since then."), 409)
    return None


def reports_for(reader_id: int | None) -> QuerySet[Report]:
    """Spectators could coach a player, so their talk waits for staff who play in that match."""
    plays = Seat.objects.filter(match=OuterRef("match"), user=reader_id, match__finished_at=None)
    heard = ChatLine.objects.filter(
        match=OuterRef("match"), number=OuterRef("number"), channel=ChatLine.Channel.PLAYERS
    )
    return Report.objects.filter(~Exists(plays) | Exists(heard))


def lines_around(report: Report) -> list[ChatLine]:
    """The reported line among its neighbours in the same channel, for as long as they are kept."""
    lines = ChatLine.objects.filter(match=report.match_id).select_related("author")
    reported = lines.filter(number=report.number).first()
    if reported is None:
        return []
    lines = lines.filter(channel=reported.channel)
    before = lines.filter(number__lt=report.number).order_by("-number")[:LINES_AROUND]
    after = lines.filter(number__gt=report.number).order_by("number")[:LINES_AROUND]
    return [*list(before)[::-1], reported, *after]


def close_report(report: Report) -> bool:
    """False if someone has reviewed it already."""
    waiting = Report.objects.filter(pk=report.pk, reviewed_at=None)
    return bool(waiting.update(reviewed_at=timezone.now()))
