"""Searching in another process, at low priority. In a thread it would slow every table.

That process imports this file, so nothing here needs Django. Only that process imports numba.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

# In seconds.
COMPILE_PATIENCE = 600  # a first start on a small, busy machine
RETRY_AFTER = 60


def load_kernel() -> None:
    from games.bots import hard

    hard.warm()


class SearchProcess:
    """One process, started when it is first wanted: most clubs never need its memory."""

    def __init__(
        self, niceness: int, prepare: Callable[[], object] = load_kernel, job: str = "the search"
    ) -> None:
        self._job = job
        self._niceness = niceness
        self._prepare = prepare
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._starting: asyncio.Task[None] | None = None
        self._retry_at = 0.0
        self._free = asyncio.Lock()

    def start(self) -> asyncio.Task[None]:
        """Start the process and load the kernel, unless that is done or under way."""
        starting = self._starting
        may_retry = asyncio.get_running_loop().time() >= self._retry_at
        if starting is None or (starting.done() and self._pool is None and may_retry):
            starting = self._starting = asyncio.create_task(self._start())
        return starting

    @property
    def is_ready(self) -> bool:
        return self._pool is not None and self._starting is not None and self._starting.done()

    async def run(self, patience: float, search: Callable[..., T], *args: Any) -> T | None:
        """What `search` returns, or None if it fails or is late."""
        try:
            async with asyncio.timeout(patience):
                await asyncio.shield(self.start())
                if not self.is_ready:
                    return None
                # Held until the job ends, late or not: whoever gives up here leaves no work behind.
                await self._free.acquire()
                job = asyncio.create_task(self._attempt(search, *args))
                job.add_done_callback(lambda _: self._free.release())
                return await asyncio.shield(job)
        except TimeoutError:
            return None

    async def insist(self, patience: float, search: Callable[..., T], *args: Any) -> T | None:
        """As `run`, but if the process dies, a new one is asked once. Starting is not timed."""
        for _ in range(2):
            await self.start()
            answer = await self.run(patience, search, *args)
            if answer is not None or self.is_ready:
                return answer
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
            self._pid = await self._submit(_set_up_child, self._niceness)
            await asyncio.wait_for(self._submit(self._prepare), COMPILE_PATIENCE)
        except Exception as error:
            log.error("The process for %s cannot start: %r", self._job, error)
            self.stop()
            self._retry_at = asyncio.get_running_loop().time() + RETRY_AFTER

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
        return await asyncio.wrap_future(self._pool.submit(_guarded, search, *args))


# The rest runs in the child.


def _set_up_child(niceness: int) -> int:
    """Gives this process's id."""
    os.nice(niceness)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy would start an idle thread for each core
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    threading.Thread(target=_follow_the_server, daemon=True).start()
    return os.getpid()


def _guarded(search: Callable[..., T], *args: Any) -> T:
    """Only an error's kind goes back: its text could name cards, and its class could be numba's."""
    try:
        return search(*args)
    except Exception as error:
        raise RuntimeError(type(error).__name__) from None


def _follow_the_server() -> None:
    """A server that is killed cannot stop its children itself."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
