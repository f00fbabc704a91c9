"""Notices on their way: found, stored, claimed by one process, checked again, and settled."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import BooleanField, Count, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone, translation

from games.models import Channel, Notice, NoticeChoices
from games.services.club import settings as club_settings
from games.services.queries import among

from . import mail, push
from .choices import is_wanted
from .letters import Letter, Outcome, letter_for, letter_for_a_test
from .waits import OLDEST, Wait, stirring, waits_of

GRACE = timedelta(seconds=2)  # for a page that is being reloaded
PUSH_GOES_FIRST = timedelta(minutes=10)  # whoever answers it gets no mail
LEASE = timedelta(minutes=2)  # far longer than an attempt's timeouts
RETRIES = [timedelta(minutes=count) for count in (0.25, 1, 5, 15, 60, 180, 720)]
KEPT = OLDEST + timedelta(days=1)  # or a wait that lasts would be found anew
MOST_AT_ONCE = 500


def _channels() -> QuerySet[Channel]:
    ways = {Channel.Way.PUSH: settings.PUSH_SERVICES, Channel.Way.MAIL: settings.MAIL_CONFIGURED}
    return Channel.objects.filter(way__in=[way for way in ways if ways[way]], user__is_active=True)


class Glance(NamedTuple):
    anyone_listens: bool = False
    is_stirring: bool = False
    is_due: bool = False


def glance() -> Glance:
    """One query, which is all that an idle site pays between two thorough looks."""
    is_stirring = ExpressionWrapper(stirring(), BooleanField())
    row = _channels().values_list(is_stirring, Exists(_due()))[:1]
    return next((Glance(True, *answers) for answers in row), Glance())


def owed(quick: bool = False) -> list[Notice]:
    """Those that are not stored yet. It only reads."""
    waits = waits_of(_channels().values("user"), quick)
    if not waits:
        return []
    theirs = _channels().filter(user__in=among({wait.user_id for wait in waits}))
    channels: dict[int, list[Any]] = defaultdict(list)
    columns = ("user", "pk", "way", "created_at", "user__notice_choices__muted")
    for user_id, *channel in theirs.order_by("-way").values_list(*columns):  # push before mail
        channels[user_id].append(channel)
    stored = Notice.objects.filter(channel__in=theirs).values_list("channel", "wait")
    known = set(stored.filter(wait__in=among({wait.key for wait in waits})))
    notices, now = [], timezone.now()
    for wait in waits:
        is_pushed = False
        for pk, way, created_at, muted in channels[wait.user_id]:
            kind = _wanted_kind(wait, way, muted)
            # A new channel is not told of what was waiting before it.
            if kind is None or wait.since < created_at:
                continue
            is_pushed |= way == Channel.Way.PUSH
            if (pk, wait.key) not in known:
                known.add((pk, wait.key))
                delay = PUSH_GOES_FIRST if is_pushed and way == Channel.Way.MAIL else GRACE
                notices.append(Notice(channel_id=pk, wait=wait.key, kind=kind, due_at=now + delay))
    return notices[:MOST_AT_ONCE]


def _wanted_kind(wait: Wait, way: str, muted: list[str] | None) -> str | None:
    if wait.is_urgent and way == Channel.Way.MAIL:
        return None
    return next((kind for kind in wait.kinds if is_wanted(muted, way, kind)), None)


def store(notices: list[Notice]) -> None:
    """Every process finds the same ones, and the first to store one has stored it."""
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def due(most: int) -> list[Notice]:
    return list(_due().select_related("channel__user").order_by("due_at")[:most])


def _due() -> QuerySet[Notice]:
    now = timezone.now()
    is_open = _channels().filter(pk=OuterRef("channel")).exclude(rests_until__gt=now)
    return Notice.objects.filter(Exists(is_open), due_at__lte=now)


def claim(notice: Notice) -> bool:
    """If this process then dies, the lease runs out and another takes the notice up."""
    row = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at, attempts=notice.attempts)
    notice.attempts += 1
    return bool(row.update(due_at=timezone.now() + LEASE, attempts=notice.attempts))


def packed(notice: Notice) -> Callable[[], Outcome] | None:
    """What sends it, and needs only the network.

    None if the wait is over, the player has come, or they no longer want to hear of it.
    """
    channel = notice.channel
    with translation.override(channel.language):
        letter = letter_for_a_test() if notice.kind == Notice.Kind.TEST else _letter(notice)
        if letter is None:
            return None
        if channel.way == Channel.Way.MAIL:
            return partial(mail.send, mail.message_for(channel, letter))
    logo = club_settings.current().logo_version
    icon = reverse("club-icon", args=[logo]) if logo else static("img/icon-192.png")
    return partial(push.send, channel, letter, push.site_key(), icon)


def _letter(notice: Notice) -> Letter | None:
    user_id = notice.channel.user_id
    muted = NoticeChoices.objects.filter(user=user_id).values_list("muted", flat=True).first()
    for wait in waits_of([user_id]):
        if wait.key == notice.wait and (kind := _wanted_kind(wait, notice.channel.way, muted)):
            return letter_for(wait, kind)
    return None


def drop(notice: Notice) -> None:
    """If the player leaves again with the table still waiting, the wait is found anew."""
    _while_claimed(notice).delete()


@transaction.atomic
def settle(notice: Notice, outcome: Outcome) -> None:
    channel, now = Channel.objects.filter(pk=notice.channel_id), timezone.now()
    if outcome.is_gone:
        channel.delete()
        return
    if outcome.retry_at and outcome.may_pass:
        channel.update(rests_until=outcome.retry_at)
    again = None
    if outcome.may_pass and notice.attempts <= len(RETRIES):
        again = max(outcome.retry_at or now, now + RETRIES[notice.attempts - 1])
    sent_at = None if outcome.failure else now
    _while_claimed(notice).update(due_at=again, sent_at=sent_at, failure=outcome.failure[:200])


def _while_claimed(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(pk=notice.pk, attempts=notice.attempts)


def summary() -> dict[str, Any]:
    """For staff: how many can be reached, and how the last day's notices fared."""
    lately = Notice.objects.filter(created_at__gte=timezone.now() - timedelta(days=1))
    return {
        **Channel.objects.aggregate(
            devices=Count("pk", filter=Q(way=Channel.Way.PUSH)),
            addresses=Count("pk", filter=Q(way=Channel.Way.MAIL)),
        ),
        **lately.aggregate(
            sent=Count("sent_at"),
            waiting=Count("due_at"),
            failed=Count("pk", filter=Q(due_at=None, sent_at=None)),
        ),
        "failure": lately.exclude(failure="").values_list("failure", flat=True).last(),
    }
