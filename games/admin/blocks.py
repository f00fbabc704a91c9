"""Who has blocked whom. Many blocks against one player are worth a look."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.searching import users_named
from games.models import Block

from .base import ReadOnlyAdmin


@admin.register(Block)
class BlockAdmin(ReadOnlyAdmin):
    list_display = fields = ("other", "user", "since")
    list_select_related = ("other", "user")
    search_fields = ("other__name",)
    ordering = ("-pk",)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Block], search_term: str
    ) -> tuple[QuerySet[Block], bool]:
        if search_term:
            queryset = queryset.filter(other__in=users_named(search_term))
        return queryset, False
