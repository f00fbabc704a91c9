"""How django-axes counts failed sign-ins, and what it answers once there are too many."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .names import name_key


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling of a name shares one count, as they all open one account."""
    return name_key((credentials or request.POST).get("username") or "")


def locked_out(request: HttpRequest, _response: object, _credentials: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    response = render(request, "accounts/locked_out.html", {"minutes": seconds // 60}, status=429)
    response["Retry-After"] = seconds
    return response
