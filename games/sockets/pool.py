"""Searching in another process, at low priority. In a thread it would slow every table."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import Any, TypeVar

from games import searcher

log = logging.getLogger(__name__)

T = TypeVar("T")

COMPILE_PATIENCE = 600  # seconds: a first start on a small, busy machine


class Searcher:
    """One process, started when it is first wanted: most clubs never need its memory."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: Pool | None = None
        self._warming: asyncio.Task[None] | None = None
        self._free = asyncio.Lock()

    def warm(self) -> asyncio.Task[None]:
        """Start the process and load the kernel, unless that is done or under way."""
        warming = self._warming
        if warming is None or (warming.done() and self._pool is None):
            warming = self._warming = asyncio.create_task(self._start())
        return warming

    async def run(self, patience: float, search: Callable[..., T], *args: Any) -> T | None:
        """What `search` returns, or None if it fails or is late."""
        try:
            async with asyncio.timeout(patience):
                await asyncio.shield(self.warm())
                # Those who give up waiting here leave no work behind in the process.
                async with self._free:
                    return await self._submit(search, *args)
        except TimeoutError:
            return None
        except Exception as error:  # only its kind: its text could name a bot's cards
            log.warning("%s failed: %s", search.__name__, type(error).__name__)
            return None

    @property
    def is_warm(self) -> bool:
        return self._pool is not None and self._warming is not None and self._warming.done()

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.terminate()

    async def _start(self) -> None:
        try:
            spawn = multiprocessing.get_context("spawn")
            self._pool = await asyncio.to_thread(spawn.Pool, 1, searcher.settle, (self._niceness,))
            await asyncio.wait_for(self._submit(searcher.warm), COMPILE_PATIENCE)
        except Exception as error:
            log.error("The search cannot start, so `medium` stands in for it: %r", error)
            self.stop()
            await asyncio.sleep(60)  # before anyone tries again

    async def _submit(self, search: Callable[..., T], *args: Any) -> T:
        if self._pool is None:
            raise RuntimeError("The search is not running.")
        loop = asyncio.get_running_loop()
        outcome: asyncio.Queue[T | BaseException] = asyncio.Queue()

        def hand_back(result: T | BaseException) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(outcome.put_nowait, result)

        self._pool.apply_async(search, args, callback=hand_back, error_callback=hand_back)
        result = await outcome.get()
        if isinstance(result, BaseException):
            raise result
        return result
