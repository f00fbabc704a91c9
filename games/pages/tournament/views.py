"""A tournament's page, its invite, and its views for a projector and for print."""

from datetime import timedelta
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.addresses import is_local, shared_origin
from games.pages.durations import in_words
from games.pages.refusals import explains_refusals
from games.pages.visitors import SitDownForm, has_name, visitor, visitor_or_new_guest
from games.refusals import Refusal
from games.services.club.membership import with_club_key
from games.services.events import entering
from games.services.events.event import Event, NoEvent, chat_lines_in, load_event
from games.services.events.organising import MOST_SCORE
from games.services.events.states import States
from games.services.events.tournament import PAUSE_LAPSES

from .rows import Rows
from .scene import Scene
from .sections import ON_PAGE, ON_PROJECTOR, built, round_of

# What the organiser may add to a wait.
MORE_MINUTES = [timedelta(minutes=count) for count in (2, 5, 15)]
MORE_DAYS = [timedelta(days=count) for count in (1, 3, 7)]


def show(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.may_watch(request.user.pk):
        return _private(request)
    rows = Rows(Scene.of(event))
    context = _terms(event) | _live(request, event) | {"sections": built(rows, ON_PAGE)}
    is_organiser = event.is_organiser(request.user.pk)
    if is_organiser or event.status == "waiting":
        context |= _invite(request, event)
    if request.GET.get("round") in [str(number) for number in range(1, len(event.rounds))]:
        context["chosen"] = round_of(rows, int(request.GET["round"]))
    more = MORE_DAYS if rows.scene.is_leisurely else MORE_MINUTES
    context |= {
        "is_organiser": is_organiser,
        "has_name": has_name(request),
        "more_time": [(int(time.total_seconds()), in_words(time)) for time in more],
        "most_score": MOST_SCORE,
        "pause_lapses": in_words(PAUSE_LAPSES),
    }
    return render(request, "tournament/page.html", context)


def join(request: HttpRequest, event: Event, invite: str) -> HttpResponse:
    """Chat apps fetch a link to preview it, so only a POST joins."""
    given = request.POST if request.method == "POST" else None
    form = SitDownForm(given, has_name=has_name(request))
    context = _terms(event) | {"form": form}
    try:
        entering.require_free_place(event, visitor(request), invite)  # before a name is typed
        if form.is_valid():
            entering.join_event(event.id, visitor_or_new_guest(request, form), invite)
            return redirect("event", event.id)
    except Refusal as refusal:
        if refusal.code in ("event_started", "event_full"):
            context = {
                "reason": refusal.message,
                "event": event if event.may_watch(request.user.pk) else None,
            }
            return render(request, "tournament/closed.html", context, status=refusal.status)
        if refusal.code != "account_needed":
            raise
        context["needs_account"] = True
    return render(request, "tournament/invite.html", context)


@require_safe
@never_cache
@explains_refusals
def projector(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _tournament(event_id)
    if not event.may_watch(request.user.pk):
        return _private(request)
    context = _terms(event) | _live(request, event) | _invite(request, event)
    context["sections"] = built(Rows(Scene.of(event)), ON_PROJECTOR)
    return render(request, "tournament/projector.html", context)


@require_safe
@never_cache
@explains_refusals
def printout(request: HttpRequest, event_id: str) -> HttpResponse:
    event = _tournament(event_id)
    if not event.may_watch(request.user.pk):
        return _private(request)
    rows = Rows(Scene.of(event))
    context = _terms(event) | _invite(request, event)
    context |= {
        "sections": built(rows, ("summary", "standings")),
        "rounds": [round_of(rows, number + 1) for number in range(len(event.rounds))],
        "rows": rows,
        "now": timezone.now(),
    }
    return render(request, "tournament/print.html", context)


def _tournament(event_id: str) -> Event:
    event = load_event(event_id)
    if event.tournament is None:
        raise NoEvent
    return event


def _private(request: HttpRequest) -> HttpResponse:
    return render(request, "tournament/private.html", status=403)


def _terms(event: Event) -> dict[str, Any]:
    options = event.options
    kinds = {"swiss": _("Swiss"), "round_robin": _("Round robin"), "knockout": _("Knockout")}
    kind = _("League") if options.all_at_once else kinds[options.format]
    wait = in_words(timedelta(seconds=options.wait_seconds or 0))
    return {"event": event, "kind": kind, "title": options.name or kind, "wait": wait}


def _live(request: HttpRequest, event: Event) -> dict[str, Any]:
    opening = {
        "event": msgspec.to_builtins(States(event).brief(request.user.pk)),
        "chat_lines": chat_lines_in(event.id),  # these are not news to the page
        "now": timezone.now(),
    }
    return {"opening": opening}


def _invite(request: HttpRequest, event: Event) -> dict[str, Any]:
    """While people may join, and only for someone who may ask them in."""
    user_id = request.user.pk
    was_removed = event.how_left(event.place_of(user_id)) == "removed"
    may_invite = event.is_organiser(user_id) or (event.is_member(user_id) and not was_removed)
    if not event.takes_newcomers or not (may_invite or event.options.open):
        return {}
    origin = shared_origin(request)
    path = reverse("event-join", args=[event.id])
    if not event.options.open:
        path = reverse("event-invite", args=[event.id, event.invite])
    return {"invite_url": with_club_key(origin + path), "invite_is_local": is_local(origin)}
