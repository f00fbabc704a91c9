"""The page of practice, and its puzzles."""

from contextlib import suppress
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.addresses import shared_origin
from games.models import Puzzle
from games.pages.history.review_words import reason_in_words
from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor, visitor_or_stand_in
from games.protocol import PlayerView
from games.refusals import Refusal
from games.review import Answer, Solution
from games.services.coach import practice

from .panels import Link, Panel, panel_alone, position_page, with_option, wrong_answer

RIGHT_ONES_SHOWN = 3
WRONG_ONES_SHOWN = 2


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    attempts = practice.attempts_of(user_id)
    context = {
        "today": practice.today(),
        "answered": attempts.filter(puzzle__day=practice.today()).first(),
        "streak": practice.streak_of(user_id),
        "mistakes": practice.mistakes_of(user_id),
        "themes": [
            (theme, *practice.tally_of(attempts.filter(puzzle__theme=theme)))
            for theme in Puzzle.Theme
        ],
    }
    return render(request, "coach/practice.html", context)


@require_safe
@never_cache
def todays(_request: HttpRequest) -> HttpResponse:
    return redirect("daily-puzzle", practice.today().isoformat())


@require_safe
@never_cache
@explains_refusals
def daily(request: HttpRequest, day: str) -> HttpResponse:
    try:
        chosen = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    return _page(request, practice.of_the_day(chosen))


@require_safe
@never_cache
@explains_refusals
def next_puzzle(request: HttpRequest, theme: str, after: int = 0) -> HttpResponse:
    return redirect("puzzle", practice.next_of(theme, request.user.pk, after).pk)


@require_safe
@never_cache
def next_mistake(request: HttpRequest) -> HttpResponse:
    if found := practice.next_mistake(request.user.pk):
        return redirect("puzzle", found.pk)
    messages.info(request, _("No mistake of yours is waiting now."))
    return redirect("practice")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def puzzle(request: HttpRequest, key: int) -> HttpResponse:
    """A POST has the `move` that is tried, or none to give up. A panel answers it."""
    row = practice.load_puzzle(key, request.user.pk)
    if request.method != "POST":
        return _page(request, row)
    solution, move = practice.solution_of(row), request.POST.get("move")
    answer = None if move is None else practice.judge(solution.answers, move)
    with suppress(Refusal):  # Past the limit of new guests, an answer is only not remembered.
        user = visitor_or_stand_in(request)
        practice.note_answer(row, user.pk, bool(answer and answer.is_right), answer is None)
    is_wrong = answer and not answer.is_right
    panel = wrong_answer(answer) if answer and is_wrong else _solved(row, solution, answer)
    panel.notes = _standing(request, row)
    return panel_alone(request, panel)


def _solved(row: Puzzle, solution: Solution, answer: Answer | None) -> Panel:
    right = [each.option for each in solution.answers if each.is_right][:RIGHT_ONES_SHOWN]
    right = with_option(right, answer.option) if answer else right
    wrong = [each.option for each in solution.answers if not each.is_right]
    panel = Panel(headline=_("The answer"), sentences=[reason_in_words(solution.merit)])
    panel.options = [*right, *wrong[: 1 if len(right) > 1 else WRONG_ONES_SHOWN]]
    if solution.theme == "knock":  # Both ways are set side by side.
        kinds = {option.move.split()[0] for option in panel.options}
        for option in [each for each in wrong if each.move.split()[0] not in kinds][:1]:
            panel.options = with_option(panel.options, option)
    if answer:
        is_best = answer == solution.answers[0]
        panel.grade, panel.badge, panel.chosen = "best", _("Right"), answer.option.move
        panel.headline = (
            _("That is the best move.") if is_best else _("That is about as good as the best.")
        )
    panel.may_share = not row.owner_id
    following = reverse("next-puzzle", args=[row.theme, 0 if row.day else row.pk])
    panel.onward = Link(reverse("next-mistake") if row.owner_id else following, _("Next puzzle"))
    return panel


def _standing(request: HttpRequest, row: Puzzle) -> list[str]:
    user_id = request.user.pk
    if row.owner_id:
        is_solved = practice.load_puzzle(row.pk, user_id).due_at is None
        return [
            _("You have put this mistake right.") if is_solved else _("It will come back later.")
        ]
    if row.day == practice.today() and (streak := practice.streak_of(user_id)):
        days = ngettext("Your streak: %(count)s day", "Your streak: %(count)s days", streak)
        return [days % {"count": streak}]
    return []


def _page(request: HttpRequest, row: Puzzle) -> HttpResponse:
    user = visitor(request)
    players = [PlayerView(_("Opponent"), False)] * 2
    mine = PlayerView(user.name, False, avatar=user.avatar) if user else PlayerView(_("You"), False)
    players[row.position["seat"]] = mine
    title = _("Your own mistake") if row.owner_id else _("Puzzle %(number)s") % {"number": row.pk}
    address = shared = reverse("puzzle", args=[row.pk])
    if row.day:
        shared = reverse("daily-puzzle", args=[row.day.isoformat()])
        title = _("Puzzle of %(day)s") % {"day": date_format(row.day, "MONTH_DAY_FORMAT")}
    context: dict[str, Any] = {
        "title": title,
        "back": Link(reverse("practice"), _("Practice")),
        "answer_at": address,
        "share": None if row.owner_id else shared_origin(request) + shared,
        "is_puzzle": True,
    }
    finished = practice.attempts_of(request.user.pk).filter(puzzle=row, saw_answer=True)
    if row.day and (attempt := finished.first()):
        panel = context["panel"] = _solved(row, practice.solution_of(row), None)
        panel.notes = _standing(request, row)
        if attempt.is_right:
            panel.grade, panel.badge = "best", _("Right")
            panel.headline = _("You have solved this puzzle.")
    return position_page(request, row.position, players, context)
