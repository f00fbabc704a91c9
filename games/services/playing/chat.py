"""Talk at a table or in an event. The players have one channel, and the spectators another."""

import re
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal, get_args

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import protocol
from games.models import ChatLine, Event, Match, Report
from games.protocol import Channel
from games.refusals import Refusal
from games.services.tables.loading import NoTable, load_to_watch
from games.services.tables.news import News, outbox

CHANNELS: tuple[Channel, ...] = get_args(Channel)
MOST_RECALLED = 100
KEPT = timedelta(days=30)

# Control codes, and the overrides that could make a line read backwards over its neighbours.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a chat is held."""

    kind: Literal["match", "event"]
    id: str

    @property
    def key(self) -> dict[str, str]:
        return {f"{self.kind}_id": self.id}


@dataclass(frozen=True, slots=True)
class Talker:
    """Someone who may watch there."""

    venue: Venue
    user_id: int | None
    place: int | None  # their seat, or their number in an event
    is_player: bool  # an event's organiser is, too
    is_over: bool
    sees_a_hand: bool = False  # as an onlooker

    def may_hear(self, channel: Channel) -> bool:
        return may_hear(channel, self.is_player, self.is_over)


def may_hear(channel: Channel, is_player: bool, is_over: bool) -> bool:
    """Spectators could coach a player, so their talk is held back until the match is over."""
    return is_player if channel == "players" else is_over or not is_player


def say(table_id: str, user_id: int | None, text: str, channel: Channel | None = None) -> None:
    say_as(at_table(table_id, user_id), text, channel)


def report(table_id: str, user_id: int | None, number: int) -> None:
    report_as(at_table(table_id, user_id), number)


def say_as(talker: Talker, text: str, channel: Channel | None) -> None:
    text, venue = _UNPRINTABLE.sub(" ", text).strip(), talker.venue
    if not text:
        raise Refusal("bad_message", _("A chat line cannot be empty."))
    author_id = require_name(talker)
    channel = channel or ("players" if talker.is_player else "spectators")
    if not talker.may_hear(channel):
        raise Refusal("not_seated", _("You cannot write in that chat."), 403)
    if talker.sees_a_hand and not talker.is_over:
        raise Refusal("not_seated", _("You see a player's cards, so you cannot write here."), 403)
    minute_ago = timezone.now() - timedelta(minutes=1)
    lately = ChatLine.objects.filter(author_id=author_id, said_at__gt=minute_ago)
    if lately.count() >= settings.CHAT_LINES_PER_MINUTE:
        raise Refusal("rate_limited", _("You are writing too fast. Wait a moment."), 429)
    is_table = venue.kind == "match"
    with transaction.atomic():
        row = (Match if is_table else Event).objects.filter(pk=venue.id)
        if not row.update(chat_lines=F("chat_lines") + 1):
            raise NoTable
        ChatLine.objects.create(
            **venue.key,
            number=row.values_list("chat_lines", flat=True).get(),
            channel=channel,
            author_id=author_id,
            seat=talker.place,
            text=text,
        )
        transaction.on_commit(partial(outbox.put, News("chat" if is_table else "event", venue.id)))


def report_as(talker: Talker, number: int) -> None:
    require_name(talker)
    key, line = talker.venue.key, heard_line(talker, number)
    copy = {"text": line.text, "author_id": line.author_id, "reporter_id": talker.user_id}
    report, _is_new = Report.objects.get_or_create(**key, number=number, defaults=copy)
    # One that the staff have closed comes before them again.
    closed = Report.objects.filter(pk=report.pk, reviewed_at__isnull=False)
    closed.update(reviewed_at=None, reporter_id=talker.user_id, reported_at=timezone.now())


def heard_line(talker: Talker, number: int) -> ChatLine:
    heard = list(filter(talker.may_hear, CHANNELS))
    line = ChatLine.objects.filter(**talker.venue.key, number=number, channel__in=heard).first()
    if line is None:
        raise Refusal("bad_message", _("There is no such chat line."))
    return line


def forget_old_lines() -> None:
    """A report outlives its line until the staff have reviewed it."""
    too_old = timezone.now() - KEPT
    ChatLine.objects.filter(said_at__lt=too_old).delete()
    Report.objects.filter(reviewed_at__lt=too_old).delete()


def recent_lines(venue: Venue, channel: Channel, numbers: range) -> list[ChatLine]:
    lines = ChatLine.objects.filter(
        **venue.key, channel=channel, number__gte=numbers.start, number__lt=numbers.stop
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


def at_table(table_id: str, user_id: int | None) -> Talker:
    table = load_to_watch(table_id, user_id)
    seat, looks_on = table.seat_of(user_id), table.shoulder_of(user_id) is not None
    venue = Venue("match", table_id)
    return Talker(venue, user_id, seat, seat is not None, table.match.is_over, looks_on)


def require_name(talker: Talker) -> int:
    if talker.user_id is None:
        raise Refusal("not_seated", _("Choose a name to chat."), 403)
    return talker.user_id
