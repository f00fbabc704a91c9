"""This process's one connection to the channel layer.

It is in a table's group while it has a socket there, so a move crosses Redis once however many
watch. While Redis is away, news goes straight to the local sockets.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.layers import get_channel_layer

from games.services.tables.broadcast import News, group

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds that Redis may take over one command
PROBE_EVERY = 1.0
RETRY_AFTER = 0.5


class Relay:
    def __init__(self, deliver: Callable[[News], Awaitable[None]]) -> None:
        self._deliver = deliver
        self._layer = get_channel_layer()
        self._loop = asyncio.get_running_loop()
        self._outbox: asyncio.Queue[News] = asyncio.Queue()
        self._groups: set[str] = set()
        self._channel: str | None = None  # None while there is no connection
        self._echo = asyncio.Event()
        self._broken = asyncio.Event()
        self._complained = False

    def post(self, news: News) -> None:
        """Queue news from any thread."""
        self._loop.call_soon_threadsafe(self._outbox.put_nowait, news)

    async def join(self, name: str) -> None:
        if name not in self._groups:
            self._groups.add(name)
            await self._attempt(self._layer.group_add, name, self._channel)

    async def leave(self, name: str) -> None:
        self._groups.discard(name)
        await self._attempt(self._layer.group_discard, name, self._channel)

    async def publish_forever(self) -> None:
        while True:
            news = await self._outbox.get()
            name = group(news["table"])
            if not await self._attempt(self._layer.group_send, name, news):
                await self._deliver(news)

    async def listen_forever(self) -> None:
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
            with suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), PATIENCE)
            await asyncio.sleep(RETRY_AFTER)

    async def _attempt(self, command: Callable[..., Awaitable[None]], *args: object) -> bool:
        if self._channel is None:
            return False
        try:
            async with asyncio.timeout(PATIENCE):
                await command(*args)
        except Exception:  # whatever it was, a new connection is the remedy
            self._channel = None
            self._broken.set()
            return False
        return True

    async def _connect(self) -> str:
        channel: str = await asyncio.wait_for(self._layer.new_channel(), PATIENCE)
        joined: set[str] = set()
        while waiting := self._groups - joined:
            for name in waiting:
                await asyncio.wait_for(self._layer.group_add(name, channel), PATIENCE)
            joined |= waiting
        self._broken.clear()
        self._channel = channel
        if self._complained:
            log.info("Redis is back.")
        self._complained = False
        return channel

    async def _listen(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            self._echo.set()
            if message["type"] != "probe":
                await self._deliver(message)

    async def _probe(self, channel: str) -> None:
        """A subscription can die in silence, so a quiet one is made to carry something."""
        while True:
            self._echo.clear()
            await asyncio.sleep(PROBE_EVERY)
            if not self._echo.is_set():
                async with asyncio.timeout(2 * PATIENCE):
                    await self._layer.send(channel, {"type": "probe"})
                    await self._echo.wait()
