"""The loops that each server process runs. Daphne has no lifespan events to start them with."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from functools import cache

from games.background.commits import SharedCommits
from games.background.reviewer import Reviewer
from games.background.timekeeper import Timekeeper, tidy_forever
from games.services.tables import broadcast

from .admission import recheck_forever
from .catch_up import CatchUp
from .rooms import Rooms

log = logging.getLogger(__name__)


class Loops:
    def __init__(self) -> None:
        self.commits = SharedCommits()
        self.rooms = Rooms()
        self.catch_up = CatchUp(self.rooms)
        self.timekeeper = Timekeeper(self.commits)
        relay = self.rooms.relay
        broadcast.send_through(relay.post)
        loops = (
            relay.listen_forever,
            relay.publish_forever,
            self.catch_up.run_forever,
            self.timekeeper.run_forever,
            Reviewer().run_forever,
            tidy_forever,
            recheck_forever,
        )
        # A fresh context, or the loops would share that of the request that started them.
        self._tasks = [
            asyncio.create_task(_keep_running(loop), context=contextvars.Context())
            for loop in loops
        ]


@cache
def start() -> Loops:
    """Start the loops unless they run already. Call it from the running event loop."""
    return Loops()


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception:
            log.exception("%s failed, and starts again.", loop.__qualname__)
            await asyncio.sleep(1)
