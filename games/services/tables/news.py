"""What has just been committed, for `runtime.relay` to tell every process.

News only speeds things up. Whatever is lost here, each server finds in the database a second later.
"""

import asyncio
from dataclasses import dataclass
from typing import Literal

from .table import Table


@dataclass(frozen=True, slots=True)
class News:
    kind: Literal["changed", "removed", "chat", "event"]
    id: str  # the table's, or the event's
    revision: int = 0
    table: Table | None = None  # it never leaves this process: the others read the database


class Outbox:
    """Services write to it from any thread. It stays shut where no server runs, as in a command."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: list[News] = []
        self._has_news = asyncio.Event()

    def open(self) -> None:
        self._loop = asyncio.get_running_loop()

    def put(self, news: News) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._add, news)

    async def take_all(self) -> list[News]:
        await self._has_news.wait()
        self._has_news.clear()
        taken, self._waiting = self._waiting, []
        return taken

    def _add(self, news: News) -> None:
        self._waiting.append(news)
        self._has_news.set()


outbox = Outbox()
