"""The home and watch pages, and their sections, which `runtime.live_pages` keeps current."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.pages.visitors import last_level, visitor
from games.runtime.live_pages import Section
from games.services.blocking import kept_apart
from games.services.club import rating_cap, regulars
from games.services.club.challenges import challenge_fingerprints, declined_lately
from games.services.events import listing, tournament_listing
from games.services.events.listing import EventListing
from games.services.events.tournament_listing import TournamentListing
from games.services.playing import lobby
from games.services.playing.lobby import (
    LATEST_RESULTS,
    MOST_LISTED,
    MOST_WATCHED,
    RECENT_FINISHED,
    Listing,
)
from games.services.tables.options import LEVEL_NAMES

Context = dict[str, Any]
Line = Listing | EventListing | TournamentListing
Fingerprints = Callable[[Collection[int]], Mapping[Any, Hashable]]


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    levels = {"levels": LEVEL_NAMES.items(), "last_level": last_level(request)}
    return render(request, "lobby/home.html", _home_lists(request) | levels)


@require_safe
@never_cache
def lists(request: HttpRequest) -> HttpResponse:
    """For pages left open since the first release, as is `watch_lists`."""
    return render(request, "lobby/_lists.html", _home_lists(request))


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/watch.html", _tournaments() | _playing_now() | _results())


@require_safe
@never_cache
def watch_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/_watch_lists.html", _tournaments() | _playing_now() | _results())


def from_seat(match: Line) -> Context:
    if not isinstance(match, Listing):
        return {"match": match}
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
    if user:
        regulars.note_opponents(user)
        context |= regulars_context(user)
    my_ids = {row["match"].id for row in context.get("mine", ())}
    for name, matches in (_tournaments() | _open(request.user.pk) | _live()).items():
        context[name] = [match for match in matches if match.id not in my_ids]
    return context


def _challenges(user: User) -> Context:
    challenges = _with_cap_foreseen(lobby.challenges_to(user), user.pk)
    return {"challenges": challenges, "declined": declined_lately(user)}


def _with_cap_foreseen(tables: list[Listing], user_id: int | None) -> list[Listing]:
    """The cap is settled at the first deal, but a list must not promise a rating before that."""
    undealt = [it for it in tables if user_id and it.rated and it.status == "waiting"]
    others = rating_cap.reached_with_hosts().get(user_id or 0, ()) if undealt else ()
    capped = {
        table.id
        for table in undealt
        if any(each and each.user_id in others for each in (*table.players, table.challenged))
    }
    return [replace(table, rated=False) if table.id in capped else table for table in tables]


def _cap_fingerprints(_readers: Collection[int]) -> Mapping[int, Hashable]:
    return rating_cap.reached_with_hosts()


def _mine(user: User) -> Context:
    lines: list[Line] = [
        *tournament_listing.mine(user.pk),
        *listing.my_unfinished(user.pk),
        *_with_cap_foreseen(lobby.my_unfinished(user.pk), user.pk),
    ]
    return {"mine": [from_seat(line) for line in sorted(lines, key=lambda it: not it.waits_on_me)]}


def _finished(user: User) -> Context:
    lists = [each.my_results(user.pk) for each in (lobby, listing, tournament_listing)]
    return {
        "finished": [from_seat(line) for line in _latest(RECENT_FINISHED, "changed_at", *lists)]
    }


def _tournaments() -> Context:
    return {"tournaments": tournament_listing.public()}


def regulars_context(user: User) -> Context:
    return {"regulars": regulars.regulars_of(user.pk)}


def _open(user_id: int | None) -> Context:
    tables = _with_cap_foreseen(lobby.open_tables(), user_id)
    apart = kept_apart([user_id]) if user_id and tables else set()
    hosted = ((table, table.players[0]) for table in tables)
    return {
        "open_tables": [it for it, host in hosted if host and (user_id, host.user_id) not in apart]
    }


def _open_fingerprints(_readers: Collection[int | None]) -> dict[int | None, Hashable]:
    """Where a block hides a table, or the cap unrates it, that reader has a list of their own."""
    shared = lobby.open_fingerprint()
    if not shared:
        return {None: shared}
    hosts = lobby.open_hosts()
    hidden: dict[int, set[int]] = defaultdict(set)
    for user_id, other_id in kept_apart(hosts):
        if other_id in hosts:
            hidden[user_id].add(other_id)
    capped = rating_cap.reached_with_hosts()
    own: dict[int | None, Hashable] = {
        user: (shared, frozenset(hidden[user]), capped.get(user)) for user in {*hidden, *capped}
    }
    return own | {None: shared}


def _live(most: int = MOST_LISTED) -> Context:
    return {"live": _latest(most, "created_at", lobby.live_matches(most), listing.live(most))}


def _live_fingerprint(most: int = MOST_LISTED) -> Hashable:
    return lobby.live_fingerprint(most), listing.live_fingerprint(most)


def _playing_now() -> Context:
    return _live(MOST_WATCHED)


def _results() -> Context:
    lists = [each.latest_results() for each in (lobby, listing, tournament_listing)]
    return {"results": _latest(LATEST_RESULTS, "changed_at", *lists)}


def _results_fingerprint() -> Hashable:
    return tuple(each.results_fingerprint() for each in (lobby, listing, tournament_listing))


def _latest(most: int, by: str, *lists: Sequence[Line]) -> list[Line]:
    """Of lists that each begin with their latest."""
    lines: Iterable[Line] = merge(*lists, key=attrgetter(by), reverse=True)
    return list(islice(lines, most))


def _together(*parts: Fingerprints) -> Fingerprints:
    def fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
        found = [part(user_ids) for part in parts]
        return {user: tuple(each.get(user) for each in found) for user in set().union(*found)}

    return fingerprints


def _shared(name: str, fingerprint: Callable[[], Hashable], read: Callable[[], Context]) -> Section:
    return Section(
        name,
        lambda _everybody: {None: fingerprint()},
        lambda _everybody: render_to_string(f"lobby/sections/{name}.html", read()),
    )


def personal_section(
    name: str, fingerprints: Fingerprints, read: Callable[[User], Context]
) -> Section:
    def build(user_id: int | None) -> str:
        # There is no request here, so the page's script puts its own token into any form.
        context: Context = {"user": User(pk=user_id), "csrf_token": "-"}
        if user_id:
            context |= read(context["user"])
        return render_to_string(f"lobby/sections/{name}.html", context)

    return Section(name, lambda readers: fingerprints([*filter(None, readers)]), build, True)


TOURNAMENTS_SECTION = _shared("tournaments", tournament_listing.public_fingerprint, _tournaments)
HOME_SECTIONS = (
    personal_section(
        "challenges", _together(challenge_fingerprints, _cap_fingerprints), _challenges
    ),
    personal_section(
        "mine",
        _together(
            lobby.unfinished_fingerprints,
            listing.unfinished_fingerprints,
            tournament_listing.unfinished_fingerprints,
            _cap_fingerprints,
        ),
        _mine,
    ),
    TOURNAMENTS_SECTION,
    personal_section("online", regulars.online_fingerprints, regulars_context),
    Section(
        "open",
        _open_fingerprints,
        lambda reader: render_to_string("lobby/sections/open.html", _open(reader)),
        has_exceptions=True,
    ),
    _shared("live", _live_fingerprint, _live),
    personal_section(
        "finished", _together(lobby.finished_fingerprints, listing.finished_fingerprints), _finished
    ),
)
WATCH_SECTIONS = (
    TOURNAMENTS_SECTION,
    _shared("playing", lambda: _live_fingerprint(MOST_WATCHED), _playing_now),
    _shared("results", _results_fingerprint, _results),
)
