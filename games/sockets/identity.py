"""Who is at the other end of a socket."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from games.accounts.services import user_for_token


class Unwelcome(Exception):
    """The handshake brought credentials that cannot be accepted."""


@dataclass(frozen=True, slots=True)
class Identity:
    user_id: int | None
    language: str
    is_browser: bool


def identify(scope: dict[str, Any]) -> Identity:
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    user_id = None
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        user = user_for_token(token.strip())
        if user is None:
            raise Unwelcome
        user_id = user.pk
    elif session_key := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        if not _is_own_origin(headers.get("origin", ""), headers.get("host", "")):
            raise Unwelcome
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
        user_id = auth.get_user(request).pk
    return Identity(user_id, get_language_from_request(request), "origin" in headers)


def _is_own_origin(origin: str, host: str) -> bool:
    """Friends on a LAN reach the site by any name, so the test is the name that they used."""
    origin = origin.lower()
    if not origin or origin == settings.PUBLIC_URL.lower():
        return bool(origin)
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    downgraded = settings.SESSION_COOKIE_SECURE and parts.scheme != "https"
    return parts.netloc == host.lower() != "" and not downgraded
