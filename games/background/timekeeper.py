"""The loops that fire deadlines, the computer's turns among them, and delete old chat."""

import asyncio
import random
from contextlib import suppress

from django.db import Error as DatabaseError

from games import bots, engine
from games.services.playing import chat, computer, deadlines
from games.services.tables import downtime
from games.services.tables.table import Table

from .commits import SharedCommits
from .database import in_database
from .pool import Searcher

EVERY = 0.25  # seconds
TIDY_EVERY = 3600


class Timekeeper:
    def __init__(self, commits: SharedCommits) -> None:
        self._commits = commits
        self.searcher = Searcher(niceness=10)
        self._woken = asyncio.Event()
        self._searches: set[asyncio.Task[None]] = set()

    def wake(self) -> None:
        """Look now rather than at the next poll: the computer may be due at once."""
        self._woken.set()

    async def run_forever(self) -> None:
        try:
            while True:
                self._woken.clear()
                with suppress(DatabaseError):  # the catch-up loop reports an outage
                    await self._fire_all()
                with suppress(TimeoutError):
                    async with asyncio.timeout(EVERY):
                        await self._woken.wait()
        finally:
            self.searcher.stop()

    async def search(self, table: Table) -> engine.Move | None:
        """The best move for whoever has the turn, from what they can see."""
        asked = ("hard", computer.to_move(table), random.Random())
        return await self.searcher.run(computer.SEARCH_PATIENCE, bots.choose, *asked)

    async def _fire_all(self) -> None:
        if due := await in_database(_due_tables):
            await self._let_moves_pass()
        for table_id in due:
            if claimed := await in_database(_fire, table_id):
                task = asyncio.create_task(self._think(claimed))
                self._searches.add(task)
                task.add_done_callback(self._searches.discard)

    async def _let_moves_pass(self) -> None:
        """One of those that wait for a commit may have come in time."""
        waiting = self._commits.unanswered()
        while waiting:
            _, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            if waiting:
                await in_database(downtime.keep_pulse)  # a long queue is not downtime

    async def _think(self, table: Table) -> None:
        move = await self.search(table)
        with suppress(DatabaseError):
            await in_database(computer.play_found, table.id, table.version, move)
        self.wake()


async def tidy_forever() -> None:
    while True:
        with suppress(DatabaseError):
            await in_database(chat.forget_old_lines)
        await asyncio.sleep(TIDY_EVERY)


def _due_tables() -> list[str]:
    downtime.keep_pulse()
    return deadlines.due_tables()


def _fire(table_id: str) -> Table | None:
    downtime.keep_pulse()  # a long batch is not downtime
    return deadlines.fire(table_id)
