"""What the admin's lists share: nothing can be edited, and nothing counts a whole table."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.contrib.auth import get_permission_codename
from django.core.paginator import Paginator
from django.http import HttpRequest

from games.accounts.admin_actions import CheckedSelection
from games.models import Event, Match

COUNTED_AHEAD = 1000
LAST_PAGE = 10**9  # keeps a typed page number within the database's integers


class BoundedPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only so far past the page in view, which costs the same in an archive of any size."""

    def __init__(self, rows: Any, per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self._rows = rows
        self.bound = (page - 1) * per_page + COUNTED_AHEAD

    @cached_property
    def count(self) -> int:
        return int(self._rows.order_by().values("pk")[: self.bound + 1].count())

    @property
    def has_more(self) -> bool:
        return self.count > self.bound


class ReadOnlyAdmin(CheckedSelection):
    """Rows change through actions alone, which ask for the model's "change" permission."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    lookups: frozenset[str] = frozenset()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        codename = get_permission_codename("change", self.opts)
        return request.user.has_perm(f"{self.opts.app_label}.{codename}")

    def actions_for(self, request: HttpRequest, game: Event | Match) -> list[tuple[str, str]]:
        """Those that its own page offers."""
        unfit = {"end"} if game.finished_at else {"annul"}
        if game.annulled:
            unfit.add("annul")
        choices = self.get_action_choices(request, default_choices=[])
        return [(name, label) for name, label in choices if name not in unfit]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets a URL filter on any column, which would spell out an invite."""
        return lookup in self.lookups

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> BoundedPaginator:
        page = 1
        with suppress(ValueError):
            page = min(max(int(request.GET.get(PAGE_VAR, "")), 1), LAST_PAGE)
        return BoundedPaginator(queryset, per_page, page)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})
