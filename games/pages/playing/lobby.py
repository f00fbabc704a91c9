"""The home and watch pages, and their lists alone for the script that keeps them current."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.pages.visitors import visitor
from games.services.club.challenges import declined_lately
from games.services.playing.lobby import (
    MOST_WATCHED,
    Listing,
    challenges_to,
    latest_results,
    live_matches,
    my_matches,
    open_tables,
)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/home.html", _lists(request))


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/_lists.html", _lists(request))


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/watch.html", _watch_lists())


@require_safe
@never_cache
def watch_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/_watch_lists.html", _watch_lists())


def _watch_lists() -> dict[str, Any]:
    return {"live": live_matches(MOST_WATCHED), "results": latest_results()}


def _lists(request: HttpRequest) -> dict[str, Any]:
    user = visitor(request)
    mine = my_matches(user) if user else []
    my_ids = {match.id for match in mine}
    return {
        "mine": [from_seat(match) for match in mine if match.status != "finished"],
        "finished": [from_seat(match) for match in mine if match.status == "finished"],
        "challenges": challenges_to(user) if user else [],
        "declined": declined_lately(user) if user else [],
        "open_tables": open_tables(user),
        "live": [match for match in live_matches() if match.id not in my_ids],
    }


def from_seat(match: Listing) -> dict[str, Any]:
    me = match.seat or 0
    return {
        "match": match,
        "opponent": match.players[1 - me],
        "my_score": match.scores[me],
        "their_score": match.scores[1 - me],
    }
