"""What can be done with the chosen matches. Each action lands in the admin log."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.downloads import download
from games.models import Match
from games.refusals import Refusal
from games.services.events.advancing import fire
from games.services.history import archive, stuck_matches, verifying
from games.services.history.stuck_events import annul_matches

from . import event_actions, exports
from .base import ReadOnlyAdmin
from .confirming import MOST_AT_ONCE, confirmation, few
from .log import log_selection
from .spreadsheets import CSV


@admin.action(description=_("Export as CSV"), permissions=["view"])
def export_csv(_page: Any, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponseBase:
    log_selection(request, matches, gettext("Exported as CSV."))
    chunks = exports.results_csv(matches, timezone.get_current_timezone())
    return download(f"matches-{timezone.localdate()}.csv", CSV, chunks)


@admin.action(description=_("Export as records"), permissions=["view"])
def export_records(_page: Any, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponseBase:
    log_selection(request, matches, gettext("Exported as records."))
    chunks = exports.records_zip(matches, timezone.get_current_timezone())
    return download(f"records-{timezone.localdate()}.zip", "application/zip", chunks)


@admin.action(description=_("Verify against the engine"), permissions=["view"])
def verify(_page: Any, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponseBase | None:
    rows = list(matches[: MOST_AT_ONCE + 1])
    if len(rows) > MOST_AT_ONCE:
        log_selection(request, matches, gettext("Verified, with the verdicts as CSV."))
        return download(f"verdicts-{timezone.localdate()}.csv", CSV, exports.verdicts_csv(matches))
    found = {table_id: fault for table_id, fault in verifying.faults(rows) if fault}
    for table_id, fault in found.items():
        _complain(request, table_id, fault)
    if sound := len(rows) - len(found):
        agree = ngettext(
            "%(count)s match agrees with the engine.",
            "%(count)s matches agree with the engine.",
            sound,
        )
        messages.success(request, agree % {"count": sound})
    log_selection(request, matches, gettext("Verified. Faults: %(count)s.") % {"count": len(found)})
    return None


class EndingForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    winner = forms.ChoiceField()

    def __init__(self, match: Match, data: Any) -> None:
        super().__init__(data, prefix=match.pk, initial={"version": match.version})
        can_be_won = match.status != Match.Status.WAITING and not match.is_one_hand
        names = archive.labels_of(match) if can_be_won else []
        choices = [("none", gettext("No winner")), *enumerate(names)]
        self.fields["winner"] = forms.ChoiceField(
            choices=choices, initial="none", widget=forms.RadioSelect
        )


@admin.action(description=_("End a stuck match"), permissions=["act"])
def end(
    page: ReadOnlyAdmin, request: HttpRequest, matches: QuerySet[Match]
) -> HttpResponseBase | None:
    rows = few(request, matches.filter(finished_at=None), _("These matches are already over."))
    if not rows:
        return None
    answers = request.POST if "confirmed" in request.POST else None
    asked = {match: EndingForm(match, answers) for match in rows}
    if answers is None:
        return confirmation(page, request, "end", _("End a stuck match"), asked)
    for match, form in asked.items():
        if not form.is_valid():
            _complain(request, match.pk, gettext("Choose a winner, or none."))
            continue
        try:
            _end_one(page, request, match, **form.cleaned_data)
        except Refusal as refusal:
            _complain(request, match.pk, refusal.message)
    # Only now, as ending an event also ends its other table, which may be among these.
    for event_id in {match.event_id for match in rows if match.event_id}:
        fire(event_id)
    return None


@transaction.atomic
def _end_one(
    page: ReadOnlyAdmin, request: HttpRequest, match: Match, version: int, winner: str
) -> None:
    seat = None if winner == "none" else int(winner)
    table = stuck_matches.end_stuck_match(match.pk, version, seat)
    if table is None:
        what = gettext("Removed before the first deal.")
    elif seat is None:
        what = gettext("Ended with no winner.")
    else:
        what = gettext("Ended. Winner: %(name)s.") % {"name": table.labels[seat]}
    page.log_change(request, match, what)
    messages.success(request, _about(match.pk, what))
    if match.event and match.is_one_hand:
        event_actions.report(page, request, match.event, what)


@admin.action(description=_("Annul the result and recompute ratings"), permissions=["act"])
def annul(
    page: ReadOnlyAdmin, request: HttpRequest, matches: QuerySet[Match]
) -> HttpResponseBase | None:
    standing = matches.filter(finished_at__isnull=False, annulled=False)
    rows = few(request, standing, _("These matches have no result to annul."))
    if not rows:
        return None
    if "confirmed" not in request.POST:
        title = _("Annul the result and recompute ratings")
        return confirmation(page, request, "annul", title, dict.fromkeys(rows))
    what = gettext("Annulled, and ratings recomputed.")
    with transaction.atomic():
        annulled = annul_matches([match.pk for match in rows if not match.is_one_hand])
        for match in (row for row in rows if row.pk in annulled):
            page.log_change(request, match, what)
            messages.success(request, _about(match.pk, what))
    for event in {match.event for match in rows if match.event and match.is_one_hand}:
        event_actions.annul_one(page, request, event)
    return None


def _complain(request: HttpRequest, table_id: str, what: Any) -> None:
    messages.error(request, _about(table_id, what))


def _about(table_id: str, what: Any) -> str:
    return gettext("Match %(id)s: %(what)s") % {"id": table_id, "what": what}
