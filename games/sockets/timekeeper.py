"""The loop that fires deadlines."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services import deadlines, downtime

from .database import in_database

EVERY = 0.25  # seconds


async def keep_time_forever() -> None:
    while True:
        with suppress(DatabaseError):  # the catch-up loop reports an outage
            for table_id in await in_database(_due_tables):
                await in_database(_fire, table_id)
        await asyncio.sleep(EVERY)


def _due_tables() -> list[str]:
    downtime.keep_pulse()
    return deadlines.due_tables()


def _fire(table_id: str) -> None:
    downtime.keep_pulse()  # a long batch is not downtime
    deadlines.fire(table_id)
