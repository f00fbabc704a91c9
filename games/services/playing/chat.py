"""Table talk. The players have one channel, and the spectators another."""

import re
from datetime import timedelta
from functools import partial
from typing import get_args

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import protocol
from games.models import ChatLine, Match, Report
from games.protocol import Channel
from games.refusals import Refusal
from games.services.tables.loading import NoTable, load_to_watch
from games.services.tables.news import News, outbox

CHANNELS: tuple[Channel, ...] = get_args(Channel)
MOST_RECALLED = 100
KEPT = timedelta(days=30)

# Control codes, and the overrides that could make a line read backwards over its neighbours.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def may_hear(channel: Channel, seat: int | None, is_over: bool) -> bool:
    """Spectators could coach a player, so their talk is held back until the match is over."""
    if channel == "players":
        return seat is not None
    return seat is None or is_over


def say(table_id: str, user_id: int | None, text: str, channel: Channel | None = None) -> None:
    text = _UNPRINTABLE.sub(" ", text).strip()
    if not text:
        raise Refusal("bad_message", _("A chat line cannot be empty."))
    if user_id is None:
        raise Refusal("not_seated", _("Choose a name to chat."), 403)
    table = load_to_watch(table_id, user_id)
    seat = table.seat_of(user_id)
    channel = channel or ("spectators" if seat is None else "players")
    if not may_hear(channel, seat, table.match.is_over):
        raise Refusal("not_seated", _("You cannot write in that chat."), 403)
    if table.shoulder_of(user_id) is not None and not table.match.is_over:
        raise Refusal("not_seated", _("You see a player's cards, so you cannot write here."), 403)
    minute_ago = timezone.now() - timedelta(minutes=1)
    lately = ChatLine.objects.filter(author_id=user_id, said_at__gt=minute_ago)
    if lately.count() >= settings.CHAT_LINES_PER_MINUTE:
        raise Refusal("rate_limited", _("You are writing too fast. Wait a moment."), 429)
    with transaction.atomic():
        row = Match.objects.filter(pk=table_id)
        if not row.update(chat_lines=F("chat_lines") + 1):
            raise NoTable
        number = row.values_list("chat_lines", flat=True).get()
        ChatLine.objects.create(
            match_id=table_id,
            number=number,
            channel=channel,
            author_id=user_id,
            seat=seat,
            text=text,
        )
        transaction.on_commit(partial(outbox.put, News("chat", table_id)))


def report(table_id: str, user_id: int | None, number: int) -> None:
    if user_id is None:
        raise Refusal("not_seated", _("Choose a name to chat."), 403)
    table = load_to_watch(table_id, user_id)
    heard = [c for c in CHANNELS if may_hear(c, table.seat_of(user_id), table.match.is_over)]
    line = ChatLine.objects.filter(match_id=table_id, number=number, channel__in=heard).first()
    if line is None:
        raise Refusal("bad_message", _("There is no such chat line."))
    copy = {"text": line.text, "author_id": line.author_id, "reporter_id": user_id}
    report, _is_new = Report.objects.get_or_create(match_id=table_id, number=number, defaults=copy)
    # One that the staff have closed comes before them again.
    closed = Report.objects.filter(pk=report.pk, reviewed_at__isnull=False)
    closed.update(reviewed_at=None, reporter_id=user_id, reported_at=timezone.now())


def forget_old_lines() -> None:
    """A report outlives its line until the staff have reviewed it."""
    too_old = timezone.now() - KEPT
    ChatLine.objects.filter(said_at__lt=too_old).delete()
    Report.objects.filter(reviewed_at__lt=too_old).delete()


def recent_lines(table_id: str, channel: Channel, numbers: range) -> list[ChatLine]:
    lines = ChatLine.objects.filter(
        match_id=table_id, channel=channel, number__gte=numbers.start, number__lt=numbers.stop
    )
    return list(lines.select_related("author").order_by("-number")[:MOST_RECALLED])[::-1]


def shown(line: ChatLine, reader_id: int | None) -> protocol.ChatLine:
    return protocol.ChatLine(
        number=line.number,
        channel=line.channel,  # type: ignore[arg-type]
        seat=line.seat,
        name=line.author.name,
        guest=line.author.is_guest,
        text=line.text,
        mine=line.author_id == reader_id,
    )
