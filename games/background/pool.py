"""Searching in another process, at low priority. In a thread it would slow every table."""

import asyncio
import logging
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from . import searcher

log = logging.getLogger(__name__)

T = TypeVar("T")

COMPILE_PATIENCE = 600  # seconds: a first start on a small, busy machine


class Searcher:
    """One process, started when it is first wanted: most clubs never need its memory."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._warming: asyncio.Task[None] | None = None
        self._free = asyncio.Lock()

    def warm(self) -> asyncio.Task[None]:
        """Start the process and load the kernel, unless that is done or under way."""
        warming = self._warming
        if warming is None or (warming.done() and self._pool is None):
            warming = self._warming = asyncio.create_task(self._start())
        return warming

    @property
    def is_warm(self) -> bool:
        return self._pool is not None and self._warming is not None and self._warming.done()

    async def run(self, patience: float, search: Callable[..., T], *args: Any) -> T | None:
        """What `search` returns, or None if it fails or is late. Nothing waits for a compile."""
        self.warm()
        if not self.is_warm:
            return None
        try:
            async with asyncio.timeout(patience):
                # Held until the job ends, late or not: whoever gives up here leaves no work behind.
                await self._free.acquire()
                job = asyncio.create_task(self._attempt(search, *args))
                job.add_done_callback(lambda _: self._free.release())
                return await asyncio.shield(job)
        except TimeoutError:
            return None

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            for child in multiprocessing.active_children():
                if child.pid == self._pid:
                    child.kill()
            pool.shutdown(wait=False, cancel_futures=True)

    async def _start(self) -> None:
        try:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
            self._pid = await self._submit(searcher.settle, self._niceness)
            await asyncio.wait_for(self._submit(searcher.warm), COMPILE_PATIENCE)
        except Exception as error:
            log.error("The search cannot start, so `medium` stands in for it: %r", error)
            self.stop()
            await asyncio.sleep(60)  # before anyone tries again

    async def _attempt(self, search: Callable[..., T], *args: Any) -> T | None:
        pool = self._pool
        try:
            return await self._submit(search, *args)
        except (RuntimeError, OSError) as error:
            log.warning("%s failed: %r", search.__name__, error)
            if isinstance(error, BrokenExecutor) and pool is self._pool:
                self.stop()  # the next search starts a new process
            return None

    async def _submit(self, search: Callable[..., T], *args: Any) -> T:
        if self._pool is None:
            raise RuntimeError("The search is not running.")
        return await asyncio.wrap_future(self._pool.submit(searcher.guarded, search, *args))
