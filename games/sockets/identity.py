"""Who is at the other end of a socket."""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import get_language_from_request

from games.accounts.cookies import own_cookies
from games.accounts.models import Token, User
from games.accounts.networks import network_of
from games.accounts.services import token_digest, user_for_token


class Unwelcome(Exception):
    """The handshake brought credentials that cannot be accepted."""


@dataclass(frozen=True, slots=True, repr=False)
class Identity:
    language: str
    is_browser: bool
    address: str
    user_id: int | None = None
    # What it rests on: a token, or a session together with the password that it was opened under.
    token_digest: str = ""
    session_key: str = ""
    password_hash: str = ""

    @property
    def holder(self) -> int | str:
        return self.user_id or self.address


def identify(scope: dict[str, Any]) -> Identity:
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
    if not key:
        return nobody
    if not key.isalnum() or not _is_own_origin(headers.get("origin", ""), headers.get("host", "")):
        raise Unwelcome
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return nobody
    return replace(nobody, user_id=user.pk, session_key=key, password_hash=user.password)


def lapsed(identities: set[Identity]) -> set[Identity]:
    """Those signed out, deactivated or revoked since their handshake."""
    programs = {who for who in identities if who.token_digest}
    return _revoked(programs) | _signed_out(identities - programs)


def _revoked(programs: set[Identity]) -> set[Identity]:
    if not programs:
        return set()
    tokens = Token.objects.filter(digest__in=[who.token_digest for who in programs])
    digests = set(tokens.filter(user__is_active=True).values_list("digest", flat=True))
    return {who for who in programs if who.token_digest not in digests}


def _signed_out(browsers: set[Identity]) -> set[Identity]:
    if not browsers:
        return set()
    sessions = Session.objects.filter(pk__in=[who.session_key for who in browsers])
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=[who.user_id for who in browsers], is_active=True)
    passwords = set(users.values_list("pk", "password"))
    return {
        who
        for who in browsers
        if who.session_key not in keys or (who.user_id, who.password_hash) not in passwords
    }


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
