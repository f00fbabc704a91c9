"""The filters of the match list."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import reduce
from operator import or_
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import PRESETS
from games.models import DRAWN, Event, Match
from games.pages.presets import PRESET_NAMES

from .match_search import possible_ids

STUCK_AFTER = timedelta(days=1)
EVENTS_OFFERED = 10
_DAY = timedelta(days=1)
_FIXED_HANDS = Q(rules__has_key="hands")


class ChoiceFilter(admin.SimpleListFilter):
    def conditions(self) -> dict[str, tuple[Any, Q]]:
        """Each choice's label and condition, by its value in the address."""
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _q) in self.conditions().items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value, conditions = self.value(), self.conditions()
        if value is None:
            return queryset
        if value not in conditions:
            raise IncorrectLookupParameters
        return queryset.filter(conditions[value][1])


class StateFilter(ChoiceFilter):
    title = _("state")
    parameter_name = "state"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        unfinished = Q(finished_at=None)  # which has an index, unlike the state itself
        states = {
            state.value: (state.label, Q(status=state) & unfinished) for state in Match.Status
        }
        idle = Q(changed_at__lt=timezone.now() - STUCK_AFTER) & ~Q(status=Match.Status.WAITING)
        return states | {
            "finished": (Match.Status.FINISHED.label, Q(status=Match.Status.FINISHED)),
            "stuck": (_("No move for a day"), unfinished & idle),
            "annulled": (_("Annulled"), Q(annulled=True)),
        }


class KindFilter(ChoiceFilter):
    """Single hands are left out unless asked for: here, by their event, or by an id."""

    title = _("kind")
    parameter_name = "kind"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        return {
            "hands": (_("Hands of games for three or four"), Q(is_one_hand=True)),
            "tournaments": (_("Matches of tournaments"), Q(event__isnull=False, is_one_hand=False)),
            "all": (_("All"), Q()),
        }

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is not None or EventFilter.parameter_name in request.GET:
            return super().queryset(request, queryset)
        typed = possible_ids(request.GET.get(SEARCH_VAR, ""))
        ticked = possible_ids(" ".join(request.POST.getlist(ACTION_CHECKBOX_NAME)))
        return queryset.filter(Q(is_one_hand=False) | Q(pk__in=typed + ticked) | Q(event__in=typed))

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from ({**default, "display": _("Matches for two")}, *others)


class EventFilter(admin.SimpleListFilter):
    """It offers the latest tournaments. Any event's page links to its own matches."""

    title = _("event")
    parameter_name = "event"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        events = Event.objects.only("name", "format", "all_at_once", "created_at")
        begun = events.filter(wait_seconds__isnull=False).exclude(status=Event.Status.WAITING)
        chosen = events.filter(pk__in=possible_ids(self.value() or ""))
        return [
            (event.pk, f"{event.title}, {timezone.localdate(event.created_at)}")
            for event in dict.fromkeys((*begun.order_by("-created_at")[:EVENTS_OFFERED], *chosen))
        ]

    def has_output(self) -> bool:
        return self.value() is not None or super().has_output()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = self.value()
        return queryset if value is None else queryset.filter(event__in=possible_ids(value))


class EndingFilter(ChoiceFilter):
    title = _("way of ending")
    parameter_name = "ended_by__exact"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        ways = {way.value: (way.label, Q(ended_by=way)) for way in Match.EndedBy}
        label, by_score = ways.pop("score")
        return {
            "score": (label, by_score & ~_FIXED_HANDS),
            "hands": (_("All hands played"), by_score & _FIXED_HANDS),
            "draw": (pgettext_lazy("result", "Draw"), DRAWN),
            **ways,
        }


class RulesFilter(ChoiceFilter):
    title = _("rules")
    parameter_name = "preset"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        presets = {key: (PRESET_NAMES[key], _played_by(key)) for key in PRESETS}
        return presets | {
            "house": (_("House rules"), ~reduce(or_, map(_played_by, PRESETS))),
            "hands": (_("A fixed number of hands"), _FIXED_HANDS),
        }


def _played_by(preset: str) -> Q:
    """Whatever the match's length. `hollywood` is stored only where it is on."""
    rules, is_hollywood = PRESETS[preset], Q(rules__has_key="hollywood")
    same = {
        key: rule for key, rule in rules.as_dict().items() if key not in ("target", "hollywood")
    }
    return Q(**{f"rules__{key}": rule for key, rule in same.items()}) & (
        is_hollywood if rules.hollywood else ~is_hollywood
    )


class PeriodForm(forms.Form):
    since = forms.DateField(label=_("First day"), required=False)
    until = forms.DateField(label=_("Last day"), required=False)


class PeriodFilter(admin.ListFilter):
    """Django's date hierarchy would read every match to list the years."""

    title = _("date")
    template = "admin/games/match/period_filter.html"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        given = {name: params.pop(name)[-1] for name in PeriodForm.base_fields if name in params}
        self.form = PeriodForm(given)
        self.kept = [(k, v) for k, v in request.GET.items() if k not in {*given, "p"}]
        if not self.form.is_valid():
            messages.error(request, _("Write a date as year-month-day, such as 2026-03-31."))

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(PeriodForm.base_fields)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.form.is_valid():
            return queryset.none()
        if since := self.form.cleaned_data["since"]:
            queryset = queryset.filter(created_at__gte=moment(since, time.min))
        if until := self.form.cleaned_data["until"]:
            queryset = queryset.filter(created_at__lte=moment(until, time.max))
        return queryset

    def choices(self, changelist: Any) -> Iterator[Any]:
        today, given = timezone.localdate(), self.form.data
        for label, since in (
            (_("Any date"), None),
            (_("Today"), today),
            (_("Past 7 days"), today - timedelta(days=6)),
            (_("This month"), today.replace(day=1)),
            (_("This year"), today.replace(month=1, day=1)),
        ):
            yield {
                "selected": given.get("since", "") == str(since or "") and not given.get("until"),
                "query_string": changelist.get_query_string({"since": since, "until": None}),
                "display": label,
            }


def moment(day: date, at: time) -> datetime:
    day = min(max(day, date.min + _DAY), date.max - _DAY)  # or it might not fit in UTC
    return timezone.make_aware(datetime.combine(day, at))
