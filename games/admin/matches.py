from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.models import Match, Seat
from games.services.table import Player
from games.services.tables import load_table

from .sheets import hand_sheets

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Match]
else:
    ModelAdmin = admin.ModelAdmin


@admin.register(Match)
class MatchAdmin(ModelAdmin):
    list_display = ("id", "players", "score", "status", "ended_by", "created_at")
    list_filter = ("status", "ended_by")
    ordering = ("-created_at",)
    fields = (
        *("players", "score", "status", "ended_by", "house_rules"),
        *("spectators", "turn_seconds", "created_at", "changed_at"),
    )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets a URL filter on any column, which would spell out an invite."""
        return lookup in {f"{name}__exact" for name in self.list_filter}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("user").order_by("number")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        table = load_table(context["original"].pk)
        context.update(names=table.labels, hands=hand_sheets(table), match=table.match)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return " – ".join(Player.of(seat.user).label for seat in match.seats.all())

    @admin.display(description=_("score"))
    def score(self, match: Match) -> str:
        return " : ".join(str(seat.score) for seat in match.seats.all())

    @admin.display(description=_("rules"))
    def house_rules(self, match: Match) -> str:
        defaults = Rules().as_dict() | {"target": None}
        return ", ".join(
            f"{key} {rule}" for key, rule in match.rules.items() if rule != defaults[key]
        )
