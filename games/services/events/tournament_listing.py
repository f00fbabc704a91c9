"""Tournaments as single lines in the lobby and in profiles.

No list reads a tournament's rounds or all its players: what a line needs is stored beside them.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from games import models
from games.engine import Rules
from games.formats import TOURNAMENTS, Progress
from games.services.playing.lobby import (
    LATEST_RESULTS,
    MOST_LISTED,
    RECENT_FINISHED,
    unfinished_events_of,
)
from games.services.queries import among
from games.services.tables.table import Player

from .listing import Turn, turn_of

MOST_IN_A_PROFILE = 100


@dataclass(frozen=True, slots=True)
class OwnTable:
    id: str
    is_dealt: bool
    turn: Turn
    is_awaited: bool  # the opponent has said ready for the first deal, and this player has not


@dataclass(frozen=True, slots=True)
class TournamentListing:
    id: str
    title: str
    format_name: str
    status: str
    rules: Rules
    rated: bool
    turn_seconds: int | None
    turn_days: int | None
    is_public: bool
    is_league: bool
    is_slow: bool
    may_join: bool  # with no invite
    paused: bool
    annulled: bool
    players: int
    round: int
    total_rounds: int
    winner: Player | None
    created_at: datetime
    changed_at: datetime  # its end, or else its start
    # The viewer's part in it.
    plays: bool
    organises: bool
    left: str
    rank: int | None
    tables: tuple[OwnTable, ...]

    is_tournament = True

    @property
    def table(self) -> OwnTable | None:
        """Where the player should be now. A slow tournament's matches have lines of their own."""
        return self.tables[0] if self.tables and not self.is_slow else None

    @property
    def to_begin(self) -> int:
        return sum(not table.is_dealt for table in self.tables)

    @property
    def waits_on_me(self) -> bool:
        if self.table:
            return self.table.turn != "theirs"
        return any(table.is_awaited for table in self.tables)


def mine(user_id: int) -> list[TournamentListing]:
    return _listings(unfinished_events_of(user_id).order_by("-created_at"), user_id=user_id)


def my_results(user_id: int) -> list[TournamentListing]:
    places = models.Entrant.objects.filter(user=user_id).values("event")
    own = _finished().filter(Q(pk__in=places) | Q(organiser=user_id))
    return _listings(own, RECENT_FINISHED, user_id)


def played_by(user_id: int, viewer_id: int | None) -> list[TournamentListing]:
    """Others see those that anyone may watch, and those that they had a part in."""
    events = _finished().filter(pk__in=_places_of(user_id))
    shared = Q(pk__in=_places_of(viewer_id)) | Q(organiser=viewer_id or 0)
    return _listings(events.filter(Q(spectators="anyone") | shared), MOST_IN_A_PROFILE, user_id)


def public() -> list[TournamentListing]:
    return _listings(_public(), MOST_LISTED)


def latest_results() -> list[TournamentListing]:
    return _listings(_results(), LATEST_RESULTS)


def public_fingerprint() -> Hashable:
    return tuple(_public().values_list("pk", "version")[:MOST_LISTED])


def results_fingerprint() -> Hashable:
    return tuple(_results().values_list("pk", "version")[:LATEST_RESULTS])


def unfinished_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    """A result at another table changes nobody's line, so `version` counts only until the start."""
    readers, events = among(user_ids), _tournaments().filter(finished_at=None)
    places = models.Entrant.objects.filter(event__in=events, user__in=readers)
    parts: list[tuple[int | None, str, str]] = list(places.values_list("user", "event", "left"))
    theirs = events.filter(Q(pk__in={part[1] for part in parts}) | Q(organiser__in=readers))
    shown = {}
    columns = ("pk", "organiser", "version", "rounds_begun", "paused")
    for event_id, organiser, version, begun, paused in theirs.values_list(*columns):
        shown[event_id] = (0 if begun else version, begun, paused)
        parts.append((organiser, event_id, "organiser"))
    tables = _own_tables(shown, user_ids)
    found: dict[int, set[Hashable]] = defaultdict(set)
    for user, event_id, part in parts:
        if user:
            found[user].add((event_id, part, shown.get(event_id), *tables[event_id, user]))
    return {user: frozenset(lines) for user, lines in found.items()}


def _tournaments() -> QuerySet[models.Event]:
    return models.Event.objects.filter(format__in=TOURNAMENTS)


