"""Failed sign-ins. Deleting one lifts its lock.

The page of django-axes has an action that asks for no permission, and shows what was posted.
"""

from typing import Any

import axes.admin  # noqa: F401  (registers the pages that are replaced here)
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .base import ReadOnlyAdmin

admin.site.unregister([AccessAttempt, AccessFailureLog, AccessLog])
# It has no Latvian, and its own name would tell a record-keeper nothing.
apps.get_app_config("axes").verbose_name = _("Accounts")
AccessAttempt._meta.verbose_name_plural = _("failed sign-ins")


@admin.register(AccessAttempt)
class AttemptAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "address", "failures", "latest")
    ordering = ("-attempt_time",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("axes.delete_accessattempt")

    @admin.display(description=_("name"))
    def name(self, attempt: AccessAttempt) -> Any:
        return attempt.username

    @admin.display(description=_("IP address"))
    def address(self, attempt: AccessAttempt) -> Any:
        return attempt.ip_address

    @admin.display(description=_("failed sign-ins"))
    def failures(self, attempt: AccessAttempt) -> Any:
        return attempt.failures_since_start

    @admin.display(description=_("date"))
    def latest(self, attempt: AccessAttempt) -> Any:
        return attempt.attempt_time
