"""What staff can do with the chosen events: export, end and annul them."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.downloads import download
from games.models import Event, Match
from games.refusals import Refusal
from games.services.history import stuck_events
from games.services.history.archive import DAMAGE

from .base import ReadOnlyAdmin
from .confirming import confirmation, few
from .event_exports import pairings_csv, standings_csv
from .exports import records_zip
from .log import log_selection
from .spreadsheets import CSV


@admin.action(description=_("Export the standings as CSV"), permissions=["view"])
def export_standings(_page: Any, request: HttpRequest, events: QuerySet[Event]) -> HttpResponseBase:
    log_selection(request, events, gettext("Exported as CSV."))
    return download(f"standings-{timezone.localdate()}.csv", CSV, standings_csv(events))


@admin.action(description=_("Export the pairings as CSV"), permissions=["view"])
def export_pairings(_page: Any, request: HttpRequest, events: QuerySet[Event]) -> HttpResponseBase:
    log_selection(request, events, gettext("Exported as CSV."))
    return download(f"pairings-{timezone.localdate()}.csv", CSV, pairings_csv(events))


@admin.action(description=_("Export as records"), permissions=["view"])
def export_records(_page: Any, request: HttpRequest, events: QuerySet[Event]) -> HttpResponseBase:
    log_selection(request, events, gettext("Exported as records."))
    matches = Match.objects.filter(event__in=events.values("pk"))
    chunks = records_zip(matches, timezone.get_current_timezone())
    return download(f"records-{timezone.localdate()}.zip", "application/zip", chunks)


class EndingForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, event: Event, data: Any) -> None:
        if event.is_tournament:  # some table is always moving, so only a new round counts
            super().__init__(data, prefix=event.pk, initial={"version": event.rounds_begun})
            return
        # It rises with every move too, which the event's own version does not.
        moves = event.tables.aggregate(moves=Sum("version", default=0))["moves"]
        super().__init__(data, prefix=event.pk, initial={"version": event.version + moves})


@admin.action(description=_("End a stuck game or tournament"), permissions=["act"])
def end(
    page: ReadOnlyAdmin, request: HttpRequest, events: QuerySet[Event]
) -> HttpResponseBase | None:
    rows = few(request, events.filter(finished_at=None), _("These games are already over."))
    if not rows:
        return None
    answers = request.POST if "confirmed" in request.POST else None
    asked = {event: EndingForm(event, answers) for event in rows}
    if answers is None:
        return confirmation(page, request, "end", _("End a stuck game or tournament"), asked)
    for event, form in asked.items():
        if form.has_changed():
            _complain(request, event, gettext("The table has moved on since then."))
        else:
            _end_one(page, request, event)
    return None


@admin.action(description=_("Annul the result"), permissions=["act"])
def annul(
    page: ReadOnlyAdmin, request: HttpRequest, events: QuerySet[Event]
) -> HttpResponseBase | None:
    standing = events.filter(finished_at__isnull=False, annulled=False)
    rows = few(request, standing, _("These games have no result to annul."))
    if rows and "confirmed" not in request.POST:
        return confirmation(page, request, "annul", _("Annul the result"), dict.fromkeys(rows))
    for event in rows:
        annul_one(page, request, event)
    return None


def annul_one(page: ReadOnlyAdmin, request: HttpRequest, event: Event) -> None:
    if event.finished_at is None:
        _complain(request, event, gettext("It is still being played. End it first."))
    elif stuck_events.annul_event(event.pk):
        of_tournament = gettext("Annulled, with all its matches, and ratings recomputed.")
        of_game = gettext("Annulled, with all its hands.")
        report(page, request, event, of_tournament if event.is_tournament else of_game)


def report(page: ReadOnlyAdmin, request: HttpRequest, event: Event, what: str) -> None:
    page.log_change(request, event, what)
    messages.success(request, _about(event, what))


def _end_one(page: ReadOnlyAdmin, request: HttpRequest, event: Event) -> None:
    try:
        has_ended = stuck_events.end_event(event.pk)
    except DAMAGE:  # its words could name a hidden card
        _complain(request, event, gettext("The hand in play does not replay."))
    except Refusal as refusal:
        _complain(request, event, refusal.message)
    else:
        if not has_ended:
            _complain(request, event, gettext("The table has moved on since then."))
        elif event.status == Event.Status.WAITING:
            report(page, request, event, gettext("Removed before the first deal."))
        elif event.is_tournament:
            report(page, request, event, gettext("Ended early. Finished matches stand."))
        else:
            report(page, request, event, gettext("Ended with no winner."))


def _complain(request: HttpRequest, event: Event, what: Any) -> None:
    messages.error(request, _about(event, what))


def _about(event: Event, what: Any) -> str:
    if event.is_tournament:
        return f"{event.title} ({event.pk}): {what}"
    return gettext("Game %(id)s: %(what)s") % {"id": event.pk, "what": what}
