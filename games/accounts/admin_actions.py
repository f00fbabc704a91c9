"""A guard for the actions of every list in the admin site."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest


class CheckedSelection(admin.ModelAdmin):  # type: ignore[type-arg]
    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django passes the ticked ids to the database as they come."""
        try:
            for ticked in request.POST.getlist(ACTION_CHECKBOX_NAME):
                self.opts.pk.to_python(ticked)
        except ValidationError as error:
            raise BadRequest("A selected id is malformed.") from error
        return super().response_action(request, *args, **kwargs)
