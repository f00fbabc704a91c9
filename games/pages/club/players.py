"""Profiles, the leaderboard, and two players' tally."""

from dataclasses import asdict, dataclass
from datetime import datetime
from math import ceil

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.models import User
from games.pages.coach.progress import progress_shown
from games.pages.playing.lobby import from_seat
from games.refusals import Refusal
from games.services.blocking import has_blocked
from games.services.club import profiles, rating_cap, regulars
from games.services.club.profiles import RatingPoint
from games.services.club.ratings import OPPONENTS_FOR_A_PLACE, PROVISIONAL_MATCHES
from games.services.coach.levels import next_level
from games.services.events import tournament_listing
from games.services.playing.play import require_seat
from games.services.tables.loading import load_table
from games.services.tables.options import LEVEL_NAMES

STEPS = (10, 25, 50, 100, 250, 500, 1000)
MOST_BANDS = 4


@dataclass(frozen=True)
class Chart:
    line: str  # an SVG `points`
    levels: list[int]  # evenly spaced, from the top
    first: int
    last: int
    since: datetime
    until: datetime


def chart_of(points: list[RatingPoint]) -> Chart | None:
    """One step a match, from the rating before the first."""
    if not points:
        return None
    ratings = [points[0].rating - points[0].change, *(point.rating for point in points)]
    low, high = min(ratings) - 1, max(ratings) + 1
    step = next(
        (each for each in STEPS if ceil(high / each) - low // each <= MOST_BANDS), STEPS[-1]
    )
    bottom, top = low // step * step, ceil(high / step) * step
    line = " ".join(
        f"{100 * place / len(points):.2f},{100 * (top - rating) / (top - bottom):.2f}"
        for place, rating in enumerate(ratings)
    )
    levels = list(range(top, bottom - 1, -step))
    return Chart(line, levels, ratings[0], ratings[-1], points[0].at, points[-1].at)


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    owner = get_object_or_404(User, pk=user_id, is_active=True)
    viewer_id = request.user.pk
    is_mine = viewer_id == owner.pk
    try:
        before = int(request.GET["before"])
    except (KeyError, ValueError):
        before = None
    history = profiles.history(owner.pk, viewer_id, before)
    tournaments = tournament_listing.played_by(owner.pk, viewer_id) if before is None else []
    if owner.is_guest and not (is_mine or history.matches or tournaments):
        raise Http404  # a guest who has played only in private has told strangers no name
    standing = profiles.standing_of(owner)
    context = {
        "owner": owner,
        "is_mine": is_mine,
        "standing": standing,
        "draws": profiles.draws_of(owner.pk),
        "points_per_hand": standing.points / standing.hands if standing.hands else None,
        "chart": chart_of(profiles.rating_history(owner.pk)),
        "rows": [from_seat(match) | {"entry": entry} for match, entry in history.matches],
        "tournaments": tournaments,
        "linked": history.with_profile,
        "older": history.older,
        "is_first_page": before is None,
        "tally": None if is_mine else profiles.head_to_head(viewer_id, owner.pk),
        "opponents": profiles.recent_opponents(owner.pk) if is_mine else [],
        "progress": progress_shown(owner.pk) if is_mine else None,
    }
    if viewer_id and not is_mine:
        context["is_blocked"] = has_blocked(viewer_id, owner.pk)
        context["is_regular"] = regulars.is_regular(viewer_id, owner.pk)
    return render(request, "players/profile.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    context = {
        "leaders": profiles.leaders(),
        "settles_after": PROVISIONAL_MATCHES,
        "least_opponents": OPPONENTS_FOR_A_PLACE,
    }
    return render(request, "players/leaderboard.html", context)


@require_safe
@never_cache
def tally(request: HttpRequest, table_id: str) -> HttpResponse:
    """For the table's page. It counts private matches too, so spectators are not told."""
    try:
        table = load_table(table_id)
        other_id = table.user_ids[1 - require_seat(table, request.user.pk)]
    except Refusal as refusal:
        answer = {"code": refusal.code, "message": str(refusal.message)}
        return JsonResponse(answer, status=refusal.status)
    met = profiles.head_to_head(request.user.pk, other_id)
    profile_url = reverse("profile", args=[other_id]) if met.met else None
    more: dict[str, object] = {"profile": profile_url}
    if table.options.rated and table.match.is_over and rating_cap.is_reached(table.user_ids):
        more["rematch_capped"] = True
    if suggested := next_level(table):
        level, run = suggested
        words = _("%(run)s wins in a row. Try the next level: %(level)s")
        more["next_level"] = level, words % {"run": run, "level": LEVEL_NAMES[level]}
    return JsonResponse(asdict(met) | more)
