"""The form that makes a tournament."""

from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import PRESETS, Rules
from games.formats import TOURNAMENTS
from games.formats.swiss import MOST_ROUNDS
from games.pages.durations import in_words, roughly
from games.pages.presets import PRESET_NAMES, length_of
from games.pages.visitors import SitDownForm, has_account, has_name, visitor_or_new_guest
from games.refusals import Refusal
from games.services.events.entering import create_event
from games.services.events.options import MOST_NAME_CHARACTERS, EventOptions
from games.services.tables.options import BadField

from .forms import DEFAULT_PRESET, SwitchField, Tiles
from .planning import LEAGUE, Plan, Wishes, real_format, suggest, takes

MINUTE, HOUR, DAY = 60, 3600, 86_400
MOST_PEOPLE = max(each.places for each in TOURNAMENTS.values())
FORMAT_NAMES = {
    "swiss": _("Swiss"),
    "round_robin": _("Round robin"),
    LEAGUE: _("League"),
    "knockout": _("Knockout"),
}
FORMAT_HINTS = {
    "swiss": _("Everyone plays every round, against someone with a like score."),
    "round_robin": _("Everyone meets everyone once, round by round."),
    LEAGUE: _("Everyone meets everyone once, and each pair chooses its own time."),
    "knockout": _("Whoever loses a match is out."),
}
WHEN_HINTS = {
    "evening": _("Everyone plays at the same time."),
    "weeks": _("Each pair agrees when to play."),
}
LENGTHS: dict[str, dict[str, Any]] = {
    **{f"to-{points}": {"target": points} for points in (25, 50, 75, 100, 150, 250)},
    **{f"hands-{count}": {"hands": count} for count in (1, 2, 3, 4, 6, 10)},
}
CLOCKS = (15, 30, 45, 60, 120, 300, DAY, 2 * DAY, 3 * DAY, 7 * DAY)
WAITS = (*(n * MINUTE for n in (2, 5, 10, 15, 30)), *(n * DAY for n in (1, 3, 7, 14, 28, 42, 84)))
MORE_OPTIONS = ("preset", "clock", "wait", "spectators", "open", "rated")
# The services' names for what this form asks.
ASKED_AS = {"name": "title", "rules": "length", "wait_seconds": "wait"}


def _time_field(label: Any, seconds: tuple[int, ...], **options: Any) -> forms.TypedChoiceField:
    blank = [] if options.get("required", True) else [("", "")]
    return forms.TypedChoiceField(
        label=label,
        choices=lambda: [*blank, *((each, in_words(timedelta(0, each))) for each in seconds)],
        coerce=lambda value: timedelta(0, int(value)),
        empty_value=None,
        **options,
    )


def _lengths() -> list[tuple[str, str]]:
    return [("", ""), *((key, length_of(Rules(**rules))) for key, rules in LENGTHS.items())]


