"""The list of matches, and each match's page."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine
from games.models import Entrant, Match
from games.protocol import Spectators
from games.services.history.archive import archived, labels_of, with_seats
from games.services.tables.options import TableOptions

from . import match_actions, wording
from .base import ReadOnlyAdmin
from .filters import EndingFilter, EventFilter, KindFilter, PeriodFilter, RulesFilter, StateFilter
from .match_search import search
from .wording import hand_sheets


def _options(row: Match) -> TableOptions:
    spectators = cast(Spectators, row.spectators)
    return TableOptions(
        engine.parse_rules(row.rules),
        row.open,
        spectators,
        row.turn_seconds,
        row.rated,
        turn_days=row.turn_days,
        claims=row.claims,
    )


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    list_display = (
        "players",
        "score",
        "victor",
        "state",
        "preset",
        "for_rating",
        "created_at",
        "id",
    )
    list_filter = (
        StateFilter,
        EndingFilter,
        RulesFilter,
        "rated",
        KindFilter,
        EventFilter,
        PeriodFilter,
    )
    lookups = frozenset(
        {"state", "ended_by__exact", "preset", "rated__exact", "kind", "event", "since", "until"}
    )
    search_fields = ("id",)  # only turns the box on: see get_search_results
    search_help_text = _("A player’s name, both players’ names, or a match’s id or link.")
    ordering = ("-created_at",)
    sortable_by = ("created_at",)
    actions = (
        *(match_actions.export_csv, match_actions.export_records, match_actions.verify),
        *(match_actions.end, match_actions.annul),
    )
    fields = ("score", "victor", "state", "created_at", "changed_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return with_seats(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return search(queryset, search_term), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row: Match = context["original"]
        seats = row.seats.all()
        try:
            context["table"] = {"options": _options(row)}  # as the list of rules reads them
            context["hands"] = hand_sheets(archived([row])[0])
        except engine.GinError as error:
            context["fault"] = error.translated(gettext)
        context.update(
            title=wording.versus(row),
            names=labels_of(row),
            finals=[seat.final for seat in seats if seat.final is not None],
            may_watch=row.spectators != Match.Spectators.NOBODY
            or any(seat.user_id == request.user.pk for seat in seats)
            or Entrant.objects.filter(event=row.event_id, user=request.user.pk).exists(),
            offered=self.actions_for(request, row),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return wording.versus(match)

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        return wording.score(match)

    @admin.display(description=_("winner"))
    def victor(self, match: Match) -> str:
        return "–" if match.winner is None else labels_of(match)[match.winner]

    @admin.display(description=_("state"))
    def state(self, match: Match) -> str:
        if match.annulled:
            return gettext("Annulled")
        return wording.ending(match) or match.get_status_display()

    @admin.display(description=_("rules"))
    def preset(self, match: Match) -> str:
        return f"{wording.rules_name(match)}, {wording.length(match)}"

    @admin.display(description=_("rated"))
    def for_rating(self, match: Match) -> str:
        return gettext("Yes") if match.rated else gettext("No")
