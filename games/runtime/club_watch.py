"""Keeps this process's copy of the club's settings current, and reports who is online."""

import asyncio
import secrets
import time
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services.club import online, settings

from .clients import Clients
from .database import Database

# In seconds.
EVERY = 1.0
REPORT_EVERY = 3.0  # at most, as each report is a write


class ClubWatch:
    def __init__(self, database: Database, clients: Clients) -> None:
        self._database = database
        self._clients = clients
        self._server_id = secrets.token_hex(8)

    async def read_forever(self) -> None:
        while True:
            with suppress(DatabaseError):  # the catch-up loop reports an outage
                if (await self._database.run(settings.reread)).members_only:
                    await self._clients.close_outsiders()
            await asyncio.sleep(EVERY)

    async def report_forever(self) -> None:
        reported, renew_at = online.NOBODY, 0.0
        while True:
            await asyncio.sleep(REPORT_EVERY)
            here = online.Visitors.of([who.user_id for who in self._clients.identities()])
            if here != reported or (here != online.NOBODY and time.monotonic() >= renew_at):
                with suppress(DatabaseError):
                    await self._database.run(online.report, self._server_id, here)
                    reported = here
                    renew_at = time.monotonic() + online.RENEW_AFTER.total_seconds()
