"""Reading the ledger: a player's history, two players' tally, the leaderboard."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Sum

from games.accounts.models import User
from games.models import Entry, Match, Standing
from games.services.events import listing
from games.services.events.listing import EventListing
from games.services.playing.lobby import Listing, listings

from .ratings import OPPONENTS_FOR_A_PLACE, shown

PAGE = 20
CHARTED = 100
LEADERS = 100
RECENT_OPPONENTS = 6

_DRAWS = Q(
    wins=0,
    losses=0,
    match__is_one_hand=False,
    match__ended_by=Match.EndedBy.SCORE,
    match__annulled=False,
)


@dataclass(frozen=True, slots=True)
class HeadToHead:
    wins: int
    losses: int
    met: int  # also matches that nobody won, and games for three or four
    draws: int = 0


@dataclass(frozen=True, slots=True)
class HistoryPage:
    matches: list[tuple[Listing, Entry] | tuple[EventListing, None]]
    with_profile: set[int]  # opponents who are still active
    older: int | None  # the `before` of the next page


@dataclass(frozen=True, slots=True)
class RatingPoint:
    at: datetime
    rating: int
    change: int


def head_to_head(user_id: int | None, other_id: int | None) -> HeadToHead:
    """From the first one's side. It counts private matches, so it is for these two alone."""
    entries = _between(user_id, other_id)
    totals = entries.aggregate(
        wins=Sum("wins", default=0), losses=Sum("losses", default=0), met=Count("pk")
    )
    if totals["met"] > totals["wins"] + totals["losses"]:
        totals |= entries.aggregate(
            draws=Count("pk", filter=_DRAWS), met=Count("pk", filter=Q(match__is_one_hand=False))
        )
    if user_id and other_id and user_id != other_id:
        shared = listing.finished_by(user_id).filter(entrants__user=other_id)
        totals["met"] += shared.count()
    return HeadToHead(**totals)


def last_match_between(user_id: int, other_id: int) -> str | None:
    entries = _between(user_id, other_id).filter(match__event=None).order_by("-pk")
    return entries.values_list("match", flat=True).first()


def draws_of(user_id: int) -> int:
    return _entries(user_id).filter(_DRAWS).count()


def standing_of(user: User) -> Standing:
    return Standing.objects.filter(user=user).first() or Standing(user=user)


def history(user_id: int, viewer_id: int | None, before: int | None = None) -> HistoryPage:
    """Newest first. Others see the matches that anyone may watch, and those they played in."""
    sources = [_entries(user_id)]
    if viewer_id != user_id:
        sources = [sources[0].filter(public=True), _between(user_id, viewer_id)]
    found: dict[int, Entry] = {}
    for source in sources:
        earlier = source if before is None else source.filter(pk__lt=before)
        latest = earlier.filter(match__is_one_hand=False).order_by("-pk")
        found |= {entry.pk: entry for entry in latest[: PAGE + 1]}
    events = _events_in_history(user_id, viewer_id, before)
    places = sorted({*found, *events}, reverse=True)
    entries = [found[place] for place in places[:PAGE] if place in found]
    matches = Match.objects.filter(pk__in=[entry.match_id for entry in entries])
    by_id = {match.id: match for match in listings(matches, user_id)}
    older = places[PAGE - 1] if len(places) > PAGE else None
    opponents = Standing.objects.filter(pk__in=[entry.opponent_id for entry in entries])
    active = set(opponents.filter(user__is_active=True).values_list("user", flat=True))
    players = (each for game in events.values() for side in game.sides for each in side.players)
    active |= {each.user_id for each in players if each.user_id and not each.is_closed} - {user_id}
    lines = [
        (by_id[found[place].match_id], found[place]) if place in found else (events[place], None)
        for place in places[:PAGE]
    ]
    return HistoryPage(lines, active, older)


def rating_history(user_id: int) -> list[RatingPoint]:
    """The latest rated matches, oldest first."""
    rated = _entries(user_id).filter(mu__isnull=False).order_by("-pk")
    rows = rated.values_list("match__finished_at", "mu", "rating_change")[:CHARTED]
    return [RatingPoint(at, shown(mu), change) for at, mu, change in rows][::-1]  # type: ignore[arg-type]


def recent_opponents(user_id: int) -> list[User]:
    over = _entries(user_id).filter(
        Q(match__is_one_hand=False) | Q(match__event__status="finished")
    )
    latest = over.order_by("-pk").values_list("opponent__user", flat=True)[:100]
    ids = list(dict.fromkeys(latest))
    users = User.objects.filter(is_active=True).in_bulk(ids)
    return [users[pk] for pk in ids if pk in users][:RECENT_OPPONENTS]


def leaders() -> list[Standing]:
    """Those who have a place from the highest down, then the others likewise."""
    rated = Standing.objects.filter(mu__isnull=False, user__is_active=True).select_related("user")
    has_place = Q(provisional=False, opponents__gte=OPPONENTS_FOR_A_PLACE)
    placed = list(rated.filter(has_place).order_by("provisional", "-mu", "pk")[:LEADERS])
    others = rated.exclude(has_place).order_by("provisional", "-mu", "pk")
    return [*placed, *others[: LEADERS - len(placed)]]


def _events_in_history(
    user_id: int, viewer_id: int | None, before: int | None
) -> dict[int, EventListing]:
    """By the last entry of any of its tables, which is an event's place among the matches."""
    events = listing.finished_by(user_id)
    if viewer_id != user_id:
        shared = listing.finished_by(viewer_id).values("pk")
        events = events.filter(Q(spectators="anyone") | Q(pk__in=shared))
    entries = Entry.objects.filter(match__event=OuterRef("pk")).values("match__event")
    last_entry = Subquery(entries.annotate(last=Max("pk")).values("last"))
    placed = events.annotate(place=last_entry).filter(place__isnull=False).order_by("-place")
    earlier = placed if before is None else placed.filter(place__lt=before)
    rows = listing.with_entrants(earlier)[: PAGE + 1]
    return {row.place: listing.listing_of(row, user_id) for row in rows}  # type: ignore[attr-defined]


def _standing(user_id: int | None) -> Subquery:
    # Asking for None would find the standings of deleted accounts.
    return Subquery(Standing.objects.filter(user=user_id or 0).values("pk")[:1])


def _entries(user_id: int | None) -> QuerySet[Entry]:
    return Entry.objects.filter(standing=_standing(user_id))


def _between(user_id: int | None, other_id: int | None) -> QuerySet[Entry]:
    return _entries(user_id).filter(opponent=_standing(other_id))
