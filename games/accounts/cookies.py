"""This site's own cookies.

Cookies ignore ports, so every site on a host gets those of the others. On the wire each name ends
in this site's id; inside the middleware, Django sees its usual names and no one else's cookies.
The first release used the usual names on the wire too. Those are read, but never written.
"""

from collections.abc import Callable, Mapping
from functools import cache
from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from .models import Site

SHARED_PREFIX = "ginrummy_"  # of what a script notes about the browser, which is true for any site


@cache
def _suffix() -> str:
    return "_" + Site.objects.get_or_create(pk=1)[0].key


def wire_name(name: str) -> str:
    return name + _suffix()


def own_cookies(sent: Mapping[str, str]) -> dict[str, str]:
    """Those meant for this site, under Django's names."""
    own = {
        name.removesuffix(_suffix()): text
        for name, text in sent.items()
        if name.endswith(_suffix()) or name.startswith(SHARED_PREFIX)
    }
    # The forms of a page left open across the upgrade fit only the old CSRF cookie.
    for name in (settings.CSRF_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME):
        if name in sent:
            own.setdefault(name, sent[name])
    name = settings.SESSION_COOKIE_NAME
    old, new = sent.get(name, ""), own.get(name, "")
    if old and old != new and not _is_session(new) and _is_session(old):
        own[name] = old
    return own


def _is_session(key: str) -> bool:
    return key.isalnum() and Session.objects.filter(pk=key, expire_date__gt=timezone.now()).exists()


class OwnCookiesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        sent, own = request.COOKIES, own_cookies(request.COOKIES)
        request.COOKIES = dict(own)
        response = self.get_response(request)
        _adopt(
            {name: own[name] for name in own if sent.get(wire_name(name)) != own[name]}, response
        )
        plain, response.cookies = response.cookies, SimpleCookie()
        for name, cookie in plain.items():
            cookie.set(wire_name(name), cookie.value, cookie.coded_value)
            response.cookies[cookie.key] = cookie
        return response


class KeepingSessionMiddleware(SessionMiddleware):
    """Only signing out deletes the cookie, where Django deletes any key that it does not know.

    By the time that answer arrives, a sign-in in another tab may have put a good key in its place.
    """

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        if request.session.is_empty() and not hasattr(request, "signed_out"):
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


@receiver(user_logged_out)
def _note_signing_out(request: Any, **_signal: Any) -> None:
    request.signed_out = True


def _adopt(old: dict[str, str], response: HttpResponse) -> None:
    """Copies them to our names before another site overwrites them. Django does so for CSRF."""
    session, language = settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME
    if session in old and session not in response.cookies:
        response.set_cookie(
            session,
            old[session],
            settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        patch_vary_headers(response, ["Cookie"])
    if old.get(language) in dict(settings.LANGUAGES) and language not in response.cookies:
        response.set_cookie(
            language,
            old[language],
            settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            samesite="Lax",
        )
        patch_vary_headers(response, ["Cookie"])


RENEWED_ON = "renewed_on"


class RenewSessionMiddleware(MiddlewareMixin):
    """Saves the session once a day, which restarts its life, rather than on every request."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code < 400 and session.accessed and SESSION_KEY in session:
            today = timezone.now().date().isoformat()
            if session.get(RENEWED_ON) != today:
                session[RENEWED_ON] = today
        return response
