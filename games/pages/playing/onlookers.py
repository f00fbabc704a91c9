"""Taking the place behind a player. Chat apps fetch a link to preview it, so only a POST does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.pages.refusals import explains_refusals
from games.pages.visitors import SitDownForm, has_name, visitor_or_new_guest
from games.refusals import Refusal
from games.services.playing.onlookers import look_over_shoulder, require_free_shoulder
from games.services.tables.loading import load_to_watch


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def look_on(request: HttpRequest, table_id: str, key: str) -> HttpResponse:
    table = load_to_watch(table_id, request.user.pk)
    form = SitDownForm(
        request.POST if request.method == "POST" else None, has_name=has_name(request)
    )
    try:
        seat = require_free_shoulder(table, request.user.pk, key)
        if table.shoulder_of(request.user.pk) == seat or table.status == "finished":
            return redirect("table", table.id)
        if form.is_valid():
            look_over_shoulder(table.id, visitor_or_new_guest(request, form), key)
            return redirect("table", table.id)
    except Refusal as refusal:
        refused = {
            "heading": _("This link does not work for you"),
            "explanation": refusal.message,
            "watch_url": reverse("table", args=[table.id]),
        }
        return render(request, "lobby/refused.html", refused, status=refusal.status)
    context = {"player": table.players[seat], "form": form}
    return render(request, "table/onlooker.html", context)
