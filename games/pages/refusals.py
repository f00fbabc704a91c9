"""A service's refusal as a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from games.refusals import Refusal

View = Callable[..., HttpResponse]

# By code: a heading, and what to do next. Any other refusal speaks for itself.
WORDS = {
    "not_found": (
        _("This table is gone"),
        _("It was cancelled, or the link is incomplete. Ask for a new one, or make your own."),
    ),
    "wrong_invite": (
        _("This invite does not fit"),
        _("The link may have been cut short when it was copied. Ask your friend to send it again."),
    ),
    "table_full": (
        _("The seat is taken"),
        _("If it was you who took it, go back to the browser where you sat down, or sign in."),
    ),
    "event_full": (
        _("All the places are taken"),
        _("If one of them is yours, go back to the browser where you sat down, or sign in."),
    ),
    "private": (
        _("This table is private"),
        _("Only its players can open it. To take a seat, you need the invite link."),
    ),
}


def refusal_page(request: HttpRequest, refusal: Refusal, watch_url: str = "") -> HttpResponse:
    heading, explanation = WORDS.get(refusal.code, (_("That did not work"), refusal.message))
    context = {
        "heading": heading,
        "explanation": explanation,
        "watch_url": watch_url,
        "may_be_a_player": refusal.code in ("table_full", "event_full", "private", "seat_kept"),
    }
    return render(request, "lobby/refused.html", context, status=refusal.status)


def explains_refusals(view: View) -> View:
    @wraps(view)
    def explaining(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return explaining
