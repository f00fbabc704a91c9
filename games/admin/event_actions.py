"""Ending and annulling the chosen games for three or four."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Event
from games.refusals import Refusal
from games.services.history import stuck_events
from games.services.history.archive import DAMAGE

from .base import ReadOnlyAdmin
from .confirming import confirmation, few


class EndingForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, event: Event, data: Any) -> None:
        # It rises with every move too, which the event's own version does not.
        moves = event.tables.aggregate(moves=Sum("version", default=0))["moves"]
        super().__init__(data, prefix=event.pk, initial={"version": event.version + moves})


@admin.action(description=_("End a stuck game"), permissions=["act"])
def end(
    page: ReadOnlyAdmin, request: HttpRequest, events: QuerySet[Event]
) -> HttpResponseBase | None:
    rows = few(request, events.filter(finished_at=None), _("These games are already over."))
    if not rows:
        return None
    answers = request.POST if "confirmed" in request.POST else None
    asked = {event: EndingForm(event, answers) for event in rows}
    if answers is None:
        return confirmation(page, request, "end", _("End a stuck game"), asked)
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
        report(page, request, event, gettext("Annulled, with all its hands."))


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
        else:
            report(page, request, event, gettext("Ended with no winner."))


def _complain(request: HttpRequest, event: Event, what: Any) -> None:
    messages.error(request, _about(event, what))


def _about(event: Event, what: Any) -> str:
    return gettext("Game %(id)s: %(what)s") % {"id": event.pk, "what": what}
