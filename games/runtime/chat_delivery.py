"""Sending each socket the chat lines that it has yet to hear, at a table or in an event."""

from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from games.models import ChatLine
from games.protocol import Channel
from games.services.blocking import blockers_of
from games.services.playing import chat
from games.services.tables.states import encode

from .clients import Client
from .database import Database


class Listener(Protocol):
    client: Client
    chat_heard: dict[Channel, int]  # the number of each channel's latest line

    @property
    def is_player(self) -> bool: ...


async def pass_on_chat(
    database: Database,
    venue: chat.Venue,
    listeners: Sequence[Listener],
    latest: int,
    is_over: bool,
    shown: Callable[[ChatLine, int | None], Struct] = chat.shown,
) -> None:
    for channel in chat.CHANNELS:
        behind = [
            (listener, heard)
            for listener in listeners
            if (heard := listener.chat_heard.get(channel, 0)) < latest
            and chat.may_hear(channel, listener.is_player, is_over)
        ]
        if not behind:
            continue
        numbers = range(min(heard for _, heard in behind) + 1, latest + 1)
        lines, blocks = await database.run(_read, venue, channel, numbers)
        for listener, heard in behind:
            listener.chat_heard[channel] = latest
            reader_id = listener.client.identity.user_id
            for line in lines:
                if line.number > heard and (reader_id, line.author_id) not in blocks:
                    await listener.client.write(encode(shown(line, reader_id)))


def _read(
    venue: chat.Venue, channel: Channel, numbers: range
) -> tuple[list[ChatLine], set[tuple[int, int]]]:
    lines = chat.recent_lines(venue, channel, numbers)
    return lines, blockers_of({line.author_id for line in lines})
