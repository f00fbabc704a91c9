"""Looks after Play anyone, for as long as somebody in this process waits at an open table."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services.playing import seeking
from games.services.tables import loading

from .database import Database
from .rooms import Rooms

EVERY = 1.0  # seconds


class Matchmaker:
    def __init__(self, database: Database, rooms: Rooms) -> None:
        self._database = database
        self._rooms = rooms

    async def run_forever(self) -> None:
        while True:
            await asyncio.sleep(EVERY)
            tables = filter(None, map(loading.cached, self._rooms.by_table))
            if any(table.options.open and table.status == "waiting" for table in tables):
                with suppress(DatabaseError):  # the catch-up loop reports an outage
                    await self._database.run(seeking.tend)
