"""The moves of `hard`, and hints. Both need a search; the other levels move without one."""

import asyncio
import logging
import random
from contextlib import suppress

from django.db import Error as DatabaseError

from games import bots, protocol, review
from games.services.playing import computer
from games.services.tables.table import Table

from .database import Database
from .search_process import SearchProcess

log = logging.getLogger(__name__)


class ComputerPlayer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = SearchProcess(niceness=10)

    def get_ready(self) -> None:
        """Start the search process ahead of its first move."""
        self._process.start()

    async def stop_with_the_server(self) -> None:
        try:
            await asyncio.Future()
        finally:
            self._process.stop()

    async def take_turn(self, table: Table) -> None:
        asked = ("hard", computer.to_move(table), random.Random())
        move = await self._process.run(computer.SEARCH_PATIENCE, bots.choose, *asked)
        if move is None and not table.stand_in_moves:
            log.warning("`hard` did not answer in time at table %s, so `medium` moves.", table.id)
        with suppress(DatabaseError):
            await self._database.run(computer.play_found, table.id, table.version, move)

    async def hint(self, table: Table) -> tuple[protocol.Hint, review.Reason | None]:
        asked = (computer.to_move(table), random.Random())
        found = await self._process.run(computer.HINT_PATIENCE, review.advise, *asked)
        move, reason = found or (computer.quick_move(table), None)
        return protocol.Hint(table.version, str(move), stand_in=found is None), reason