class PlanForm(forms.Form):
    """The questions that decide how long it takes. An empty choice follows the suggestion."""

    when = forms.ChoiceField(
        label=_("When will you play?"),
        choices=[("evening", _("One evening")), ("weeks", _("Over days or weeks"))],
        widget=Tiles(WHEN_HINTS),
        initial="evening",
    )
    people = forms.IntegerField(
        label=_("About how many people?"),
        min_value=2,
        max_value=MOST_PEOPLE,
        initial=8,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    hours = _time_field(
        _("How much time?"), tuple(n * HOUR // 2 for n in (2, 3, 4, 5, 6, 8, 12)), initial=3 * HOUR
    )
    weeks = _time_field(
        _("How much time?"), tuple(n * DAY for n in (3, 7, 14, 28, 42, 56, 84)), initial=42 * DAY
    )
    format = forms.ChoiceField(
        label=_("Format"), choices=[("", ""), *FORMAT_NAMES.items()], required=False
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices=[("", ""), *((n, n) for n in range(1, MOST_ROUNDS + 1))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    length = forms.ChoiceField(label=_("Each match"), choices=_lengths, required=False)
    preset = forms.ChoiceField(
        label=_("Game"), choices=list(PRESET_NAMES.items()), initial=DEFAULT_PRESET
    )
    clock = _time_field(_("Time for a turn"), CLOCKS, initial=MINUTE)
    wait = _time_field(
        _("Wait for a player"),
        WAITS,
        required=False,
        help_text=_("Whoever has not come by then loses the match."),
    )

    def clean(self) -> dict[str, Any] | None:
        given = dict(self.cleaned_data)
        format, has_hands = given.get("format"), "hands" in LENGTHS.get(given.get("length", ""), {})
        if format and "people" in given and not takes(format, given["people"]):
            limits = TOURNAMENTS[real_format(format)]
            reason = _("This format takes from %(least)s to %(most)s players.")
            self.add_error("format", reason % {"least": limits.fewest, "most": limits.places})
        if has_hands and given.get("preset") == "hollywood":
            self.add_error("length", _("Hollywood is played to the points."))
        if given.get("when") == "evening" and given.get("clock") and given["clock"].days:
            self.add_error("clock", _("One evening needs a clock in seconds or minutes."))
        return super().clean()

    def wishes(self) -> Wishes:
        given = self.cleaned_data
        return Wishes(
            people=given["people"],
            time=given["hours" if given["when"] == "evening" else "weeks"],
            rules=replace(PRESETS[given["preset"]], **LENGTHS.get(given["length"], {})),
            has_length=bool(given["length"]),
            format=given["format"],
            rounds=given["rounds"],
            turn_days=given["clock"].days or None,
            wait=given["wait"],
        )

    def advice(self) -> dict[str, Any]:
        """The plan in words, and what each empty choice stands for."""
        labels = dict.fromkeys(("format", "rounds", "length", "wait"), gettext("As suggested"))
        if not self.is_valid():
            problems = [f"{field.label}: {error}" for field in self for error in field.errors]
            return {"html": _worded(problems=problems), "labels": labels}
        wishes = self.wishes()
        plan = suggest(wishes)
        free_length = suggest(
            replace(wishes, rules=replace(wishes.rules, hands=None), has_length=False)
        )
        suggested = {
            "format": FORMAT_NAMES[suggest(replace(wishes, format="")).format],
            "rounds": suggest(replace(wishes, rounds=None, format=plan.format)).rounds,
            "length": length_of(free_length.rules),
            "wait": in_words(suggest(replace(wishes, wait=None)).wait),
        }
        labels = {
            name: gettext("%(choice)s (suggested)") % {"choice": choice}
            for name, choice in suggested.items()
        }
        return {"html": _plan_in_words(plan), "labels": labels}


def _plan_in_words(plan: Plan) -> str:
    rounds = ngettext("%(count)s round", "%(count)s rounds", plan.rounds) % {"count": plan.rounds}
    parts = (FORMAT_NAMES[plan.format], "" if plan.format == LEAGUE else rounds)
    return _worded(
        plan=plan,
        summary=" · ".join(map(str, filter(None, (*parts, length_of(plan.rules))))),
        hint=FORMAT_HINTS[plan.format],
        duration=roughly(plan.duration),
        match_time=roughly(plan.match_time),
        is_too_long=plan.duration > plan.wishes.time,
    )


def _worded(**context: Any) -> str:
    return render_to_string("lobby/_plan.html", context)


class NewTournamentForm(PlanForm, SitDownForm):
    title = forms.CharField(
        label=_("Name of the tournament"), max_length=MOST_NAME_CHARACTERS, required=False
    )
    play = forms.BooleanField(label=_("I play too"), initial=True, required=False)
    spectators = forms.ChoiceField(
        label=_("Who may watch"),
        choices=[("anyone", _("Anyone")), ("link", _("With the link")), ("nobody", _("Nobody"))],
    )
    open = SwitchField(_("Anyone may join"), _("They join from the lobby, with no invite."))
    rated = SwitchField(_("Rated"), _("The matches change ratings. Every player needs an account."))

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("open") and self.cleaned_data.get("spectators") != "anyone":
            self.add_error("spectators", _("If anyone may join, anyone must be able to watch."))
        return super().clean()

    @cached_property
    def shown_advice(self) -> dict[str, Any]:
        initial = {name: field.initial for name, field in PlanForm.base_fields.items()}
        return PlanForm(self.data if self.is_bound else initial).advice()

    def show_suggestions(self) -> None:
        for name, label in self.shown_advice["labels"].items():
            widget = self.fields[name].widget
            widget.choices = [("", label), *list(widget.choices)[1:]]

    def has_errors_in_more_options(self) -> bool:
        return any(name in self.errors for name in MORE_OPTIONS)

    def add_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, BadField):
            name = ASKED_AS.get(refusal.field, refusal.field)
            self.add_error(name if name in self.fields else None, refusal.reason)
        else:
            self.add_error(None, str(refusal.message))

    def event_options(self) -> EventOptions:
        given, plan = self.cleaned_data, suggest(self.wishes())
        seconds = given["clock"].seconds or None
        return EventOptions(
            format=real_format(plan.format),
            name=given["title"],
            rules=plan.rules,
            spectators=given["spectators"],
            turn_seconds=seconds,
            turn_days=plan.wishes.turn_days,
            claims=seconds is not None,
            rated=given["rated"],
            open=given["open"],
            rounds=(given["rounds"] or plan.rounds) if plan.format == "swiss" else None,
            all_at_once=plan.format == LEAGUE,
            wait_seconds=int(plan.wait.total_seconds()),
        )


@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    given = request.POST if request.method == "POST" else None
    form = NewTournamentForm(given, has_name=has_name(request))
    if "estimate" in request.POST:  # the button that stands in for the page's script
        form.errors.pop("name", None)
    elif form.is_valid():
        try:
            options = form.event_options().completed()  # before a guest is made in vain
            place = 0 if form.cleaned_data["play"] else None
            event = create_event(visitor_or_new_guest(request, form), options, place=place)
            return redirect("event", event.id)
        except Refusal as refusal:
            form.add_refusal(refusal)
    form.show_suggestions()
    context = {"form": form, "may_rate": has_account(request)}
    return render(request, "lobby/new_tournament.html", context)


@require_safe
def plan(request: HttpRequest) -> HttpResponse:
    return JsonResponse(PlanForm(request.GET).advice())
