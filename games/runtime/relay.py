"""Carries news from the outbox to the rooms of every process, this one included, through Redis.

A message says only which tables changed, so no card crosses Redis. Where there is no Redis, or
while it is away, news goes straight to this process's own rooms.
"""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from typing import Any

from channels.layers import get_channel_layer

from games.services.tables.news import News, outbox

from .event_rooms import EventRooms
from .rooms import Rooms

log = logging.getLogger(__name__)

GROUP = "tables"
# In seconds.
PATIENCE = 1.5  # for one command
PROBE_EVERY = 1.0
RETRY_AFTER = 0.5


class Relay:
    def __init__(self, rooms: Rooms, event_rooms: EventRooms) -> None:
        self._rooms = rooms
        self._event_rooms = event_rooms
        self._layer = get_channel_layer()
        self._channel: str | None = None  # None while there is no connection
        self._numbers = count()
        self._on_their_way: dict[int, list[News]] = {}  # this process's, with their tables
        self._heard = asyncio.Event()
        self._broken = asyncio.Event()
        self._complained = False

    async def publish_forever(self) -> None:
        outbox.open()
        while True:
            news = await outbox.take_all()
            if self._channel:
                await self._publish(news)
            else:
                await self._deliver(news)

    async def listen_forever(self) -> None:
        if self._layer is None:
            await asyncio.Future()
        while True:
            try:
                async with asyncio.TaskGroup() as tasks:
                    channel = await self._connect()
                    tasks.create_task(self._listen(channel))
                    tasks.create_task(self._probe(channel))
                    await self._broken.wait()
                    raise ConnectionError("a command failed")
            except* Exception as errors:
                if not self._complained:
                    log.warning("Redis is away (%r). Matches go on.", errors.exceptions[0])
                self._complained = True
            self._channel = None
            await self._deliver(self._arrived(next(self._numbers)))
            with suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), PATIENCE)
            await asyncio.sleep(RETRY_AFTER)

    async def _deliver(self, news: list[News]) -> None:
        self._event_rooms.deliver(news)
        await self._rooms.deliver(news)

    async def _publish(self, news: list[News]) -> None:
        number = next(self._numbers)
        self._on_their_way[number] = news
        heads = [(each.kind, each.id, each.revision) for each in news]
        message = {"type": "news", "from": self._channel, "number": number, "news": heads}
        try:
            async with asyncio.timeout(PATIENCE):
                await self._layer.group_send(GROUP, message)
        except Exception:  # whatever it was, a new connection is the remedy
            self._channel = None
            self._broken.set()

    async def _connect(self) -> str:
        async with asyncio.timeout(PATIENCE):
            channel: str = await self._layer.new_channel()
            await self._layer.group_add(GROUP, channel)
        self._broken.clear()
        self._channel = channel
        if self._complained:
            log.info("Redis is back.")
        self._complained = False
        return channel

    async def _listen(self, channel: str) -> None:
        while True:
            message: dict[str, Any] = await self._layer.receive(channel)
            self._heard.set()
            if message["type"] != "news":
                continue
            if message["from"] == channel:
                await self._deliver(self._arrived(message["number"]))
            else:
                await self._deliver([News(*head) for head in message["news"]])

    def _arrived(self, number: int) -> list[News]:
        """That message's news, after that of any earlier one which Redis lost."""
        numbers = [each for each in self._on_their_way if each <= number]
        return [news for each in numbers for news in self._on_their_way.pop(each)]

    async def _probe(self, channel: str) -> None:
        """A subscription can die in silence, so a quiet one is made to carry something."""
        while True:
            self._heard.clear()
            await asyncio.sleep(PROBE_EVERY)
            if not self._heard.is_set():
                async with asyncio.timeout(2 * PATIENCE):
                    await self._layer.send(channel, {"type": "probe"})
                    await self._heard.wait()
