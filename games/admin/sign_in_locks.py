"""Failed sign-ins. Deleting one lifts its lock.

The page of django-axes has an action that asks for no permission, and shows what was posted.
"""

from typing import Any

import axes.admin  # noqa: F401  (registers the pages that are replaced here)
from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import admin
from django.http import HttpRequest

from .base import ReadOnlyAdmin

admin.site.unregister([AccessAttempt, AccessFailureLog, AccessLog])


@admin.register(AccessAttempt)
class AttemptAdmin(ReadOnlyAdmin):
    list_display = fields = ("username", "ip_address", "failures_since_start", "attempt_time")
    ordering = ("-attempt_time",)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("axes.delete_accessattempt")
