"""The list of tournaments and games for three or four, and each one's page."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import strip_tags
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import formats, protocol
from games.models import Event, Hand, Match
from games.services.events import event as events
from games.services.events.listing import event_of, listing_of, with_entrants
from games.services.tables.table import Player

from . import event_actions, wording
from .base import ReadOnlyAdmin
from .event_exports import names_in, result_in_words
from .filters import ChoiceFilter, PeriodFilter
from .match_search import search


class EventStateFilter(ChoiceFilter):
    title = _("state")
    parameter_name = "state"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        states = {state.value: (state.label, Q(status=state)) for state in Event.Status}
        return states | {"annulled": (_("Annulled"), Q(annulled=True))}


@dataclass(frozen=True, slots=True)
class HandLine:
    """A hand, or a tournament's match. It holds no card."""

    round: int
    table: str | None
    names: list[str]
    outcome: str
    scores: tuple[int, int] | None  # None unless it was played out
    was_dealt: bool
    corrected: bool


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ("players", "score", "victor", "state", "kind", "preset", "created_at", "id")
    list_filter = (EventStateFilter, "format", "rated", PeriodFilter)
    lookups = frozenset({"state", "format__exact", "rated__exact", "since", "until"})
    search_fields = ("id",)  # only turns the box on: see get_search_results
    search_help_text = _(
        "A tournament’s name, its organiser, one or more players’ names, or an id or link."
    )
    ordering = ("-created_at",)
    sortable_by = ("created_at",)
    actions = (
        event_actions.export_standings,
        event_actions.export_pairings,
        event_actions.export_records,
        event_actions.end,
        event_actions.annul,
    )
    fields = ("kind", "organiser_name", "score", "victor", "state", "created_at", "finished_at")

    # Whoever looks after the matches looks after these.

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_view_matches = self.admin_site.get_model_admin(Match).has_view_permission(request)
        return may_view_matches or super().has_view_permission(request, obj)

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_match") or super().has_act_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return with_entrants(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        return search(queryset, search_term), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row: Event = context["original"]
        event = event_of(row)
        names = names_in(event)
        left = {each.number: each.get_left_display() for each in row.entrants.all()}
        context.update(
            title=wording.versus(row),
            subtitle=None if row.is_tournament else row.name,
            corrections=_correction_lines(event, names),
            plain_title=strip_tags(wording.versus(row)),
            standings=[
                (each, names[each.player], left[each.player])
                for each in event.format.standings(event.progress)
                if each.player in left
            ],
            hands=_hand_lines(row, event.rounds, names),
            # As the list of rules reads them.
            table={"options": replace(event.options.for_table(None), rules=event.options.rules)},
            may_watch=event.may_watch(request.user.pk),
            offered=self.actions_for(request, row),
        )
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("format"))
    def kind(self, event: Event) -> str:
        return event.format_name

    @admin.display(description=_("organiser"))
    def organiser_name(self, event: Event) -> str:
        return Player.of(event.organiser).label

    @admin.display(description=_("event"))
    def players(self, event: Event) -> str:
        return wording.versus(event)

    @admin.display(description=_("score"))
    def score(self, event: Event) -> str:
        return wording.score(event)

    @admin.display(description=_("winner"))
    def victor(self, event: Event) -> str:
        if event.is_tournament:
            firsts = [each for each in event.entrants.all() if each.rank == 1]
            return Player.at(firsts[0]).label if len(firsts) == 1 and not event.annulled else "–"
        winners = (side for side in listing_of(event).sides if side.has_won)
        return next(map(wording.side_label, winners), "–")

    @admin.display(description=_("state"))
    def state(self, event: Event) -> str:
        if event.annulled:
            return gettext("Annulled")
        return event.get_ended_by_display() or event.get_status_display()

    @admin.display(description=_("rules"))
    def preset(self, event: Event) -> str:
        return f"{wording.rules_name(event)}, {wording.length(event)}"


def _hand_lines(row: Event, rounds: tuple[formats.Round, ...], names: list[str]) -> list[HandLine]:
    dealt = Hand.objects.filter(match__event=row, match__finished_at__isnull=False).exclude(deck="")
    replayable = set(dealt.values_list("match", flat=True))
    return [
        HandLine(
            round=number,
            table=pairing.table,
            names=[names[player] for player in pairing.players],
            outcome=_verdict(pairing, names) if row.is_tournament else _outcome(pairing),
            scores=pairing.scores if pairing.outcome or pairing.result in ("win", "draw") else None,
            corrected=pairing.corrected,
            was_dealt=pairing.table in replayable,
        )
        for number, pairings in enumerate(rounds, 1)
        for pairing in pairings
    ]


def _verdict(verdict: formats.Pairing | protocol.Verdict, names: list[str]) -> str:
    words = result_in_words(verdict.result)
    has_winner = verdict.result != "bye" and verdict.winner is not None
    return f"{words}: {names[verdict.winner or 0]}" if has_winner else words


def _correction_lines(event: events.Event, names: list[str]) -> list[dict[str, Any]]:
    players = {each.table: each.players for pairings in event.rounds for each in pairings}
    return [
        {
            "at": each.at,
            "names": [names[player] for player in players[each.table]],
            "verdicts": [(_verdict(one, names), one.scores) for one in (each.before, each.after)],
        }
        for each in event.corrections
    ]


def _outcome(pairing: formats.Pairing) -> str:
    if pairing.result == "none":
        return gettext("Interrupted")
    return str(Hand.Outcome(pairing.outcome).label if pairing.outcome else _("Playing"))
