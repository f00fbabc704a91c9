"""Fires the deadlines that fall due: clocks, expiries, the computer's turns and events' rounds."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services.events import advancing
from games.services.playing import deadlines
from games.services.tables import downtime
from games.services.tables.table import Table

from .computer_player import ComputerPlayer
from .database import Database, MoveQueue
from .pairer import Pairer

EVERY = 0.25  # seconds


class Timekeeper:
    def __init__(
        self, database: Database, moves: MoveQueue, computer: ComputerPlayer, pairer: Pairer
    ) -> None:
        self._database = database
        self._moves = moves
        self._computer = computer
        self._pairer = pairer
        self._woken = asyncio.Event()
        self._searches: set[asyncio.Task[None]] = set()

    def wake(self) -> None:
        """Look now rather than at the next poll: the computer or an event may be due at once."""
        self._woken.set()

    async def run_forever(self) -> None:
        while True:
            self._woken.clear()
            with suppress(DatabaseError):  # the catch-up loop reports an outage
                await self.fire_due()
            with suppress(TimeoutError):
                async with asyncio.timeout(EVERY):
                    await self._woken.wait()

    async def fire_due(self) -> None:
        if due := await self._database.run(_due_tables):
            await self._let_moves_pass()
        for table_id in due:
            if claimed := await self._database.run(_fire, table_id):
                search = asyncio.create_task(self._computer.take_turn(claimed))
                self._searches.add(search)
                search.add_done_callback(self._searches.discard)
                search.add_done_callback(lambda _: self.wake())
        for event_id in await self._database.run(advancing.due_events):
            if self._pairer.is_pairing(event_id):
                continue
            if event := await self._database.run(advancing.fire, event_id):
                self._pairer.follow(event)

    async def _let_moves_pass(self) -> None:
        """One of those that wait for a commit may have come in time."""
        waiting = self._moves.unanswered()
        while waiting:
            _, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            if waiting:
                await self._database.run(downtime.keep_pulse)  # a long queue is not downtime


def _due_tables() -> list[str]:
    downtime.keep_pulse()
    return deadlines.due_tables()


def _fire(table_id: str) -> Table | None:
    downtime.keep_pulse()  # a long batch is not downtime
    return deadlines.fire(table_id)
