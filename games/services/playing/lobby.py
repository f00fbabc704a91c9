"""The lobby's lists. Each takes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Exists, F, Min, OuterRef, Prefetch, Q, QuerySet, Subquery, When

from games.accounts.models import User
from games.engine import Pair, Rules
from games.models import (
    DRAWN,
    Challenge,
    Entrant,
    Entry,
    Event,
    Hand,
    Match,
    Presence,
    Seat,
    Standing,
)
from games.models.event import IN_SLOW_TOURNAMENT
from games.services.blocking import blocked_in_row
from games.services.queries import among
from games.services.tables.table import Player

from . import unread
from .presence import alive_since

MOST_LISTED = 20
MOST_WATCHED = 60  # on the watch page
RECENT_FINISHED = 5
LATEST_RESULTS = 10


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    status: str
    rules: Rules
    turn_seconds: int | None
    turn_days: int | None
    rated: bool  # and not past the day's cap
    tournament: str | None  # its name, which may be empty
    was_dealt: bool
    players: tuple[Player | None, Player | None]
    challenged: Player | None  # for whom the free seat is kept
    scores: Pair
    winner: int | None
    is_draw: bool
    ended_by: str
    annulled: bool
    created_at: datetime
    changed_at: datetime
    seat: int | None  # the viewer's
    waits_on_me: bool
    unread: int  # chat lines, in the list of the viewer's unfinished matches

    @property
    def last_move(self) -> datetime | None:
        return self.changed_at if self.was_dealt else None


def my_unfinished(user_id: int) -> list[Listing]:
    """Those waiting on me come first."""
    matches = _seating(_listed(), user_id).order_by("-changed_at")
    unfinished = listings(matches, user_id, Seat.objects.annotate(unread=unread.count()))
    return sorted(unfinished, key=lambda match: not match.waits_on_me)


def my_results(user_id: int) -> list[Listing]:
    entries = Entry.objects.filter(standing__user=user_id, match__is_one_hand=False)
    latest = entries.order_by("-pk")[:RECENT_FINISHED]
    finished = Match.objects.filter(pk__in=latest.values("match")).order_by("-finished_at")
    return listings(finished, user_id)


def unfinished_of(user_id: int | None) -> QuerySet[Match]:
    """An event counts as one table, so its own are left out."""
    return _seating(Match.objects.filter(finished_at=None, event=None), user_id)


def unfinished_events_of(user_id: int | None) -> QuerySet[Event]:
    """Those in which they have a place, or which they organise."""
    has_place = Exists(Entrant.objects.filter(event=OuterRef("pk"), user=user_id or 0))
    return Event.objects.filter(has_place | Q(organiser=user_id or 0), finished_at=None)


def pending_challenges() -> QuerySet[Challenge]:
    """Accepting one deletes it, and declining or cancelling deletes its table."""
    return Challenge.objects.filter(match__isnull=False)


def delivered_challenges() -> QuerySet[Challenge]:
    """One from a blocked player is never shown, and so stays unanswered."""
    return pending_challenges().filter(~blocked_in_row("receiver", "sender"))


def challenges_to(user: User) -> list[Listing]:
    tables = delivered_challenges().filter(receiver=user, sender__is_active=True).values("match")
    return listings(Match.objects.filter(pk__in=tables).order_by("created_at")[:MOST_LISTED])


def open_tables() -> list[Listing]:
    """Tables that anyone may sit down at. Those whose host is there come first."""
    return listings(_open()[:MOST_LISTED])


def open_hosts() -> set[int]:
    return set(_open().values_list("seats__user", flat=True)[:MOST_LISTED])


def live_matches(most: int = MOST_LISTED) -> list[Listing]:
    """Matches that anyone may watch, with a player at the table."""
    return listings(_live()[:most])


def latest_results() -> list[Listing]:
    """Finished matches that anyone may watch again."""
    return listings(_results()[:LATEST_RESULTS])


def listings(
    matches: QuerySet[Match], user_id: int | None = None, seats: QuerySet[Seat] | None = None
) -> list[Listing]:
    seats = (Seat.objects if seats is None else seats).select_related("user")
    rows = matches.select_related("challenge__receiver").prefetch_related(Prefetch("seats", seats))
    dealt = Hand.objects.filter(match=OuterRef("pk")).exclude(deck="")
    rows = rows.annotate(tournament=F("event__name"), was_dealt=Exists(dealt))
    return [_listing(match, user_id) for match in rows]


# A list's fingerprint changes whenever the list does, and is far cheaper to read.

# It rises with a new name or a moved deadline, and not with a move.
_OTHER_CHANGES = F("revision") - F("version")


def open_fingerprint() -> Hashable:
    return tuple(_open().values_list("pk", _OTHER_CHANGES)[:MOST_LISTED])


def live_fingerprint(most: int = MOST_LISTED) -> Hashable:
    return frozenset(_live().values_list("pk", _OTHER_CHANGES, "seats__score")[: 2 * most])


def results_fingerprint() -> Hashable:
    return tuple(_results().values_list("pk", "revision")[:LATEST_RESULTS])


def unfinished_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    theirs = Seat.objects.filter(user__in=among(user_ids), match__in=_listed()).values("match")
    # Only where a turn may take days is the time of a draw worth a new list.
    last_move = Case(When(match__turn_days__isnull=False, then="match__changed_at"))
    other_changes = F("match__revision") - F("match__version")
    columns = ("match__status", "match__turn", other_changes, last_move, "score", "ready")
    seats = Seat.objects.filter(match__in=theirs)
    tables: dict[str, set[Hashable]] = defaultdict(set)
    unread_at: dict[int, dict[str, int]] = defaultdict(dict)
    for user, table, lines, *rest in seats.values_list("user", "match", unread.count(), *columns):
        tables[table].add((user, *rest))
        unread_at[user][table] = lines
    return {
        user: frozenset((table, lines, frozenset(tables[table])) for table, lines in own.items())
        for user, own in unread_at.items()
    }


def finished_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    latest = Entry.objects.filter(standing=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    standings = Standing.objects.filter(user__in=among(user_ids))
    rows = standings.values_list("user", Subquery(latest), "wins", "losses", "hands")
    return {row[0]: row for row in rows}


def _listed() -> QuerySet[Match]:
    """An event is one line. Only a slow tournament's matches that are under way have their own."""
    under_way = IN_SLOW_TOURNAMENT & ~Q(status=Match.Status.WAITING)
    return Match.objects.filter(Q(event=None) | under_way, finished_at=None)


