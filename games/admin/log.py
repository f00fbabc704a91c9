"""The admin log: writing the actions into it, and a page to read it."""

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Event, Match

from .base import ReadOnlyAdmin


def log_selection(
    request: HttpRequest, matches: QuerySet[Match] | QuerySet[Event], what: str
) -> None:
    """One entry for an action that only reads, however many rows it reads."""
    count = matches.count()
    if request.POST.get("select_across") == "1":
        ids, which = [], request.get_full_path()
    else:
        ids = list(matches.values_list("pk", flat=True))
        which = " ".join(ids)
    counted = _("Matches: %(count)s") if matches.model is Match else _("Events: %(count)s")
    is_one = len(ids) == 1
    LogEntry.objects.create(
        user_id=request.user.pk,  # type: ignore[misc]
        content_type=ContentType.objects.get_for_model(matches.model),
        object_id=which if is_one else None,
        object_repr=which if is_one else counted % {"count": count},
        action_flag=CHANGE,
        change_message=what if is_one else f"{what} {which}",
    )


@admin.register(LogEntry)
class LogAdmin(ReadOnlyAdmin):
    list_display = fields = ("action_time", "user", "subject", "what")
    list_display_links = None
    list_filter = (("user", admin.RelatedOnlyFieldListFilter),)
    lookups = frozenset({"user__id__exact"})
    list_select_related = ("user", "content_type")
    search_fields = ("object_repr", "change_message")
    ordering = ("-pk",)

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        url = entry.get_admin_url()
        if url is None or entry.is_deletion():
            return entry.object_repr
        return format_html('<a href="{}"><bdi>{}</bdi></a>', url, entry.object_repr)

    @admin.display(description=_("what was done"))
    def what(self, entry: LogEntry) -> str:
        return entry.get_change_message() or entry.get_action_flag_display()
