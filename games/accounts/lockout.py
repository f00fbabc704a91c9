"""How django-axes counts wrong passwords, and what it answers once there are too many."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext

from .models import User
from .names import name_key


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares one count, as they all open one account."""
    return name_key((credentials or request.POST).get("username") or "")


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    """Raises ValidationError. A wrong guess counts as a failed sign-in, and meets the same lock."""
    if auth.authenticate(request, username=user.username, password=password, confirming=True):
        return
    if not getattr(request, "axes_locked_out", False):
        raise ValidationError(gettext("That is not your current password."), code="wrong_password")
    message = ngettext(
        "Too many wrong passwords. Try again in %(minutes)s minute.",
        "Too many wrong passwords. Try again in %(minutes)s minutes.",
        _lock_minutes(),
    )
    raise ValidationError(message % {"minutes": _lock_minutes()}, code="locked_out")


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: dict[str, Any] | None
) -> HttpResponse:
    if not (credentials or {}).get("confirming"):  # or else the form has said so already
        response = render(request, "accounts/locked_out.html", {"minutes": _lock_minutes()})
    response.status_code = 429
    response["Retry-After"] = 60 * _lock_minutes()
    return response


def _lock_minutes() -> int:
    return int(settings.AXES_COOLOFF_TIME.total_seconds()) // 60
