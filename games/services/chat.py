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
from games.models import ChatLine, Match
from games.protocol import Channel
from games.refusals import Refusal

from . import broadcast
from .tables import NoTable, load_to_watch

CHANNELS: tuple[Channel, ...] = get_args(Channel)
MOST_RECALLED = 100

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
        transaction.on_commit(partial(broadcast.chat_grew, table_id))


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