def _seating(matches: QuerySet[Match], user_id: int | None) -> QuerySet[Match]:
    # Asked from this side, it never walks through a keen player's thousands of old seats.
    return matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id)))


def _is_attended(*seats: int) -> Q:
    present = Presence.objects.filter(seat__in=seats, server__seen_at__gte=alive_since())
    return Q(pk__in=present.values("match_id"))


def _open() -> QuerySet[Match]:
    """A slow table needs no host at it. One each is listed so, or one host could fill the list."""
    taken = Seat.objects.filter(match=OuterRef("pk"), number=1)
    free = Match.objects.filter(
        ~Exists(taken), finished_at=None, event=None, open=True, status=Match.Status.WAITING
    )
    slow = Seat.objects.filter(match__in=free.exclude(turn_days=None), user__is_active=True)
    one_each = slow.values("user").annotate(table=Min("match")).values("table")
    listed = free.filter(_is_attended(0) | Q(pk__in=one_each))
    return listed.order_by(Case(When(_is_attended(0), then=0), default=1), "created_at")


def _live() -> QuerySet[Match]:
    begun = (Match.Status.PLAYING, Match.Status.BETWEEN_HANDS)
    public = Match.objects.filter(spectators=Match.Spectators.ANYONE, event=None)
    return public.filter(_is_attended(0, 1), status__in=begun).order_by("-created_at")


def _results() -> QuerySet[Match]:
    public = Match.objects.filter(spectators=Match.Spectators.ANYONE, annulled=False)
    decided = Q(winner__isnull=False) | DRAWN
    return public.filter(decided, finished_at__isnull=False, event=None).order_by("-finished_at")


def _listing(match: Match, user_id: int | None) -> Listing:
    seats = {seat.number: seat for seat in match.seats.all()}
    first, second = seats.get(0), seats.get(1)
    mine = next((seat for seat in seats.values() if user_id and seat.user_id == user_id), None)
    return Listing(
        id=match.id,
        status=match.status,
        rules=Rules(**match.rules),
        turn_seconds=match.turn_seconds,
        turn_days=match.turn_days,
        rated=match.rated and not match.rating_capped,
        tournament=match.tournament,  # type: ignore[attr-defined]
        was_dealt=match.was_dealt,  # type: ignore[attr-defined]
        players=(
            Player.at(first) if first else None,
            Player.at(second) if second else None,
        ),
        challenged=Player.of(match.challenge.receiver) if hasattr(match, "challenge") else None,
        scores=(first.score if first else 0, second.score if second else 0),
        winner=match.winner,
        is_draw=match.is_draw,
        ended_by=match.ended_by,
        annulled=match.annulled,
        created_at=match.created_at,
        changed_at=match.changed_at,
        seat=mine.number if mine else None,
        waits_on_me=bool(mine and second and _waits_on(match, mine)),
        unread=getattr(mine, "unread", 0),
    )


def _waits_on(match: Match, seat: Seat) -> bool:
    if match.status == Match.Status.PLAYING:
        return match.turn == seat.number
    return match.status != Match.Status.FINISHED and not seat.ready
