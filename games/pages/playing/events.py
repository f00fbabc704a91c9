"""The page of a game of three or four, its invite, and the forms on them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import models
from games.accounts.addresses import is_local, shared_origin
from games.pages.refusals import explains_refusals, refusal_page
from games.pages.tournament import views as tournament
from games.pages.visitors import SitDownForm, has_name, visitor, visitor_or_new_guest
from games.refusals import Refusal
from games.services.club.membership import with_club_key
from games.services.events import entering
from games.services.events.event import (
    Event,
    NoEvent,
    chat_lines_in,
    load_event,
    require_may_watch,
)
from games.services.events.states import state_for
from games.services.tables.options import LEVEL_NAMES, BadField
from games.services.tables.table import Player


class TakePlaceForm(SitDownForm):
    """Where there are partners, it also asks for a side, of those that have room."""

    def __init__(self, *args: Any, event: Event, has_name: bool) -> None:
        super().__init__(*args, has_name=has_name)
        sides = event.format.sides
        # The lowest free place of each side.
        self._places = {sides[place]: place for place in reversed(event.free_places)}
        if len(set(sides)) < len(sides) and any(event.entrants):
            self.fields["side"] = forms.TypedChoiceField(
                label=_("Your side"),
                choices=[(side, _side_in_words(event, side)) for side in sorted(self._places)],
                coerce=int,
                initial=sides[event.free_places[0]],
                required=False,
                widget=forms.RadioSelect,
                error_messages={"invalid_choice": _("That side has no free place any more.")},
            )

    @property
    def place(self) -> int | None:
        return self._places.get(self.cleaned_data.get("side", ""))


def _side_in_words(event: Event, side: int) -> str:
    seated = [pair for pair in zip(event.format.sides, event.players, strict=True) if pair[1]]
    partners = [player for theirs, player in seated if theirs == side]
    named = partners or [player for _side, player in seated]
    sentence = _("With %(names)s") if partners else _("Against %(names)s")
    return sentence % {"names": ", ".join(player.label for player in named if player)}


@require_safe
@never_cache
@explains_refusals
def show_event(request: HttpRequest, event_id: str) -> HttpResponse:
    event = load_event(event_id)
    if event.tournament:
        return tournament.show(request, event)
    require_may_watch(event, request.user.pk)
    context = {
        "event": event,
        "table": event,
        "waiting": event.status == "waiting",
        "has_name": has_name(request),
        "levels": LEVEL_NAMES.items(),
        "most_computers": max(event.format.computer_places),
        "opening": {
            "event": msgspec.to_builtins(state_for(event, request.user.pk)),
            "chat_lines": chat_lines_in(event.id),  # these are not news to the page
        },
    }
    if event.status == "waiting" and event.is_member(request.user.pk):
        context["is_rematch"] = models.Event.objects.filter(rematch=event.id).exists()
        origin = shared_origin(request)
        invite = reverse("event-invite", args=[event.id, event.invite])
        context["invite_url"] = with_club_key(origin + invite)
        context["invite_is_local"] = is_local(origin)
    return render(request, "event/event.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def take_place(request: HttpRequest, event_id: str, invite: str = "") -> HttpResponse:
    """Chat apps fetch a link to preview it, so only a POST takes a place."""
    event = load_event(event_id)
    if event.place_of(request.user.pk) is not None:
        return redirect("event", event.id)
    if event.tournament:
        return tournament.join(request, event, invite)
    try:
        entering.require_free_place(event, visitor(request), invite)  # before a name is typed
        given = request.POST if request.method == "POST" else None
        form = TakePlaceForm(given, event=event, has_name=has_name(request))
        if form.is_valid():
            entering.join_event(event.id, visitor_or_new_guest(request, form), invite, form.place)
            return redirect("event", event.id)
    except Refusal as refusal:
        if refusal.code == "place_taken":  # this very moment
            messages.error(request, str(refusal.message))
            return redirect("event-invite", event.id, invite)
        watch_url = reverse("event", args=[event.id]) if event.may_watch(request.user.pk) else ""
        return refusal_page(request, refusal, watch_url)
    seated = [player for player in event.players if player]
    hosts = [player for player in seated if event.is_organiser(player.user_id)] or seated
    context = {
        "event": event,
        "table": event,
        "host": hosts[0] if hosts else Player.of(None),
        "seated": seated,
        "form": form,
        "sit_down_url": request.path,
    }
    return render(request, "event/invite.html", context)


@require_POST
def change_place(request: HttpRequest, event_id: str) -> HttpResponse:
    def move() -> None:
        user = visitor(request)
        if user is None:
            raise Refusal("not_seated", _("You have no place in this game."), 403)
        try:
            place = forms.IntegerField().clean(request.POST.get("place"))
        except forms.ValidationError as error:
            raise BadField("place", error.messages[0]) from None
        entering.join_event(event_id, user, place=place)

    return answer_in_json(move)


@require_POST
def seat_computers(request: HttpRequest, event_id: str) -> HttpResponse:
    level = request.POST.get("level", "")
    return answer_in_json(lambda: entering.seat_computers(event_id, request.user.pk, level))


@require_POST
def withdraw(request: HttpRequest, event_id: str) -> HttpResponse:
    return answer_in_json(lambda: entering.withdraw(event_id, request.user.pk))


def answer_in_json(act: Callable[[], object]) -> HttpResponse:
    """For a form that the page sends by script. What it changed reaches the page by its socket."""
    try:
        act()
    except Refusal as refusal:
        return JsonResponse({"message": str(refusal.message)}, status=refusal.status)
    return JsonResponse({})


@require_http_methods(["GET", "POST"])
@explains_refusals
def leave_room(request: HttpRequest, event_id: str) -> HttpResponse:
    """Once the game has begun, leaving ends it for all, and its page asks first."""
    with suppress(NoEvent):
        if request.method == "GET" or not entering.give_up_place(event_id, request.user.pk):
            return redirect("event", event_id)
    return redirect("lobby")


@require_http_methods(["GET", "POST"])
@explains_refusals
def cancel(request: HttpRequest, event_id: str) -> HttpResponse:
    if request.method == "GET":
        return redirect("event", event_id)
    try:
        entering.cancel_event(event_id, request.user.pk)
    except Refusal as refusal:
        if refusal.code == "event_started":  # the last player sat down just in time
            return redirect("event", event_id)
        if refusal.code != "not_found":  # else it is cancelled already, which was the wish
            raise
    messages.success(request, _("The game is cancelled."))
    return redirect("lobby")


@require_http_methods(["GET", "POST"])
@explains_refusals
def play_again(request: HttpRequest, event_id: str) -> HttpResponse:
    user = visitor(request)
    if request.method == "GET" or user is None:
        return redirect("event", event_id)
    return redirect("event", entering.play_again(event_id, user).id)