def _places_of(user_id: int | None) -> QuerySet[models.Entrant, dict[str, str]]:
    return models.Entrant.objects.filter(user=user_id or 0).values("event")  # type: ignore[return-value]


def _public() -> QuerySet[models.Event]:
    return _tournaments().filter(finished_at=None, spectators="anyone").order_by("-created_at")


def _finished() -> QuerySet[models.Event]:
    return _tournaments().filter(finished_at__isnull=False).order_by("-finished_at")


def _results() -> QuerySet[models.Event]:
    has_places = Exists(models.Entrant.objects.filter(event=OuterRef("pk"), rank=1))
    return _finished().filter(has_places, spectators="anyone", annulled=False)


def _listings(
    events: QuerySet[models.Event], most: int | None = None, user_id: int | None = None
) -> list[TournamentListing]:
    entrants = models.Entrant.objects.filter(event=OuterRef("pk")).values("event")
    counted = entrants.annotate(count=Count("pk")).values("count")
    rows = list(
        events.filter(format__in=TOURNAMENTS)
        .defer("rounds", "seeds", "corrections")
        .annotate(players=Subquery(counted), firsts=Subquery(counted.filter(rank=1)))[:most]
    )
    won = Q(rank=1, event__in=[row.pk for row in rows if row.firsts == 1 and not row.annulled])
    own = Q(user=user_id or 0, event__in=[row.pk for row in rows])
    places = list(models.Entrant.objects.filter(won | own).select_related("user"))
    firsts = {each.event_id: Player.at(each) for each in places if each.rank == 1}
    mine = {each.event_id: each for each in places if user_id and each.user_id == user_id}
    tables = _own_tables([row.pk for row in rows if row.status == "playing"], [user_id or 0])
    return [
        TournamentListing(
            id=row.pk,
            title=row.title,
            format_name=row.format_name,
            status=row.status,
            rules=Rules(**row.rules),
            rated=row.rated,
            turn_seconds=row.turn_seconds,
            turn_days=row.turn_days,
            is_public=row.spectators == "anyone",
            is_league=row.all_at_once,
            is_slow=row.is_slow,
            may_join=row.open and _takes_newcomers(row, row.players or 0),
            paused=row.paused,
            annulled=row.annulled,
            players=row.players or 0,
            round=row.rounds_begun,
            total_rounds=row.total_rounds,
            winner=firsts.get(row.pk) if row.firsts == 1 and not row.annulled else None,
            created_at=row.created_at,
            changed_at=row.finished_at or row.created_at,
            plays=row.pk in mine,
            organises=user_id is not None and row.organiser_id == user_id,
            left=mine[row.pk].left if row.pk in mine else "",
            rank=mine[row.pk].rank if row.pk in mine else None,
            tables=tuple(tables[row.pk, user_id]),
        )
        for row in rows
    ]


def _takes_newcomers(row: models.Event, players: int) -> bool:
    tournament = TOURNAMENTS[row.format]
    so_far = Progress(Rules(), ((),) * row.rounds_begun, total_rounds=row.total_rounds)
    is_early = row.status == "waiting" or (not row.ended_by and tournament.takes_latecomers(so_far))
    return is_early and players < tournament.places


def _own_tables(
    event_ids: Collection[str], user_ids: Collection[int]
) -> defaultdict[tuple[str, int | None], list[OwnTable]]:
    """By event and user."""
    live = models.Match.objects.filter(event__in=among(event_ids), finished_at=None)
    other = models.Seat.objects.filter(match=OuterRef("match")).exclude(number=OuterRef("number"))
    seats = models.Seat.objects.filter(match__in=live, user__in=among(user_ids)).order_by("match")
    rows = seats.annotate(other_is_ready=Exists(other.filter(ready=True))).values_list(
        *("match__event", "user", "match", "match__status", "match__turn"),
        *("number", "ready", "other_is_ready"),
    )
    found: defaultdict[tuple[str, int | None], list[OwnTable]] = defaultdict(list)
    for event_id, user, table, status, to_move, seat, is_ready, other_is_ready in rows:
        is_dealt = status != models.Match.Status.WAITING
        is_awaited = not is_dealt and other_is_ready and not is_ready
        turn = turn_of(status, to_move == seat, is_ready)
        found[event_id, user].append(OwnTable(table, is_dealt, turn, is_awaited))
    return found
