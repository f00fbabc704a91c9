"""Looks for players who are waited for and are not there, and sends them their notices."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import Error as DatabaseError

from games.models import Notice
from games.services.notices import queue
from games.services.notices.letters import Outcome

from .database import Database

log = logging.getLogger(__name__)

# In seconds.
EVERY = 2.0
THOROUGH_EVERY = 60.0  # that look also finds whoever has left a table with the turn still theirs
MOST_SHARE = 0.02  # of the time, for quick looks
AT_ONCE = 4  # notices on their way


class Notifier:
    def __init__(self, database: Database, reading: Database) -> None:
        self._database = database
        self._reading = reading
        self._network = ThreadPoolExecutor(AT_ONCE, "notices")
        self._sending: set[asyncio.Task[None]] = set()
        self._is_due = asyncio.Event()

    async def look_forever(self) -> None:
        thorough_at = 0.0
        while True:
            began = time.monotonic()
            is_quick = began < thorough_at
            with suppress(DatabaseError):  # the catch-up loop reports an outage
                if await self._look(is_quick) and not is_quick:
                    thorough_at = began + THOROUGH_EVERY
            took = time.monotonic() - began if is_quick else 0
            await asyncio.sleep(min(max(EVERY, took / MOST_SHARE), 5 * EVERY))

    async def _look(self, is_quick: bool) -> bool:
        """Whether it has stored all that it could find."""
        glance = await self._reading.run(queue.glance)
        if glance.is_due:
            self._is_due.set()
        if not (glance.is_stirring if is_quick else glance.anyone_listens):
            return False
        if owed := await self._reading.run(queue.owed, is_quick):
            await self._database.run(queue.store, owed)
        return len(owed) < queue.MOST_AT_ONCE

    async def send_forever(self) -> None:
        while True:
            await self._is_due.wait()
            self._is_due.clear()
            with suppress(DatabaseError):
                # No more than there are threads for, so that no lease runs out in a queue.
                for notice in await self._reading.run(queue.due, AT_ONCE - len(self._sending)):
                    if await self._database.run(queue.claim, notice):
                        task = asyncio.create_task(self._deliver(notice))
                        self._sending.add(task)
                        task.add_done_callback(self._make_room)

    def _make_room(self, task: asyncio.Task[None]) -> None:
        self._sending.discard(task)
        self._is_due.set()  # more may be waiting for its thread

    async def _deliver(self, notice: Notice) -> None:
        try:
            send = await self._reading.run(queue.packed, notice)
            loop = asyncio.get_running_loop()
            outcome = await loop.run_in_executor(self._network, send) if send else None
        except DatabaseError:
            return None  # the lease runs out, and it is taken up again
        except Exception as error:
            log.exception("A notice failed, and is given up.")
            outcome = Outcome(f"It failed with {type(error).__name__}.")
        while True:  # Unless the outcome is stored, the notice goes out a second time.
            with suppress(DatabaseError):
                if outcome:
                    return await self._database.run(queue.settle, notice, outcome)
                return await self._database.run(queue.drop, notice)
            await asyncio.sleep(EVERY)
