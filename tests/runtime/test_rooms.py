"""Sending tables that another process has changed."""

import asyncio
import json

import pytest
from django.db import connections

from games import models
from games.runtime.clients import Identity
from games.runtime.database import Database
from games.runtime.rooms import Member, Rooms
from games.services.tables import loading
from tests.support.tables import dealt, moved, seated

pytestmark = pytest.mark.django_db(transaction=True)


class Spectator:
    identity = Identity("en", True, "127.0.0.1")

    def __init__(self):
        self.versions = asyncio.Queue()

    async def write(self, text):
        self.versions.put_nowait(json.loads(text)["version"])


@pytest.fixture
async def database():
    database = Database(threads=1)
    yield database
    await database.run(connections.close_all)


async def test_a_damaged_table_holds_up_no_other_and_is_logged_once(database, caplog):
    rooms, spectator = Rooms(database), Spectator()
    damaged, sound = await database.run(lambda: [dealt(seated()) for _ in range(2)])
    await rooms.add(damaged, Member(Spectator(), None))
    await rooms.add(sound, Member(spectator, None))
    assert spectator.versions.get_nowait() == sound.version
    damaged = await database.run(moved, damaged, "pass")
    await database.run(models.Move.objects.filter(match=damaged.id).update, text="junk")

    reading = asyncio.create_task(rooms.read_forever())
    for _ in range(2):
        sound = await database.run(moved, sound, "pass")
        for table in damaged, sound:
            loading.forget(table.id)
            rooms.bring_up_to(table.id, table.revision)
        assert await asyncio.wait_for(spectator.versions.get(), 15) == sound.version
    reading.cancel()
    assert [damaged.id in line for line in caplog.messages] == [True]
