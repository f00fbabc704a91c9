"""The parts that a server process keeps running. `ginrummy.asgi` makes the one `Runtime`."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from games.services.members import tidying

from .backups import Backups
from .catch_up import CatchUp
from .clients import Clients
from .club_watch import ClubWatch
from .computer_player import ComputerPlayer
from .database import Database, MoveQueue
from .event_rooms import EventRooms
from .gate import Gate
from .live_pages import LivePages
from .matchmaker import Matchmaker
from .notifier import Notifier
from .pairer import Pairer
from .relay import Relay
from .reviewer import Reviewer
from .rooms import Rooms
from .timekeeper import Timekeeper

log = logging.getLogger(__name__)

TIDY_EVERY = 3600  # seconds
TIDY_REST = 0.05  # between two batches


class Runtime:
    def __init__(self) -> None:
        is_sqlite = connection.vendor == "sqlite"
        # SQLite has one writer at a time, and a second would only sleep on its lock. On PostgreSQL
        # two keep the process busy, and more only fight over the interpreter.
        self.database = Database(threads=1 if is_sqlite else 2)
        # For long reads, which no move should queue behind.
        self.reading = Database(threads=1)
        self.moves = MoveQueue(self.database, shares_commits=is_sqlite)
        self.handshakes = Gate(
            at_once=2, longest_wait=3 * settings.QUEUE_SECONDS, newest_first_after=4
        )
        self.clients = Clients(self.reading)
        self.rooms = Rooms(self.database)
        self.event_rooms = EventRooms(self.database)
        self.relay = Relay(self.rooms, self.event_rooms)
        self.catch_up = CatchUp(self.database, self.rooms)
        self.matchmaker = Matchmaker(self.database, self.rooms)
        self.live_pages = LivePages(self.reading)
        self.computer = ComputerPlayer(self.database)
        self.pairer = Pairer(self.database)
        self.timekeeper = Timekeeper(self.database, self.moves, self.computer, self.pairer)
        self.reviewer = Reviewer(self.database, self.reading)
        self.club_watch = ClubWatch(self.database, self.clients)
        self.backups = Backups(self.database)
        self.notifier = Notifier(self.database, self.reading)
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Call it from the running event loop. A second call does nothing."""
        if self._tasks:
            return
        loops = (
            self.club_watch.read_forever,
            self.club_watch.report_forever,
            self.relay.publish_forever,
            self.relay.listen_forever,
            self.rooms.read_forever,
            self.event_rooms.run_forever,
            self.catch_up.run_forever,
            self.clients.recheck_forever,
            self.matchmaker.run_forever,
            self.live_pages.run_forever,
            self.timekeeper.run_forever,
            self.computer.stop_with_the_server,
            self.pairer.stop_with_the_server,
            self.reviewer.run_forever,
            self.backups.run_forever,
            self.notifier.look_forever,
            self.notifier.send_forever,
            self._tidy_forever,
        )
        # A fresh context, or the loops would share that of the request that started them.
        self._tasks = [
            asyncio.create_task(_keep_running(loop), context=contextvars.Context())
            for loop in loops
        ]

    async def _tidy_forever(self) -> None:
        while True:
            with suppress(DatabaseError):
                batches = tidying.batches()
                while await self.database.run(next, batches, False):  # noqa: ASYNC110
                    await asyncio.sleep(TIDY_REST)
            await asyncio.sleep(TIDY_EVERY)


async def _keep_running(loop: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await loop()
        except Exception:
            log.exception("%s failed, and starts again.", loop.__qualname__)
            await asyncio.sleep(1)
