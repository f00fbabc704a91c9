"""Reported chat lines, as the staff read and close them."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import ChatLine, Entrant, Report, Seat

LINES_AROUND = 8


def reports_for(reader_id: int | None) -> QuerySet[Report]:
    """Spectators could coach a player, so their talk waits for staff who play in that game."""
    plays = Seat.objects.filter(match=OuterRef("match"), user=reader_id, match__finished_at=None)
    has_place = Entrant.objects.filter(
        Q(event=OuterRef("event")) | Q(event=OuterRef("match__event")),
        user=reader_id,
        event__finished_at=None,
    )
    heard = ChatLine.objects.filter(
        Q(match=OuterRef("match")) | Q(event=OuterRef("event")),
        number=OuterRef("number"),
        channel=ChatLine.Channel.PLAYERS,
    )
    return Report.objects.filter(~Exists(plays) & ~Exists(has_place) | Exists(heard))


def lines_around(report: Report) -> list[ChatLine]:
    """The reported line among its neighbours in the same channel, for as long as they are kept."""
    there = Q(match=report.match_id) if report.match_id else Q(event=report.event_id)
    lines = ChatLine.objects.filter(there).select_related("author")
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
