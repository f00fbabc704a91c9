"""The sections of a tournament's pages, which `runtime.live_pages` keeps current.

Everybody gets the same ones. What concerns one viewer is the work of `static/js/tournament/`.
"""

import json
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.runtime.live_pages import Reader, Section
from games.services.events.event import Event, NoEvent, load_event
from games.services.events.following import version_of

from .rows import Rows
from .scene import Scene

Context = dict[str, Any]

ON_PAGE = ("summary", "standings", "round", "earlier")
ON_PROJECTOR = ("summary", "screen")
PLAYERS_FOR_A_SECOND = 50  # of rest between rebuilds: a large tournament changes all the time
MOST_EARLIER_MATCHES = 200  # on the page. Past that, each round is a link
ROUNDS_ON_SCREEN = 4  # of a bracket


def round_name(scene: Scene, number: int) -> str:
    """`number` counts from 1."""
    if scene.event.options.all_at_once:
        return _("Matches")
    last = [_("Final"), _("Semi-finals"), _("Quarter-finals")] if scene.is_knockout else []
    to_go = scene.event.total_rounds - number
    return last[to_go] if to_go < len(last) else _("Round %(number)s") % {"number": number}


def round_of(rows: Rows, number: int) -> Context:
    matches = rows.matches(rows.event.rounds[number - 1])
    return {"number": number, "name": round_name(rows.scene, number), "matches": matches}


def _bracket(rows: Rows, first: int = 0, is_live: bool = False) -> list[Context]:
    rounds = range(first, rows.event.total_rounds if rows.scene.is_knockout else 0)
    return [
        {"name": round_name(rows.scene, n + 1), "ties": rows.bracket(n, is_live)} for n in rounds
    ]


def _facts(scene: Scene) -> str:
    """`Facts` in static/js/tournament/state.js."""
    event = scene.event
    facts = {
        "round": len(event.rounds),
        "players": event.player_count,
        "fewest": scene.tournament.fewest,
        "playing": len(event.in_play),
        "minutes": 0 if scene.is_leisurely else scene.minutes_left,
        "arrivals_end": scene.arrivals_end and scene.arrivals_end.isoformat(timespec="seconds"),
        "byes": [each.players[0] for each in scene.current if each.result == "bye"],
        "out": sorted(scene.knocked_out),
    }
    return json.dumps(facts)


def _current(rows: Rows) -> Context:
    return {"round": round_of(rows, len(rows.event.rounds))} if rows.event.rounds else {}


def _earlier(rows: Rows) -> Context:
    earlier = rows.event.rounds[:-1]
    fits = sum(map(len, earlier)) <= MOST_EARLIER_MATCHES
    rounds = [
        round_of(rows, n) if fits else {"number": n, "name": round_name(rows.scene, n)}
        for n in range(len(earlier), 0, -1)
    ]
    return {"rounds": rounds}


def _screen(rows: Rows) -> Context:
    first = max(0, rows.event.total_rounds - ROUNDS_ON_SCREEN)
    if rows.scene.is_knockout and len(rows.event.rounds) > first:
        return {"bracket": _bracket(rows, first, is_live=True)}
    return _current(rows)


CONTEXTS: dict[str, Callable[[Rows], Context]] = {
    "summary": lambda rows: {"facts": _facts(rows.scene)},
    "standings": lambda rows: {"bracket": _bracket(rows)},
    "round": _current,
    "earlier": _earlier,
    "screen": _screen,
}


def _build(name: str, rows: Rows) -> SafeString:
    context = {"event": rows.event, "scene": rows.scene, "rows": rows} | CONTEXTS[name](rows)
    return render_to_string(f"tournament/sections/{name}.html", context)


def built(rows: Rows, names: Iterable[str]) -> dict[str, SafeString]:
    return {name: _build(name, rows) for name in names}


def _fingerprints(scene: Scene) -> dict[str, Hashable]:
    """Small ones, because each is compared for every open page."""
    event = scene.event
    live = (event.version, hash(frozenset(scene.tables.items())))
    # Each correction is logged, so their count stands for any change to an earlier round.
    earlier = (len(event.rounds), len(event.corrections), hash(tuple(event.players)))
    return {
        "summary": (event.version, scene.minutes_left, scene.arrivals_end),
        "standings": event.version,
        "round": live,
        "earlier": earlier,
        "screen": live,
    }


class LiveTournament:
    """One reading for all the pages of a tournament in this process."""

    _scene: Scene

    def __init__(self, event_id: str) -> None:
        self._id = event_id
        self._event: Event | None = None  # the latest, which may be ahead of the scene
        self._fingerprints: dict[str, Hashable] = {}
        self._rests_until = 0.0
        self.sections: Mapping[str, Section] = {
            name: Section(
                name, partial(self._fingerprint, name), partial(self._render, name), subject=self
            )
            for name in CONTEXTS
        }

    def read(self) -> None:
        if self._event is None or version_of(self._id) != self._event.version:
            self._event = None
            with suppress(NoEvent):
                self._event = load_event(self._id)
        if self._event and time.monotonic() >= self._rests_until:
            self._scene = Scene.of(self._event)
            self._fingerprints = _fingerprints(self._scene)
            self._rests_until = time.monotonic() + self._event.player_count // PLAYERS_FOR_A_SECOND

    def admits(self, reader: Reader) -> bool:
        return self._event is not None and self._event.may_watch(reader)

    def _fingerprint(self, name: str, _everybody: object) -> dict[Reader, Hashable]:
        return {None: self._fingerprints[name]}

    def _render(self, name: str, _everybody: Reader) -> str:
        return _build(name, Rows(self._scene))
