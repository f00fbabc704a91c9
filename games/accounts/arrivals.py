"""How many guests and accounts one address may make in an hour, and how many codes it may try.

The middleware notes who is asking and the services count, so no view has anything to remember.
"""

import math
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusals import Refusal

from .addresses import client_network
from .models import Arrivals, CodeAttempts

PERIOD = timedelta(hours=1)


@dataclass
class Visit:
    network: str
    must_wait: int = 0  # seconds


_visit: ContextVar[Visit | None] = ContextVar("visit", default=None)


class ArrivalsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        visit = Visit(client_network(request))
        earlier = _visit.set(visit)
        try:
            response = self.get_response(request)
        finally:
            _visit.reset(earlier)
        if visit.must_wait:  # also when the view has put the refusal in its form
            response.status_code = 429
            response["Retry-After"] = visit.must_wait
        return response


def count_one() -> None:
    """Count a new guest or account, or refuse it. The operator's commands are not limited."""
    if not count(Arrivals, settings.SIGN_UPS_PER_HOUR):
        message = _("Too many new players have come from your network. Try again in an hour.")
        raise Refusal("too_many_sign_ups", message, 429)


def count(kind: type[Arrivals | CodeAttempts], most: int) -> bool:
    """Add one to the visitor's count for this hour. False if it is at `most` already."""
    visit = _visit.get()
    if visit is None:
        return True
    with transaction.atomic():
        rows = kind.objects.select_for_update()
        row = rows.get_or_create(network=visit.network, defaults={"until": timezone.now()})[0]
        now = timezone.now()  # only now: the hour may have begun or ended while this waited
        if row.until <= now:
            row.count, row.until = 0, now + PERIOD
        if row.count >= most:
            visit.must_wait = math.ceil((row.until - now).total_seconds())
            return False
        row.count += 1
        row.save()
        lapsed = kind.objects.select_for_update(skip_locked=True).filter(until__lte=now)
        kind.objects.filter(pk__in=list(lapsed.values_list("pk", flat=True)[:100])).delete()
    return True


def uncount(kind: type[Arrivals | CodeAttempts]) -> None:
    if visit := _visit.get():
        kind.objects.filter(network=visit.network, count__gt=0).update(count=F("count") - 1)
