"""A reviewed move on the position before it, and the lesson of a hand."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.addresses import client_network
from games.pages.history.review_words import (
    note_on,
    option_in_words,
    reason_in_words,
    visibly_ahead,
)
from games.pages.refusals import explains_refusals
from games.refusals import Refusal
from games.review import Decision, HandReview, Lesson, lesson_of
from games.review.report import VAGUE
from games.review.summary import losses
from games.services.coach import practice
from games.services.coach.positions import position_before
from games.services.history import reviews
from games.services.tables.states import shown_player
from games.services.tables.table import Table

from .panels import (
    Link,
    Panel,
    panel_alone,
    percent,
    position_page,
    signed,
    with_option,
    wrong_answer,
)

FAR_BEHIND = 4  # points. Such a choice was no close call, though its loss does not hold.


@dataclass(frozen=True, slots=True)
class Study:
    """One finished hand of a table that may be reviewed, and who is looking at it."""

    table: Table
    number: int
    user_id: int | None
    progress: reviews.Progress

    @classmethod
    def of(cls, request: HttpRequest, table_id: str, number: int) -> "Study":
        table = reviews.table_to_review(table_id, request.user.pk)
        if not 1 <= number <= len(table.match.sheet):
            message = _("This match has no finished hand number %(number)s.")
            raise Refusal("no_hand", message % {"number": number}, 404)
        return cls(table, number, request.user.pk, reviews.progress_of(table))

    @property
    def hand(self) -> HandReview | None:
        return next((each for each in self.progress.hands if each.number == self.number), None)

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return self.hand.decisions if self.hand else ()

    @property
    def back(self) -> Link:
        if self.table.options.bot and not self.table.event:
            return Link(reverse("table", args=[self.table.id]), _("Back to the table"))
        replay = reverse("replay", args=[self.table.id, self.number])
        return Link(f"{replay}?review", _("Back to the review"))

    def address_of(self, decision: Decision) -> str:
        return reverse("choice", args=[self.table.id, self.number, decision.index + 1])


@require_safe
@never_cache
@explains_refusals
def choice(request: HttpRequest, table_id: str, number: int, step: int) -> HttpResponse:
    """With `move` or `show` in its query, only the panel that answers is sent."""
    study = Study.of(request, table_id, number)
    decision = next((each for each in study.decisions if each.index + 1 == step), None)
    if decision is None:
        raise Refusal("no_review", _("That move has not been graded."), 404)
    if "move" in request.GET:
        return panel_alone(request, _tried(study, decision, request.GET["move"]))
    if "show" in request.GET:
        return panel_alone(request, _answer(study, decision))
    panel = _question(decision) if decision.answers else _answer(study, decision)
    return _page(request, study, decision, {"panel": panel})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def lesson(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    """Until the hand is reviewed, its page asks for that, and then asks whether it is done."""
    if request.method == "POST" or "ready" in request.GET:
        return _readiness(request, table_id, number)
    study = Study.of(request, table_id, number)
    if study.hand is None:
        return _page(request, study, None, {"title": _("Lesson"), "is_awaited": True})
    seat = study.table.seat_of(study.user_id) or 0
    learnt = lesson_of(study.hand, seat, study.table.match.sheet[number - 1])
    own = [each for each in study.decisions if each.seat == seat]
    last_choices = [each for each in own if each.options][-1:] or own[-1:]
    decision = learnt.decision or next(iter(last_choices), None)
    panel = _question(decision) if decision and learnt.decision else Panel()
    panel.headline = panel.headline or _("No mistakes in this hand")
    panel.sentences, panel.may_show = _lesson_in_words(learnt), decision is not None
    panel.onward = None if panel.may_try else study.back
    return _page(request, study, decision, {"title": _("Lesson"), "panel": panel})


def _readiness(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    try:
        if request.method == "POST":
            reviews.ask(table_id, request.user.pk, client_network(request))
        study = Study.of(request, table_id, number)
    except Refusal as refusal:
        return JsonResponse({"problem": str(refusal.message)}, status=refusal.status)
    if study.hand is None and study.progress.stage == "failed":
        problem = _("The review could not be finished. The match itself is safe.")
        return JsonResponse({"problem": problem})
    return JsonResponse({"ready": study.hand is not None})


def _lesson_in_words(learnt: Lesson) -> list[str]:
    decision = learnt.decision
    if decision is None:
        unlucky = _("The cards were against you: luck cost you about %(points)s points.")
        said = {
            "bad_luck": unlucky % {"points": -learnt.luck},
            "clean": _(
                "No other choice would have done clearly better. Some hands just go that way."
            ),
            "well_played": _("Well played. No other choice would have done clearly better."),
        }
        return [said[learnt.kind]]
    note = note_on(decision)
    if learnt.kind == "loss":
        # Where no fact tells against the move, the lesson is what speaks for the better one.
        is_vague = decision.reason and decision.reason.code in VAGUE
        if is_vague and not note.danger:
            return [note.better, reason_in_words(decision.merit), note.reason]
        return [note.reason, note.danger]
    if learnt.kind == "fed":
        return [note.danger, _after_feeding(decision)]
    made_first = sorted(decision.options, key=lambda each: each.move != decision.move)
    knock, played_on = (
        next((each for each in made_first if each.move.startswith(kind)), None)
        for kind in ("knock", "discard")
    )
    if not (knock and played_on):
        return [_("No other choice would have done clearly better.")]
    odds = {
        "risk": percent(knock.undercut),
        "knock": signed(knock.points),
        "wait": signed(played_on.points),
    }
    lead = (played_on.points - knock.points) * (1 if learnt.kind == "undercut" else -1)
    judged = _("Your choice was sound.")
    if lead >= FAR_BEHIND:
        judged = _("The other way looks better, though not against every kind of opponent.")
    elif lead > 1:
        judged = _("It was a close call, and the other way may have been a little better.")
    verdict = _("You played on here, when you could have knocked.")
    if learnt.kind == "undercut" and odds["risk"] == percent(0):
        verdict = _("The knock was undercut, which hardly ever happens here.")
    elif learnt.kind == "undercut":
        verdict = _("The knock was undercut, which happens about %(risk)s of the time here.")
    worth = _("On average a knock scores %(knock)s, and playing on %(wait)s.")
    return [verdict % odds, worth % odds, judged]


def _after_feeding(decision: Decision) -> str:
    if ahead := visibly_ahead(decision):
        said = _("They took it. This looks better, though it is not certain: %(move)s.")
        return said % {"move": option_in_words(ahead)}
    return _("They took it, but no other discard was clearly better.")


def _question(decision: Decision) -> Panel:
    note = note_on(decision)
    badge = f"{note.title} {note.cost}".strip()
    may_try = bool(decision.answers)
    return Panel(
        note.grade, badge, note.played, chosen=decision.move, may_try=may_try, may_show=True
    )


def _answer(study: Study, decision: Decision) -> Panel:
    note, panel = note_on(decision), _question(decision)
    is_first = not decision.options or decision.options[0].move == decision.move
    merit = reason_in_words(decision.merit) if is_first or not note.reason else ""
    panel.sentences = [note.better, note.reason, merit, note.danger]
    panel.options, panel.played, panel.may_show = decision.options, decision.move, False
    if practice.comes_back(study.table.id, study.number, decision.index, study.user_id):
        panel.notes.append(_("This position will come back in Practice."))
    worst_first = losses(study.decisions, decision.seat)
    later = worst_first[worst_first.index(decision) + 1 :] if decision in worst_first else []
    panel.onward = Link(study.address_of(later[0]), _("Next loss")) if later else study.back
    return panel


def _tried(study: Study, decision: Decision, move: str) -> Panel:
    answer = practice.judge(decision.answers, move)
    if not answer.is_right:
        return wrong_answer(answer)
    panel = _answer(study, decision)
    is_best = answer.option.move == decision.better
    panel.grade, panel.badge = "best", _("Right")
    panel.headline = (
        _("That is the best move.") if is_best else _("That is about as good as the best.")
    )
    panel.sentences = [reason_in_words(decision.merit)]
    panel.options = with_option(decision.options, answer.option)
    panel.chosen, panel.may_try = answer.option.move, False
    return panel


def _page(
    request: HttpRequest, study: Study, decision: Decision | None, more: dict[str, Any]
) -> HttpResponse:
    table, record = study.table, reviews.record_to_review(study.table)
    seat = decision.seat if decision else table.seat_of(study.user_id) or 0
    position = position_before(record, study.number, decision.index if decision else 0, seat)
    context = {
        "title": _("Hand %(number)s") % {"number": study.number},
        "back": study.back,
        "answer_at": decision and study.address_of(decision),
        "moves": [
            (study.address_of(each), note_on(each), each == decision)
            for each in study.decisions
            if each.seat == seat
        ],
        "replay_at": reverse("replay", args=[table.id, study.number]),
        "step": decision.index if decision else 0,
    }
    players = [shown_player(each) for each in table.players if each]
    return position_page(request, position, players, context | more)
