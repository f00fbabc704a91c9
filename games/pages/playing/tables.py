"""Making a table, showing it, and cancelling it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.addresses import is_local, shared_origin
from games.engine import Rules
from games.pages.refusals import explains_refusals
from games.pages.visitors import (
    SitDownForm,
    has_account,
    has_name,
    last_level,
    remember_level,
    visitor,
    visitor_or_new_guest,
    visitor_or_stand_in,
)
from games.refusals import Refusal
from games.services.events.entering import create_event
from games.services.events.whereabouts import whereabouts
from games.services.playing import unread
from games.services.playing.chat import Venue
from games.services.playing.my_tables import next_waiting
from games.services.playing.seating import cancel_table, create_table, seat_kept_for
from games.services.tables.loading import Private, load_table, load_to_watch
from games.services.tables.options import TableOptions
from games.services.tables.table import Table

from .forms import NewTableForm


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(
        request.POST if request.method == "POST" else None,
        has_name=has_name(request),
        is_open="open" in request.GET,
        may_rate=has_account(request),
        players=request.GET.get("players"),
    )
    if form.is_valid():
        try:
            user = visitor_or_new_guest(request, form)
            if form.format:
                return redirect("event", create_event(user, form.event_options()).id)
            table = create_table(user, form.table_options())
            remember_level(request, table.options.bot)
            return redirect("table", table.id)
        except Refusal as refusal:
            form.add_refusal(refusal)
    return render(request, "lobby/new_table.html", {"form": form})


@require_safe
@never_cache
@explains_refusals
def show_table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        table = load_to_watch(table_id, request.user.pk)
    except Private:
        # A challenge's notice leads here, and its receiver has no seat yet.
        if seat_kept_for(load_table(table_id)) == request.user:
            return redirect("sit-down", table_id)
        raise
    if table.event and table.is_one_hand:
        return redirect("event", table.event.id)
    context: dict[str, Any] = {}
    if table.event:
        seat = table.seat_of(request.user.pk)
        context = {
            "tournament": whereabouts(table.event.id, table.id, request.user.pk),
            "waiting": table.awaits_arrivals,
            "opponent": None if seat is None else table.players[1 - seat],
        }
    elif table.status == "waiting":
        context = waiting_context(request, table)
    context |= {"table": table, "has_name": has_name(request)}
    context["chat_read"] = unread.read_up_to(Venue("match", table.id), request.user.pk)
    return render(request, "table/table.html", context)


@require_safe
@never_cache
def next_table(request: HttpRequest) -> HttpResponse:
    if table_id := next_waiting(request.user.pk):
        return redirect("table", table_id)
    messages.info(request, _("No table is waiting for you now."))
    return redirect("lobby")


def waiting_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    seat = table.seat_of(request.user.pk)
    context = {
        "waiting": True,
        "host": table.players[0],
        "challenged": seat_kept_for(table),
        "is_host": seat == 0,
        "is_seated": seat is not None,
        "form": SitDownForm(has_name=has_name(request)),
        "needs_account": table.options.rated and not has_account(request),
        "sit_down_url": reverse("sit-down", args=[table.id]),
    }
    if seat == 0:
        origin = shared_origin(request)
        context["invite_url"] = origin + reverse("invite", args=[table.id, table.invite])
        context["invite_is_local"] = is_local(origin)
    return context


@require_http_methods(["GET", "POST"])
@explains_refusals
def cancel(request: HttpRequest, table_id: str) -> HttpResponse:
    user = visitor(request)
    if request.method == "GET" or user is None:
        return redirect("table", table_id)
    try:
        cancel_table(table_id, user)
    except Refusal as refusal:
        if refusal.code == "started":  # the friend sat down just in time
            return redirect("table", table_id)
        if refusal.code != "not_found":  # else it is cancelled already, which was the wish
            raise
    messages.success(request, _("The table is cancelled."))
    return redirect("lobby")


@require_http_methods(["GET", "POST"])
@explains_refusals
def play_computer(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return redirect("lobby")
    rules = Rules(hands=1) if request.POST.get("hands") == "1" else Rules()
    # Practice stays out of the public lists.
    options = TableOptions(
        rules, bot=request.POST.get("level", last_level(request)), spectators="link"
    )
    options.check()
    table = create_table(visitor_or_stand_in(request), options)
    remember_level(request, options.bot)
    return redirect("table", table.id)
