"""Joining a table: in its free seat, behind a player, or in the spectators' chat.

Chat apps fetch a link to preview it, so only a POST takes a place.
"""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.repeats import repeatable
from games.pages.refusals import explains_refusals, refusal_page
from games.pages.visitors import SitDownForm, has_account, has_name, visitor, visitor_or_new_guest
from games.refusals import Refusal
from games.services.playing.onlookers import look_over_shoulder, require_free_shoulder
from games.services.playing.seating import join_table, require_free_seat, seat_kept_for
from games.services.tables.loading import load_table, load_to_watch


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def sit_down(request: HttpRequest, table_id: str, invite: str = "") -> HttpResponse:
    table = load_table(table_id)
    seat = table.seat_of(request.user.pk)
    if seat == 0 and table.status == "waiting" and not table.is_full:
        return render(request, "lobby/own_invite.html", {"table": table})
    if seat is not None:
        return redirect("table", table.id)

    form = SitDownForm(
        request.POST if request.method == "POST" else None, has_name=has_name(request)
    )
    status = 200
    try:
        require_free_seat(table, visitor(request), invite)  # before a name is typed in vain
        if form.is_valid():
            join_table(table.id, visitor_or_new_guest(request, form), invite)
            return redirect("table", table.id)
    except Refusal as refusal:
        if refusal.code != "account_needed":
            may_watch = refusal.code == "table_full" and table.may_watch(request.user.pk)
            watch_url = reverse("table", args=[table.id]) if may_watch else ""
            return refusal_page(request, refusal, watch_url)
        status = refusal.status
    context = {
        "table": table,
        "host": table.players[0],
        "challenged": seat_kept_for(table),
        "form": form,
        "needs_account": table.options.rated and not has_account(request),
        "sit_down_url": request.path,
    }
    return render(request, "lobby/invite.html", context, status=status)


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


@require_POST
def take_name(request: HttpRequest) -> JsonResponse:
    form = SitDownForm(request.POST, has_name=has_name(request))
    if not form.is_valid():
        return JsonResponse({"message": form.errors["name"][0]}, status=400)
    visitor_or_new_guest(request, form)
    # The page puts this token into its other forms.
    return repeatable(JsonResponse({"csrf_token": get_token(request)}))
