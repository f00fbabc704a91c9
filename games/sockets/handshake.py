"""Who is at the other end of a socket."""

from dataclasses import replace
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from games.accounts.addresses import network_of
from games.accounts.cookies import own_cookies
from games.accounts.models import User
from games.accounts.services import token_digest, user_for_token
from games.runtime.clients import Identity
from games.services.club import settings as club_settings
from games.services.club.membership import KEY_NAME, MembersOnly


class Unwelcome(Exception):
    """The handshake brought credentials that cannot be accepted."""


def may_be_signed_in(scope: dict[str, Any]) -> bool:
    """All that can be told without the database."""
    return any(name in (b"authorization", b"cookie") for name, _ in scope["headers"])


def require_member(who: Identity) -> None:
    if who.is_outsider:
        raise MembersOnly


def identify(scope: dict[str, Any]) -> Identity:
    club_settings.current()  # so that the event loop finds it read
    headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = own_cookies(parse_cookie(headers.get("cookie", "")))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    address = network_of((scope.get("client") or [""])[0])
    nobody = Identity(get_language_from_request(request), "origin" in headers, address)

    scheme, _, token = headers.get("authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer":
        owner = user_for_token(token.strip())
        if owner is None:
            raise Unwelcome
        return replace(nobody, user_id=owner.pk, token_digest=token_digest(token.strip()))

    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    nobody = replace(nobody, club_key=request.COOKIES.get(KEY_NAME, ""))
    is_own_origin = _is_own_origin(headers.get("origin", ""), headers.get("host", ""))
    if (key or nobody.club_key) and not is_own_origin:
        raise Unwelcome
    if not key:
        return nobody
    if not key.isalnum():
        raise Unwelcome
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return nobody
    return replace(nobody, user_id=user.pk, session_key=key, password_hash=user.password)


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
