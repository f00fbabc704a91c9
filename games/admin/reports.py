"""The queue of reported chat lines."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.services import deactivate
from games.models import Report
from games.refusals import Refusal
from games.services.history.chat_reports import close_report, lines_around, reports_for

from .base import ReadOnlyAdmin
from .filters import ChoiceFilter


class ReviewFilter(ChoiceFilter):
    title = _("state")
    parameter_name = "state"

    def conditions(self) -> dict[str, tuple[Any, Q]]:
        return {
            "waiting": (_("To review"), Q(reviewed_at=None)),
            "reviewed": (_("Reviewed"), Q(reviewed_at__isnull=False)),
        }

    def value(self) -> str:
        return super().value() or "waiting"

    def choices(self, changelist: Any) -> Iterator[Any]:
        yield from list(super().choices(changelist))[1:]  # without "All"


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ("text", "author", "reporter", "reported_at", "reviewed_at")
    list_filter = (ReviewFilter,)
    lookups = frozenset({"state"})
    list_select_related = ("author", "reporter")
    ordering = ("reported_at",)
    fields = ("text", "author", "reporter", "reported_at", "reviewed_at")
    actions = ("dismiss", "deactivate_author")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(request.user.pk)

    def has_deactivate_permission(self, request: HttpRequest) -> bool:
        return self.has_act_permission(request) and request.user.has_perm("accounts.change_user")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        report: Report = context["original"]
        offered = [] if report.reviewed_at else self.get_action_choices(request, default_choices=[])
        context.update(
            title=gettext("Reported line"), subtitle="", lines=lines_around(report), offered=offered
        )
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("Dismiss the report"), permissions=["act"])
    @transaction.atomic
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        dismissed = [report for report in reports if close_report(report)]
        for report in dismissed:
            self.log_change(request, report, gettext("Dismissed."))
        done = gettext("Reports dismissed: %(count)s.")
        messages.success(request, done % {"count": len(dismissed)})

    @admin.action(description=_("Deactivate the author"), permissions=["deactivate"])
    @transaction.atomic
    def deactivate_author(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        assert isinstance(request.user, User)
        for report in reports:
            try:
                was_active = deactivate(report.author, by=request.user)
            except Refusal as refusal:
                messages.error(request, refusal.message)
                continue
            what = gettext("Deactivated: %(name)s.") % {"name": report.author}
            if was_active:
                self.log_change(request, report.author, what)
            if close_report(report):
                self.log_change(request, report, what)
            messages.success(request, what)
