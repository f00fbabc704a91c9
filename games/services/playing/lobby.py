"""The lobby's lists. Each takes a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from games.accounts.models import User
from games.engine import Pair, Rules
from games.models import Challenge, Entry, Match, Presence, Seat
from games.services.tables.table import Player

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
    rated: bool
    players: tuple[Player | None, Player | None]
    challenged: Player | None  # for whom the free seat is kept
    scores: Pair
    winner: int | None
    ended_by: str
    annulled: bool
    changed_at: datetime
    seat: int | None  # the viewer's
    waits_on_me: bool


def my_matches(user: User) -> list[Listing]:
    """Those waiting on me, then the other unfinished ones, then the last few finished."""
    unfinished = listings(unfinished_of(user.pk).order_by("-changed_at"), user.pk)
    latest = Entry.objects.filter(standing__user=user).order_by("-pk")[:RECENT_FINISHED]
    finished = Match.objects.filter(pk__in=latest.values("match")).order_by("-finished_at")
    return sorted(unfinished, key=lambda match: not match.waits_on_me) + listings(finished, user.pk)


def unfinished_of(user_id: int | None) -> QuerySet[Match]:
    # Asked from this side, it never walks through a keen player's thousands of old seats.
    return _unfinished().filter(Exists(Seat.objects.filter(match=OuterRef("pk"), user=user_id)))


def pending_challenges() -> QuerySet[Challenge]:
    """Accepting one deletes it, and declining or cancelling deletes its table."""
    return Challenge.objects.filter(match__isnull=False)


def challenges_to(user: User) -> list[Listing]:
    tables = pending_challenges().filter(receiver=user, sender__is_active=True).values("match")
    return listings(Match.objects.filter(pk__in=tables).order_by("created_at")[:MOST_LISTED])


def open_tables(user: User | None = None) -> list[Listing]:
    """Other people's tables that anyone may sit down at, while their host is there."""
    tables = _open().exclude(seats__user=user) if user and user.pk else _open()
    return listings(tables[:MOST_LISTED])


def live_matches(most: int = MOST_LISTED) -> list[Listing]:
    """Matches that anyone may watch, with a player at the table."""
    return listings(_live()[:most])


def latest_results() -> list[Listing]:
    """Finished matches that anyone may watch again."""
    public = Match.objects.filter(spectators=Match.Spectators.ANYONE, annulled=False)
    won = public.filter(finished_at__isnull=False, winner__isnull=False)
    return listings(won.order_by("-finished_at")[:LATEST_RESULTS])


def listings(matches: QuerySet[Match], user_id: int | None = None) -> list[Listing]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    rows = matches.select_related("challenge__receiver").prefetch_related(seats)
    return [_listing(match, user_id) for match in rows]


def fingerprints(user_ids: Collection[int]) -> tuple[int, dict[int, int]]:
    """Numbers that change when the public lists do, and when each of these users' own list does."""
    public = (
        *_open().values_list("pk")[: 2 * MOST_LISTED],
        *_live().values_list("pk", "seats__score")[: 2 * MOST_WATCHED],
    )
    own: dict[int, set[tuple[str, int]]] = defaultdict(set)
    seats = Seat.objects.filter(user__in=user_ids, match__in=_unfinished())
    for user_id, table_id, revision in seats.values_list("user", "match", "match__revision"):
        own[user_id].add((table_id, revision))
    challenges = pending_challenges().filter(receiver__in=user_ids)
    for user_id, table_id in challenges.values_list("receiver", "match"):
        own[user_id].add((table_id, -1))
    return hash(frozenset(public)), {user: hash(frozenset(seen)) for user, seen in own.items()}


def _unfinished() -> QuerySet[Match]:
    return Match.objects.filter(finished_at=None)


def _attended(*seats: int) -> QuerySet[Match]:
    present = Presence.objects.filter(seat__in=seats, server__seen_at__gte=alive_since())
    return Match.objects.filter(pk__in=present.values("match_id"))


def _open() -> QuerySet[Match]:
    taken = Seat.objects.filter(match=OuterRef("pk"), number=1)
    waiting = _attended(0).filter(~Exists(taken), open=True, status=Match.Status.WAITING)
    return waiting.order_by("created_at")


def _live() -> QuerySet[Match]:
    begun = (Match.Status.PLAYING, Match.Status.BETWEEN_HANDS)
    public = _attended(0, 1).filter(spectators=Match.Spectators.ANYONE, status__in=begun)
    return public.order_by("-created_at")


def _listing(match: Match, user_id: int | None) -> Listing:
    seats = {seat.number: seat for seat in match.seats.all()}
    first, second = seats.get(0), seats.get(1)
    mine = next((seat for seat in seats.values() if user_id and seat.user_id == user_id), None)
    return Listing(
        id=match.id,
        status=match.status,
        rules=Rules(**match.rules),
        turn_seconds=match.turn_seconds,
        rated=match.rated,
        players=(
            Player.at(first) if first else None,
            Player.at(second) if second else None,
        ),
        challenged=Player.of(match.challenge.receiver) if hasattr(match, "challenge") else None,
        scores=(first.score if first else 0, second.score if second else 0),
        winner=match.winner,
        ended_by=match.ended_by,
        annulled=match.annulled,
        changed_at=match.changed_at,
        seat=mine.number if mine else None,
        waits_on_me=bool(mine and second and _waits_on(match, mine)),
    )


def _waits_on(match: Match, seat: Seat) -> bool:
    if match.status == Match.Status.PLAYING:
        return match.turn == seat.number
    return match.status != Match.Status.FINISHED and not seat.ready
