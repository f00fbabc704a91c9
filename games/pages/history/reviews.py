"""Asking for a match's review, and what the replay shows of it."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.addresses import client_network
from games.pages.refusals import explains_refusals
from games.refusals import Refusal
from games.review import Split, summarise
from games.review.report import EDITION
from games.services.history import reviews
from games.services.history.records import closed_hands
from games.services.tables.table import Table

from .review_words import note_on


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    """The replay asks for JSON. A form or a link is sent on to the replay."""
    table, status = reviews.table_to_review(table_id, request.user.pk), 200
    if request.method == "POST":
        try:
            reviews.ask(table.id, request.user.pk, client_network(request))
        except Refusal as refusal:  # the panel says why
            status = refusal.status
    if request.GET.get("format") == "json":
        return JsonResponse(shown(request, table), status=status)
    return redirect(reverse("replay", args=[table.id, 1]) + "?review")


def shown(request: HttpRequest, table: Table) -> dict[str, Any]:
    progress = reviews.progress_of(table)
    context: dict[str, Any] = {
        "stage": progress.stage,
        "ahead": progress.ahead,
        "done": sum(hand.edition == EDITION for hand in progress.hands),
        "total": closed_hands(table),
    }
    is_settled = progress.stage in ("done", "unasked")
    graded = progress.hands if is_settled else ()
    notes = [asdict(note_on(one)) for hand in graded for one in hand.decisions]
    if progress.stage == "done":
        context |= _summary(table, progress, table.seat_of(request.user.pk) or 0)
    elif progress.stage in ("unasked", "failed"):
        context["refusal"] = reviews.why_no_room(client_network(request))
    panel = render_to_string("replay/_review.html", context)
    return {"stage": progress.stage, "panel": panel, "notes": notes}


def _summary(table: Table, progress: reviews.Progress, seat: int) -> dict[str, Any]:
    """From the side of `seat`, who comes first."""
    summary = summarise(progress.hands)
    players = [
        {
            "seat": number,
            "name": table.labels[number],
            "summary": summary.players[number],
            "costliest": [note_on(one) for one in summary.players[number].costliest],
        }
        for number in (seat, 1 - seat)
    ]
    labels = _("Luck"), _("Decisions"), _("Unexplained"), _("Difference")
    totals = _parts(summary.total, seat)
    axis = min(0, *totals), max(1, *totals)
    return {
        "table": table,
        "players": players,
        "is_outdated": any(hand.edition != EDITION for hand in progress.hands),
        "has_clock_moves": reviews.has_clock_moves(table),
        "bars": [
            _bar(label, value, axis, seat) for label, value in zip(labels, totals, strict=True)
        ],
        "labels": labels,
        "by_hand": [
            (hand.number, [_signed(value) for value in _parts(hand.split, seat)])
            for hand in summary.hands
        ],
    }


def _parts(split: Split, seat: int) -> list[int]:
    parts = split.luck, split.decisions, split.unexplained, split.points
    return [-part if seat else part for part in parts]


def _bar(label: str, value: int, axis: tuple[int, int], seat: int) -> dict[str, Any]:
    """In hundredths of the axis, which runs from the lowest value to the highest."""
    low, high = axis
    zero, end = (round(100 * (point - low) / (high - low)) for point in (0, value))
    return {
        "label": label,
        "value": _signed(value),
        "zero": zero,
        "x": min(zero, end),
        "width": abs(end - zero),
        "favours": 1 - seat if value < 0 else seat,
    }


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"
