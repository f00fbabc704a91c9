"""The page that asks before a match or a larger game is ended or annulled."""

from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext

from games.models import Event, Match

from . import wording
from .base import ReadOnlyAdmin

MOST_AT_ONCE = 50  # rows that one page asks about, or reports on

Row = TypeVar("Row", Match, Event)


def few(request: HttpRequest, chosen: QuerySet[Row], if_none: Any) -> list[Row]:
    rows = list(chosen[: MOST_AT_ONCE + 1])
    if len(rows) > MOST_AT_ONCE:
        too_many = gettext("Choose fewer matches. The most at a time is %(most)s.")
        messages.error(request, too_many % {"most": MOST_AT_ONCE})
        return []
    if not rows:
        messages.warning(request, if_none)
    return rows


def confirmation(
    page: ReadOnlyAdmin, request: HttpRequest, action: str, title: Any, asked: dict[Row, Any]
) -> TemplateResponse:
    context = {
        **page.admin_site.each_context(request),
        "title": title,
        "opts": page.opts,
        "action": action,
        "rows": [(m, wording.versus(m), wording.score(m), form) for m, form in asked.items()],
    }
    return TemplateResponse(request, f"admin/games/{page.opts.model_name}/confirm.html", context)
