"""Games for three or four as single lines in lists. A list takes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games import models
from games.accounts.models import User
from games.engine import Rules
from games.formats import FORMATS, TOURNAMENTS
from games.services.playing.lobby import (
    LATEST_RESULTS,
    MOST_LISTED,
    RECENT_FINISHED,
    unfinished_events_of,
)
from games.services.playing.presence import alive_since
from games.services.queries import among
from games.services.tables.table import Player

from .event import Event, event_from

# For how long a result is part of its players' fingerprints. Pages catch up far sooner.
NEWS_FOR = timedelta(minutes=10)
AT_ONE_TABLE = Q(format__in=sorted(FORMATS.keys() - TOURNAMENTS.keys()))
WITH_A_RESULT = ("score", "withdrawal", "resign", "forfeit")

Turn = Literal["my_move", "my_ready", "theirs"]


@dataclass(frozen=True, slots=True)
class Side:
    """A player, or two partners."""

    players: tuple[Player, ...]
    points: int
    final: int | None  # with bonuses
    has_won: bool


@dataclass(frozen=True, slots=True)
class EventListing:
    id: str
    format: str
    status: str
    rules: Rules
    turn_seconds: int | None
    turn_days: int | None
    is_public: bool
    sides: tuple[Side, ...]  # those with a player
    free_places: int
    ended_by: str
    annulled: bool
    created_at: datetime
    changed_at: datetime  # its end, or else its start
    # The viewer's part in it.
    has_won: bool
    has_lost: bool
    left: str
    turn: Turn | None  # None while they have no table

    @property
    def waits_on_me(self) -> bool:
        return self.turn in ("my_move", "my_ready")


def my_unfinished(user_id: int) -> list[EventListing]:
    rows = list(
        with_entrants(unfinished_events_of(user_id).filter(AT_ONE_TABLE).order_by("-created_at"))
    )
    turns = _turns([row.pk for row in rows])
    return [listing_of(row, user_id, turns.get((row.pk, user_id))) for row in rows]


def my_results(user_id: int) -> list[EventListing]:
    return listings(finished_by(user_id).order_by("-finished_at")[:RECENT_FINISHED], user_id)


def finished_by(user_id: int | None) -> QuerySet[models.Event]:
    places = models.Entrant.objects.filter(user=user_id or 0)
    return models.Event.objects.filter(
        AT_ONE_TABLE, pk__in=places.values("event"), status="finished"
    )


def live(most: int = MOST_LISTED) -> list[EventListing]:
    """Those that anyone may watch, with a player at one of their tables."""
    return listings(_live()[:most])


def latest_results() -> list[EventListing]:
    return listings(_results()[:LATEST_RESULTS])


def attended() -> QuerySet[models.Event]:
    present = models.Presence.objects.filter(
        seat__isnull=False, server__seen_at__gte=alive_since()
    ).values("match_id")
    tables = models.Match.objects.filter(pk__in=present)
    return models.Event.objects.filter(pk__in=tables.values("event"), status="playing")


def listings(events: QuerySet[models.Event], user_id: int | None = None) -> list[EventListing]:
    return [listing_of(row, user_id) for row in with_entrants(events)]


def with_entrants(events: QuerySet[models.Event]) -> QuerySet[models.Event]:
    entrants = models.Entrant.objects.select_related("user")
    return events.prefetch_related(None).prefetch_related(Prefetch("entrants", entrants))


def event_of(row: models.Event) -> Event:
    """For a row that was read `with_entrants`."""
    return event_from(row, list(row.entrants.all()))


def listing_of(
    row: models.Event, user_id: int | None = None, turn: Turn | None = None
) -> EventListing:
    event = event_of(row)
    sides, place = _sides(event), event.place_of(user_id)
    me = None if place is None else event.entrants[place]
    has_won = place is not None and sides[event.format.sides[place]].has_won
    is_decided = any(side.has_won for side in sides.values())
    return EventListing(
        id=row.pk,
        format=row.format,
        status=row.status,
        rules=event.options.rules,
        turn_seconds=row.turn_seconds,
        turn_days=row.turn_days,
        is_public=row.spectators == "anyone",
        sides=tuple(sides.values()),
        free_places=len(event.free_places),
        ended_by=row.ended_by,
        annulled=row.annulled,
        created_at=row.created_at,
        changed_at=row.finished_at or row.created_at,
        has_won=has_won,
        has_lost=me is not None and is_decided and not has_won,
        left=me.left if me else "",
        turn=turn,
    )


# A list's fingerprint changes whenever the list does. `version` rises with each score and name.


def live_fingerprint(most: int = MOST_LISTED) -> Hashable:
    return tuple(_live().values_list("pk", "version")[:most])


def results_fingerprint() -> Hashable:
    return tuple(_results().values_list("pk", "version")[:LATEST_RESULTS])


def unfinished_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    readers = among(user_ids)
    has_reader = Exists(models.Entrant.objects.filter(event=OuterRef("pk"), user__in=readers))
    events = models.Event.objects.filter(
        AT_ONE_TABLE, has_reader | Q(organiser__in=readers), finished_at=None
    )
    rows = list(events.values_list("pk", "version", "organiser", "entrants__user"))
    turns = _turns({row[0] for row in rows})
    found: dict[int, set[Hashable]] = defaultdict(set)
    for event_id, version, *members in rows:
        for member in filter(None, members):
            found[member].add((event_id, version, turns.get((event_id, member))))
    return {user: frozenset(events) for user, events in found.items()}


def finished_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    """Of tournaments too. Only the latest results are read, but every past member has one."""
    has_place = Exists(models.Entrant.objects.filter(user=OuterRef("pk")))
    has_organised = Exists(models.Event.objects.filter(organiser=OuterRef("pk")))
    members = User.objects.filter(has_place | has_organised, pk__in=among(user_ids))
    found: dict[int, set[Hashable]] = {user: set() for user in members.values_list("pk", flat=True)}
    if found:
        lately = models.Event.objects.filter(finished_at__gte=timezone.now() - NEWS_FOR)
        places = models.Entrant.objects.filter(event__in=lately, user__in=among(list(found)))
        for user, *result in (
            *places.values_list("user", "event", "event__version"),
            *lately.values_list("organiser", "pk", "version"),
        ):
            found.get(user or 0, set()).add(tuple(result))
    return {user: frozenset(results) for user, results in found.items()}


def _live() -> QuerySet[models.Event]:
    return attended().filter(AT_ONE_TABLE, spectators="anyone").order_by("-created_at")


def _results() -> QuerySet[models.Event]:
    public = models.Event.objects.filter(AT_ONE_TABLE, spectators="anyone", annulled=False)
    decided = public.filter(ended_by__in=WITH_A_RESULT, finished_at__isnull=False)
    return decided.order_by("-finished_at")


def _turns(event_ids: Collection[str]) -> dict[tuple[str, int | None], Turn]:
    """By event and user, for those who have a table now."""
    tables = models.Match.objects.filter(event__in=among(event_ids), finished_at=None)
    columns = ("event", "seats__user", "status", "turn", "seats__number", "seats__ready")
    turns: dict[tuple[str, int | None], Turn] = {}
    for event_id, user, status, turn, seat, is_ready in tables.values_list(*columns):
        turns[event_id, user] = turn_of(status, turn == seat, is_ready)
    return turns


def turn_of(status: str, is_to_move: bool, is_ready: bool) -> Turn:
    if status == models.Match.Status.PLAYING:
        return "my_move" if is_to_move else "theirs"
    return "theirs" if is_ready else "my_ready"


def _sides(event: Event) -> dict[int, Side]:
    """A game that was cut short is won only by a side that is then ahead alone."""
    side_of, standings = event.format.sides, event.format.standings(event.progress)
    by_side = {side_of[each.player]: each for each in standings}
    leaders = [side for side, each in by_side.items() if each.rank == 1]
    counts = event.status == "finished" and event.ended_by in WITH_A_RESULT and not event.annulled
    players: dict[int, list[Player]] = defaultdict(list)
    for side, player in zip(side_of, event.players, strict=True):
        if player:
            players[side].append(player)
    return {
        side: Side(
            tuple(players[side]),
            by_side[side].points,
            by_side[side].final,
            has_won=counts and leaders == [side],
        )
        for side in sorted(players)
    }
