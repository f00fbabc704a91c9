"""The replay of a stored hand, and of an uploaded record, which is shown and never kept."""

import json
from typing import Any

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from games import engine
from games.accounts.addresses import client_network
from games.pages.refusals import explains_refusals, refusal_page
from games.refusals import Refusal
from games.services.events.event import Event, load_event
from games.services.events.whereabouts import whereabouts
from games.services.history import uploads
from games.services.history.records import record_of
from games.services.history.replays import Replay, replay_of
from games.services.history.reviews import can_be_reviewed
from games.services.tables.loading import load_to_watch
from games.services.tables.options import TableOptions

from . import reviews


class UploadForm(forms.Form):
    record = forms.FileField(
        label=_("Record"),
        help_text=_("A JSON file of up to 1 MB, as a replay’s menu downloads it."),
        error_messages={"required": _("Choose a file.")},
    )
    # The page keeps the record, and sends it again to turn to another hand.
    hand = forms.IntegerField(required=False, min_value=1, widget=forms.HiddenInput)


@require_safe
@explains_refusals
def first_hand(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect("replay", load_to_watch(table_id, request.user.pk).id, 1)


@require_safe
@never_cache
@explains_refusals
def show_hand(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    table = load_to_watch(table_id, request.user.pk)
    try:
        replay = replay_of(record_of(table), number)
    except Refusal as refusal:
        return refusal_page(request, refusal, watch_url=reverse("table", args=[table.id]))
    # A record names the computer and a deleted account in English.
    first, second = (
        replace(shown, name=player.label, bot=player.bot)
        if player and player.user_id is None
        else replace(shown, avatar=player.avatar if player else "")
        for shown, player in zip(replay.players, table.players, strict=True)
    )
    replay = replace(replay, players=(first, second))
    context: dict[str, Any] = {
        "table": table,
        "names": table.labels,
        "is_live": table.status != "finished",
        "seat": table.seat_of(request.user.pk),
        "back_url": reverse("table", args=[table.id]),
    }
    if table.event and table.in_tournament:
        context["tournament"] = whereabouts(table.event.id, table.id, request.user.pk)
    elif table.event:
        event = load_event(table.event.id)
        context |= {
            "event": event,
            "in_game": _place_in_game(event, table.id),
            "is_live": event.status != "finished",
            "back_url": reverse("event", args=[event.id]),
        }
    if can_be_reviewed(table) and request.GET.get("format") != "json":
        context["review"] = reviews.shown(request, table)
    return _shown(request, replay, context)


def _place_in_game(event: Event, table_id: str) -> dict[str, Any]:
    """Where a hand stands in a game of three or four: `InGame` in static/js/replay/source.js."""
    hands = [
        (index, pairing)
        for index, pairings in enumerate(event.rounds)
        for pairing in pairings
        if pairing.outcome or pairing.table == table_id
    ]
    at = [pairing.table for _index, pairing in hands].index(table_id)
    (index, pairing), sheet = hands[at], event.format.sheet(event.progress)
    addresses = ["", *(reverse("replay", args=[each.table, 1]) for _index, each in hands), ""]
    computers = [place for place, player in enumerate(event.players) if player and player.bot]
    ordinals = {place: n for n, place in enumerate(computers, 1) if len(computers) > 1}
    return {
        "id": event.id,
        "number": index + 1,
        "target": event.options.rules.target,
        "before": [sum(line[place] for line in sheet[:index]) for place in pairing.players],
        "after": [sum(line[place] for line in sheet[: index + 1]) for place in pairing.players],
        "ordinals": [ordinals.get(place, 0) for place in pairing.players],
        "previous": addresses[at],
        "next": addresses[at + 2],
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    is_limited = False
    if form.is_valid():
        content = form.cleaned_data["record"].read()
        try:
            uploads.count_upload(client_network(request), len(content))
            record = uploads.read_upload(content)
            replay = replay_of(record, form.cleaned_data["hand"] or 1)
        except engine.GinError as error:
            form.add_error("record", error.translated(gettext))
        except Refusal as refusal:
            form.add_error("record", str(refusal.message))
            is_limited = refusal.status == 429
        else:
            return _shown(request, replay, _upload_context(record, replay))
    status = 400 if form.is_bound else 200
    response = render(request, "replay/upload.html", {"form": form}, status=status)
    if is_limited:
        response.status_code, response["Retry-After"] = 429, uploads.PERIOD_SECONDS
    return response


def _upload_context(record: engine.Record, replay: Replay) -> dict[str, Any]:
    names = [player.name for player in replay.players]
    return {
        "table": {
            "options": TableOptions(rules=record.rules, spectators="nobody"),
            "annulled": record.annulled,
        },
        "names": names,
        "record": json.dumps(record.as_dict() | {"players": names}, separators=(",", ":")),
    }


def _shown(request: HttpRequest, replay: Replay, context: dict[str, Any]) -> HttpResponse:
    """An open page asks for the next hand as JSON."""
    plain = msgspec.to_builtins(replay)
    if request.GET.get("format") == "json":
        return JsonResponse(plain)
    return render(request, "replay/replay.html", {"in_game": None, "replay": plain} | context)
