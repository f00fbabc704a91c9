"""Records that visitors bring. Checking one takes time from every table, so it is rationed."""

from contextlib import suppress
from math import ceil

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from games import engine
from games.refusals import Refusal

MOST_UPLOADED_HANDS = engine.MOST_HANDS  # as a match here may have
COUNTED_BYTES = 32 * 1024  # a longer file takes longer, so it counts once for each of these
PERIOD_SECONDS = 60


def count_upload(network: str, size: int) -> None:
    """Or refuse it. Each process counts for itself, as it is its own time that it guards."""
    key = f"uploads:{network}"
    cache.add(key, 0, PERIOD_SECONDS)
    weight = max(1, ceil(size / COUNTED_BYTES))
    with suppress(ValueError):  # the minute has just ended
        if cache.incr(key, weight) - weight >= settings.UPLOADS_PER_MINUTE:
            message = _("Too many records have come from your network. Try again in a minute.")
            raise Refusal("rate_limited", message, 429)


def read_upload(content: bytes) -> engine.Record:
    """Raises `BadRecord`, or a refusal if the record is sound but not one for this page."""
    record = engine.read_record(content)
    if not record.hands:
        raise Refusal("no_hand", _("This record has no hands yet."))
    if len(record.hands) > MOST_UPLOADED_HANDS:
        message = _("This page shows at most %(most)s hands, and the record has %(count)s.")
        counts = {"most": MOST_UPLOADED_HANDS, "count": len(record.hands)}
        raise Refusal("too_long", message % counts)
    return record
