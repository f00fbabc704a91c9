"""The loops that fire deadlines and delete old chat."""

import asyncio
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services import chat, deadlines, downtime

from .database import in_database

EVERY = 0.25  # seconds
TIDY_EVERY = 3600


async def keep_time_forever() -> None:
    while True:
        with suppress(DatabaseError):  # the catch-up loop reports an outage
            for table_id in await in_database(_due_tables):
                await in_database(_fire, table_id)
        await asyncio.sleep(EVERY)


async def tidy_forever() -> None:
    while True:
        with suppress(DatabaseError):
            await in_database(chat.forget_old_lines)
        await asyncio.sleep(TIDY_EVERY)


def _due_tables() -> list[str]:
    downtime.keep_pulse()
    return deadlines.due_tables()


def _fire(table_id: str) -> None:
    downtime.keep_pulse()  # a long batch is not downtime
    deadlines.fire(table_id)
