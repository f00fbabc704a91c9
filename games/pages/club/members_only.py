"""The one place where a site for members only turns outsiders' requests away.

Every route is closed unless it is named here. Sockets have their check in `sockets/base.py`.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control

from games.api.endpoint import bearer, refused
from games.refusals import Refusal
from games.services.club import settings as club_settings
from games.services.club.membership import KEY_NAME, MembersOnly, admits

# Static files are answered before this middleware is reached.
OPEN_TO_OUTSIDERS = frozenset(
    {
        "accounts:sign_in",
        "accounts:reset",
        "accounts:reset_sent",
        "accounts:choose_password",
        "accounts:enter_code",
        "accounts:continue",
        "admin:index",  # which sends them on to the next
        "admin:login",
        "api-guests",  # which asks for the key itself
        "health",
        "rules",
        "confirm-notices",  # A mail's link may open in any browser.
        "unsubscribe",
        "service-worker",
        # What those pages need.
        "club-icon",
        "club-logo",
        "favicon",
        "touch-icon",
        "manifest",
        "javascript-catalog",
        "set_language",
    }
)


class MembersOnlyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if KEY_NAME in request.GET or KEY_NAME in request.COOKIES:
            _remember_key(request, response)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name in OPEN_TO_OUTSIDERS:
            return None
        is_api = request.path.startswith("/api/")
        is_program = is_api and request.headers.get("Authorization", "")[:6].lower() == "bearer"
        may_join = request.method == "POST" or KEY_NAME in request.GET
        if may_join and not is_program and not request.user.is_authenticated:
            club_settings.reread()  # a membership lasts, so it is not left to a copy
        if not is_outsider(request):
            return None
        try:
            if is_program:
                bearer(request)
                return None
            raise MembersOnly
        except Refusal as refusal:
            response = refused(refusal) if is_api else _outsiders_page(request)
        add_never_cache_headers(response)
        return response


def is_outsider(request: HttpRequest) -> bool:
    keys = request.GET.get(KEY_NAME, ""), request.COOKIES.get(KEY_NAME, "")
    return not any(map(admits, keys)) and not request.user.is_authenticated


def _outsiders_page(request: HttpRequest) -> HttpResponse:
    had_a_link = KEY_NAME in request.GET or KEY_NAME in request.COOKIES
    return render(request, "club/outsider.html", {"had_a_link": had_a_link}, status=403)


def _remember_key(request: HttpRequest, response: HttpResponse) -> None:
    """Only until the visitor is someone. Whoever signs out on a shared device leaves it shut."""
    key = request.GET.get(KEY_NAME, "")
    if request.user.is_authenticated:
        if KEY_NAME not in request.COOKIES:
            return
        response.delete_cookie(KEY_NAME, samesite="Lax")
    elif club_settings.current().members_only and admits(key):
        secure, age = settings.SESSION_COOKIE_SECURE, settings.SESSION_COOKIE_AGE
        response.set_cookie(KEY_NAME, key, age, secure=secure, httponly=True, samesite="Lax")
    else:
        return
    patch_cache_control(response, private=True)
