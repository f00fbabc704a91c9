"""Lets a few requests work at a time. The rest wait here, where they hold no thread.

Work that has begun is thus finished, however large the crowd, and a move, which passes no gate,
has only those few to share the process with.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from games.refusals import Overloaded

ALWAYS_ROOM_FOR = 32  # waiting, so that one slow request does not turn the next away
SMOOTHING = 0.1  # the latest request's weight in the usual time

HangUp = Callable[[], Awaitable[object]]


class HungUp(Exception):
    """The client left while it waited."""


class Gate:
    def __init__(
        self,
        at_once: int,
        longest_wait: float,
        usual_time: float = 0.02,
        newest_first_after: float = float("inf"),
    ) -> None:
        """Times are in seconds.

        Clients that give up after a while would all do so just as their turn came. For those,
        the newest goes first once the oldest has waited `newest_first_after`.
        """
        self._at_once = at_once
        self._longest_wait = longest_wait
        self._usual_time = usual_time
        self._newest_first_after = newest_first_after
        self._at_work = 0
        self._queues: dict[int, deque[tuple[float, asyncio.Future[object]]]] = defaultdict(deque)

    @asynccontextmanager
    async def turn(self, hang_up: HangUp, priority: int = 0) -> AsyncIterator[None]:
        """The lowest `priority` goes first. Raises `Overloaded` at once, or `HungUp`."""
        if self._at_work < self._at_once:
            self._at_work += 1
        else:
            await self._wait(hang_up, priority)
        began = time.monotonic()
        try:
            yield
        finally:
            self._usual_time += SMOOTHING * (time.monotonic() - began - self._usual_time)
            self._pass_on()

    async def _wait(self, hang_up: HangUp, priority: int) -> None:
        ahead = sum(len(queue) for each, queue in self._queues.items() if each <= priority)
        expected_wait = ahead * self._usual_time / self._at_once
        if ahead >= ALWAYS_ROOM_FOR and expected_wait > self._longest_wait:
            raise Overloaded
        called: asyncio.Future[object] = asyncio.get_running_loop().create_future()
        place = (time.monotonic(), called)
        self._queues[priority].append(place)
        gone = asyncio.ensure_future(hang_up())
        try:
            await asyncio.wait([called, gone], return_when=asyncio.FIRST_COMPLETED)
            if gone.done():
                raise HungUp
        except BaseException:
            if called.done():
                self._pass_on()
            else:
                self._queues[priority].remove(place)
            raise
        finally:
            gone.cancel()

    def _pass_on(self) -> None:
        for _, queue in sorted(self._queues.items()):
            if queue:
                is_stale = time.monotonic() - queue[0][0] > self._newest_first_after
                _, called = queue.pop() if is_stale else queue.popleft()
                called.set_result(None)
                return
        self._at_work -= 1
