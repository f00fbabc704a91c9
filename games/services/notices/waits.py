"""Who is waited for and is not there. It is read from what is stored, so a move pays nothing."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.models import Entrant, Event, Hand, Match, Move, Notice, Presence, Seat
from games.services.blocking import blockers_of
from games.services.club import online
from games.services.playing.lobby import pending_challenges
from games.services.playing.presence import alive_since

Kind = Notice.Kind
Users = Collection[int] | QuerySet[Any, Any]

OLDEST = timedelta(days=15)  # of a wait that is still worth a notice: the longest turn, and a day
RECENT = timedelta(seconds=90)  # what a quick look covers, backwards and forwards
SLOW_AFTER = timedelta(minutes=2)  # a turn with no clock is then one of a slow match
LONGEST_WARNING = timedelta(hours=12)
ARRIVING = timedelta(seconds=15)  # from taking a seat until its page has opened


@dataclass(frozen=True, slots=True)
class Wait:
    user_id: int
    key: str  # the same for as long as the wait lasts, and never again
    kinds: tuple[Kind, ...]  # that describe it, the best first
    since: datetime
    table: str | None = None
    event: str | None = None
    other_id: int | None = None  # the player who caused it
    deadline: datetime | None = None
    is_urgent: bool = False  # it is over in minutes, too soon for a mail
    # While the player has another of the site's pages open, that has this long to call them.
    page_calls_first: timedelta = timedelta()


def waits_of(users: Users, quick: bool = False) -> list[Wait]:
    """A `quick` look leaves out tables that neither changed lately nor are about to fall due."""
    now = timezone.now()
    since = now - (RECENT if quick else OLDEST)
    ahead = now + (RECENT if quick else LONGEST_WARNING)
    seats = _absent_seats(users, Q(changed_at__gte=since) | Q(due_at__lte=ahead))
    waits = [wait for seat in seats for wait in _at_seat(seat, now)]
    waits += [*_challenges(users, since), *_rematches(users), *_next_events(users, since)]
    # A round and a deadline are the site's own news, with no other player, and so always pass.
    blocks = blockers_of({wait.other_id for wait in waits if wait.other_id})
    waits = [w for w in waits if (w.user_id, w.other_id) not in blocks and w.since >= now - OLDEST]
    if any(now < wait.since + wait.page_calls_first for wait in waits):
        here = online.everyone().user_ids
        waits = [w for w in waits if w.user_id not in here or now >= w.since + w.page_calls_first]
    return waits


def stirring() -> Q:
    """Whether a quick look could find anything. It is far cheaper to ask than the look itself."""
    now = timezone.now()
    return Q(
        Exists(Match.objects.filter(finished_at=None, changed_at__gte=now - RECENT))
        | Exists(Match.objects.filter(due_at__lte=now + RECENT))
        | Exists(Event.objects.filter(finished_at=None, created_at__gte=now - RECENT))
    )


def _connected() -> QuerySet[Presence]:
    """For a seat's subquery: the players' sockets at its table."""
    return Presence.objects.filter(
        match=OuterRef("match"), seat__isnull=False, server__seen_at__gte=alive_since()
    )


def _absent(users: Users, tables: QuerySet[Match]) -> QuerySet[Seat, Any]:
    # Asked from the tables' side, it never walks through a keen player's thousands of old seats.
    seats = Seat.objects.filter(match__in=tables, user__in=users)
    return seats.filter(~Exists(_connected().filter(seat=OuterRef("number"))))


def _opposite() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("match"), number=1 - OuterRef("number"))


def _absent_seats(users: Users, which: Q) -> QuerySet[Any, Any]:
    moves = Move.objects.filter(match=OuterRef("match")).order_by("-version").values("version")
    hands = Hand.objects.filter(match=OuterRef("match")).values("match")
    return (
        _absent(users, Match.objects.filter(which, finished_at=None))
        .filter(Exists(_opposite()))
        .annotate(
            other_id=Subquery(_opposite().values("user")),
            other_is_here=Exists(_connected()),
            own_move=Subquery(moves.filter(seat=OuterRef("number"))[:1]),
            other_move=Subquery(moves.filter(seat=1 - OuterRef("number"))[:1]),
            hand=Subquery(hands.annotate(last=Max("number")).values("last")),
        )
        .values_list(
            *("user_id", "match_id", "number", "ready", "claim_at", "other_id", "other_is_here"),
            *("own_move", "other_move", "hand", "match__status", "match__turn"),
            *("match__turn_seconds", "match__turn_days", "match__changed_at", "match__due_at"),
            *("match__follows_on", "match__event_id", "match__event__all_at_once"),
            "match__event__wait_seconds",
            named=True,
        )
    )


def _at_seat(seat: Any, now: datetime) -> Iterator[Wait]:
    """`seat` is a row of `_absent_seats`."""
    is_playing = seat.match__status == Match.Status.PLAYING
    is_wanted = seat.match__turn == seat.number if is_playing else not seat.ready
    is_opening = not (seat.own_move or seat.other_move or seat.match__follows_on)
    is_undealt = is_opening and not is_playing
    # A draw and its discard are one wait, so the player's own moves are no part of its name.
    turn = f"{seat.match_id}:{seat.hand}:{seat.match__status}:{seat.other_move or 0}"
    wait = Wait(
        seat.user_id,
        f"turn:{turn}",
        (Kind.TURN,),
        seat.match__changed_at,
        seat.match_id,
        seat.match__event_id,
        seat.other_id,
        seat.match__due_at if seat.match__turn_days and not is_undealt else None,
    )
    is_slow_turn = is_wanted and not is_undealt and not seat.match__turn_seconds
    opening = _opening(seat, wait, now) if is_opening else None
    if opening:
        # Being first to play is part of the same wait.
        yield replace(opening, kinds=(*opening.kinds, Kind.TURN)) if is_slow_turn else opening
    elif is_slow_turn and (seat.other_id or seat.match__event_id):  # the computer can wait
        is_brisk = seat.own_move and now - wait.since < SLOW_AFTER
        if seat.match__follows_on and not seat.own_move:  # their page is on its way to this table
            yield replace(wait, page_calls_first=SLOW_AFTER)
        elif seat.match__turn_days or not is_brisk:
            yield wait
    if is_wanted and (lead := _warning_time(seat, is_undealt)) and seat.match__due_at:
        deadline = min(filter(None, (seat.match__due_at, seat.claim_at)))
        if timedelta() < deadline - now <= lead:
            yield Wait(
                *(seat.user_id, f"time:{turn}", (Kind.TIME,), now, wait.table, wait.event),
                deadline=deadline,
                is_urgent=lead < timedelta(hours=1),
            )


def _opening(seat: Any, wait: Wait, now: datetime) -> Wait | None:
    """For a table at which nobody has moved."""
    is_undealt = seat.match__status == Match.Status.WAITING
    is_called = is_undealt and seat.other_is_here
    kind = Kind.SAT_DOWN
    if seat.match__event__all_at_once:
        if not is_called:
            if not is_undealt or _has_played_in(seat.match__event_id, seat.user_id):
                return None
            # A league lays all its tables at once, and its page lists them.
            league = replace(wait, key=f"start:{wait.event}", table=None, other_id=None)
            return replace(league, kinds=(Kind.ROUND,), page_calls_first=OLDEST)
    elif wait.event:
        if seat.ready and not seat.match__turn_seconds and seat.match__event__wait_seconds:
            return None  # they have been to this table
        kind, wait = Kind.ROUND, replace(wait, other_id=None)
    elif not seat.other_id or (seat.number and not (is_called and now - wait.since >= ARRIVING)):
        return None  # whoever took the second seat knows it, unless they gave up on the host
    return replace(wait, key=f"start:{wait.table}", kinds=(kind,), page_calls_first=ARRIVING)


def _has_played_in(event_id: str, user_id: int) -> bool:
    seats = Seat.objects.filter(match__event=event_id, user=user_id)
    return seats.filter(Q(ready=True) | ~Q(match__status=Match.Status.WAITING)).exists()


def _warning_time(seat: Any, is_undealt: bool) -> timedelta | None:
    """How long before the deadline. None if missing it costs nothing."""
    if is_undealt:
        wait = seat.match__event__wait_seconds
        return min(timedelta(seconds=wait) / 4, LONGEST_WARNING) if wait else None
    is_playing = seat.match__status == Match.Status.PLAYING
    if seat.match__turn_seconds and (is_playing or seat.claim_at):
        return min(timedelta(seconds=seat.match__turn_seconds) / 2, timedelta(seconds=45))
    if seat.match__turn_days and is_playing:
        return min(timedelta(days=seat.match__turn_days) / 4, LONGEST_WARNING)
    return None


def _challenges(users: Users, since: datetime) -> Iterator[Wait]:
    # Nobody else has the link, so whoever watches that table is the one who is challenged.
    looking = Presence.objects.filter(
        match=OuterRef("match"), seat=None, server__seen_at__gte=alive_since()
    )
    pending = pending_challenges().filter(~Exists(looking), receiver__in=users, sent_at__gte=since)
    for user_id, table, sender, sent_at in pending.values_list(
        "receiver", "match", "sender", "sent_at"
    ):
        yield Wait(
            *(user_id, f"challenge:{table}", (Kind.CHALLENGE,), sent_at, table, None, sender),
            page_calls_first=timedelta(minutes=1),
        )


def _rematches(users: Users) -> Iterator[Wait]:
    # A finished table has a deadline only while an offer stands.
    offered = Match.objects.filter(due_at__isnull=False, status=Match.Status.FINISHED, rematch="")
    offerer = _opposite().filter(wants_rematch=True).values("user")
    seats = _absent(users, offered).annotate(other=Subquery(offerer)).filter(other__isnull=False)
    for user_id, table, other, at in seats.values_list(
        "user", "match", "other", "match__changed_at"
    ):
        yield Wait(
            user_id, f"rematch:{table}", (Kind.REMATCH,), at, table, None, other, is_urgent=True
        )


def _next_events(users: Users, since: datetime) -> Iterator[Wait]:
    """A game or a tournament that is to be played again, for those who have yet to join."""
    waiting = Event.objects.filter(
        finished_at=None, status=Event.Status.WAITING, created_at__gte=since
    )
    has_joined = Entrant.objects.filter(event=OuterRef("event__rematch"), user=OuterRef("user"))
    asked = Entrant.objects.filter(
        ~Exists(has_joined), event__rematch__in=waiting, user__in=users, left=""
    )
    for user_id, event, other, at in asked.values_list(
        "user", "event", "event__rematch__organiser", "event__rematch__created_at"
    ):
        if other and other != user_id:
            yield Wait(
                *(user_id, f"rematch:{event}", (Kind.REMATCH,), at, None, event, other),
                page_calls_first=OLDEST,
            )
