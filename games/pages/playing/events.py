"""An event's page, its invite, and the forms on them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.pages.refusals import explains_refusals
from games.pages.visitors import SitDownForm, has_name, visitor_or_new_guest
from games.services.events import entering
from games.services.events.event import load_event, load_to_watch


@require_safe
@never_cache
@explains_refusals
def show_event(request: HttpRequest, event_id: str) -> HttpResponse:
    event = load_to_watch(event_id, request.user.pk)
    return render(request, "event/event.html", {"event": event, "has_name": has_name(request)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def take_place(request: HttpRequest, event_id: str, invite: str) -> HttpResponse:
    """Chat apps fetch a link to preview it, so only a POST takes a place."""
    event = load_event(event_id)
    if event.place_of(request.user.pk) is None:
        entering.require_free_place(event, None, invite)
        form = SitDownForm(
            request.POST if request.method == "POST" else None, has_name=has_name(request)
        )
        if not form.is_valid():
            return render(request, "event/invite.html", {"event": event, "form": form})
        entering.join_event(event.id, visitor_or_new_guest(request, form), invite)
    return redirect("event", event.id)
