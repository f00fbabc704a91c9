"""Sending tables and events that another process has changed."""

import asyncio
import json

import pytest
from django.db import connections

from games import models
from games.accounts.services import create_guest
from games.runtime.catch_up import CatchUp
from games.runtime.clients import Identity
from games.runtime.database import Database
from games.runtime.event_rooms import EventMember, EventRooms
from games.runtime.rooms import Member, Rooms
from games.services.events import entering, states
from games.services.playing import chat, play
from games.services.tables import loading
from tests.support.events import started
from tests.support.tables import dealt, moved, seated

pytestmark = pytest.mark.django_db(transaction=True)


class Spectator:
    identity = Identity("en", True, "127.0.0.1")

    def __init__(self):
        self.versions = asyncio.Queue()

    async def write(self, text):
        self.versions.put_nowait(json.loads(text)["version"])


class Listener:
    def __init__(self, user_id):
        self.identity = Identity("en", True, "127.0.0.1", user_id)
        self.messages = asyncio.Queue()
        self.is_flowing = asyncio.Event()
        self.is_flowing.set()
        self.status = None

    async def write(self, text):
        self.messages.put_nowait(message := json.loads(text))
        if message["type"] != "chat":
            await self.is_flowing.wait()

    async def status_at(self, kind):
        """What it had last been told of the game when the next message of this kind came."""
        while (message := await asyncio.wait_for(self.messages.get(), 15))["type"] != kind:
            self.status = message.get("status", self.status)
        return self.status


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


async def test_a_player_hears_of_a_matchs_end_before_the_spectators_talk(database):
    rooms, table = Rooms(database), await database.run(lambda: dealt(seated()))
    north = Listener(table.user_ids[0])
    await rooms.add(table, Member(north, 0))
    await database.run(lambda: chat.say(table.id, create_guest("Fan").pk, "Throw the king"))
    await database.run(play.resign, table.id, table.user_ids[1])

    catching_up = asyncio.create_task(CatchUp(database, rooms).run_forever())
    assert await north.status_at("presence") == "playing"
    reading = asyncio.create_task(rooms.read_forever())
    assert await north.status_at("chat") == "finished"
    catching_up.cancel()
    reading.cancel()


async def test_a_player_hears_of_an_events_end_before_the_spectators_talk(database):
    rooms, event = EventRooms(database), await database.run(started)
    slow, next_in_line, leaver = (Listener(each.user_id) for each in event.players)
    for listener in slow, next_in_line:
        await rooms.add(event, EventMember(listener))
    fan = await database.run(lambda: states.talker(event.id, create_guest("Fan").pk))
    await database.run(chat.say_as, fan, "Throw the king", None)
    await database.run(entering.withdraw, event.id, leaver.identity.user_id)

    slow.is_flowing.clear()
    running = asyncio.create_task(rooms.run_forever())
    assert await slow.status_at("chat") == "finished"
    slow.is_flowing.set()
    assert await next_in_line.status_at("chat") == "finished"
    running.cancel()
