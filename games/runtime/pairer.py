"""Pairs the rounds of a Swiss in a child process, where the matching delays no move."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError

from games.formats import Swiss
from games.formats.swiss import load_matching, pair_afresh
from games.services.events import advancing, tournament
from games.services.events.event import Event

from .database import Database
from .search_process import SearchProcess

# In seconds.
PATIENCE = 60
RETRY_AFTER = 1


class Pairer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = SearchProcess(niceness=5, prepare=load_matching, job="pairing")
        self._at_work: dict[str, asyncio.Task[None]] = {}

    def is_pairing(self, event_id: str) -> bool:
        return event_id in self._at_work

    def follow(self, event: Event) -> None:
        """For an event that has just advanced. A round's first result gets the process ready."""
        if isinstance(event.tournament, Swiss) and event.status == "playing":
            self._process.start()
        if tournament.needs_pairing(event):
            task = self._at_work[event.id] = asyncio.create_task(self._pair(event))
            task.add_done_callback(lambda _: self._at_work.pop(event.id))

    async def stop_with_the_server(self) -> None:
        try:
            await asyncio.Future()
        finally:
            self._process.stop()

    async def _pair(self, event: Event) -> None:
        """Whatever goes wrong, the event is still due, and is paired again."""
        pairings = await self._process.run(PATIENCE, pair_afresh, event.progress)
        if pairings is None:
            await asyncio.sleep(RETRY_AFTER)
            return
        with suppress(DatabaseError):
            await self._database.run(advancing.lay_round, event.id, event.progress, pairings)
