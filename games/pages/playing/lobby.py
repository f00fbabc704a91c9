"""The home and watch pages, and their sections, which `runtime.live_pages` keeps current."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.pages.visitors import visitor
from games.runtime.live_pages import Section
from games.services.club.challenges import challenge_fingerprints, declined_lately
from games.services.playing import lobby
from games.services.playing.lobby import MOST_WATCHED, Listing

Context = dict[str, Any]


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/home.html", _home_lists(request))


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    """For pages left open since the first release, as is `watch_lists`."""
    return render(request, "lobby/_lists.html", _home_lists(request))


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/watch.html", _playing_now() | _results())


@require_safe
@never_cache
def watch_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/_watch_lists.html", _playing_now() | _results())


def from_seat(match: Listing) -> Context:
    me = match.seat or 0
    return {
        "match": match,
        "opponent": match.players[1 - me],
        "my_score": match.scores[me],
        "their_score": match.scores[1 - me],
    }


def _home_lists(request: HttpRequest) -> Context:
    user = visitor(request)
    context = _challenges(user) | _mine(user) | _finished(user) if user else {}
    my_ids = {row["match"].id for row in context.get("mine", ())}
    for name, matches in (_open() | _live()).items():
        context[name] = [match for match in matches if match.id not in my_ids]
    return context


def _challenges(user: User) -> Context:
    return {"challenges": lobby.challenges_to(user), "declined": declined_lately(user)}


def _mine(user: User) -> Context:
    return {"mine": [from_seat(match) for match in lobby.my_unfinished(user.pk)]}


def _finished(user: User) -> Context:
    return {"finished": [from_seat(match) for match in lobby.my_results(user.pk)]}


def _open() -> Context:
    return {"open_tables": lobby.open_tables()}


def _live() -> Context:
    return {"live": lobby.live_matches()}


def _playing_now() -> Context:
    return {"live": lobby.live_matches(MOST_WATCHED)}


def _results() -> Context:
    return {"results": lobby.latest_results()}


def _shared(name: str, fingerprint: Callable[[], Hashable], read: Callable[[], Context]) -> Section:
    return Section(
        name,
        lambda _everybody: {None: fingerprint()},
        lambda _everybody: render_to_string(f"lobby/sections/{name}.html", read()),
    )


def _personal(
    name: str,
    fingerprints: Callable[[Collection[int]], Mapping[Any, Hashable]],
    read: Callable[[User], Context],
) -> Section:
    def build(user_id: int | None) -> str:
        # There is no request here, so the page's script puts its own token into any form.
        context: Context = {"user": User(pk=user_id), "csrf_token": "-"}
        if user_id:
            context |= read(context["user"])
        return render_to_string(f"lobby/sections/{name}.html", context)

    return Section(name, lambda readers: fingerprints([*filter(None, readers)]), build, True)


HOME_SECTIONS = (
    _personal("challenges", challenge_fingerprints, _challenges),
    _personal("mine", lobby.unfinished_fingerprints, _mine),
    _shared("open", lobby.open_fingerprint, _open),
    _shared("live", lobby.live_fingerprint, _live),
    _personal("finished", lobby.finished_fingerprints, _finished),
)
WATCH_SECTIONS = (
    _shared("playing", lambda: lobby.live_fingerprint(MOST_WATCHED), _playing_now),
    _shared("results", lobby.results_fingerprint, _results),
)
