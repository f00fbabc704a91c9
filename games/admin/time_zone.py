"""The admin site runs in its reader's time zone, so that "Today" and each time shown agree.

`static/js/admin-zone.js` names the zone in a cookie.
"""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "ginrummy_zone"

_known_zones = cache(available_timezones)


class ReadersZoneMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get(COOKIE) if request.path.startswith("/admin/") else None
        with timezone.override(zone if zone and zone in _known_zones() else None):
            return self.get_response(request)
