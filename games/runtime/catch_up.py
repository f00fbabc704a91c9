"""Once a second, compare this process's rooms with the database, and repair what differs.

This is why Redis may lose messages, or be down, and no socket stays behind. The same pass reports
who is connected, and passes on presence and chat, so that these cost a move nothing.
"""

import asyncio
import logging
import secrets
import time
from collections import Counter
from contextlib import suppress

from django.db import Error as DatabaseError

from games.services.playing import attendance, chat, presence
from games.services.tables import loading
from games.services.tables.states import encode

from .chat_delivery import pass_on_chat
from .database import Database
from .rooms import Room, Rooms

log = logging.getLogger(__name__)

# In seconds.
EVERY = 1.0
SOONEST = 0.15  # so that a crowd arriving is one report, not one each
HEARTBEAT_EVERY = 2.0
MOST_SHARE = 0.05  # of the time, however often an early pass is asked for


class CatchUp:
    def __init__(self, database: Database, rooms: Rooms) -> None:
        self._database = database
        self._rooms = rooms
        self._server_id = secrets.token_hex(8)
        self._next_heartbeat = 0.0

    async def run_forever(self) -> None:
        failing = False
        while True:
            self._rooms.needs_catch_up.clear()
            began = time.monotonic()
            try:
                await self._heartbeat()
                await self._report()
                await self._compare()
            except DatabaseError as error:
                if not failing:
                    log.warning("The database is away (%s).", type(error).__name__)
                failing, self._next_heartbeat = True, 0.0
            else:
                if failing:
                    log.info("The database is back.")
                failing = False
            rest = min(max(SOONEST, (time.monotonic() - began) / MOST_SHARE), EVERY)
            await asyncio.sleep(rest)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._rooms.needs_catch_up.wait(), EVERY - rest)

    async def _heartbeat(self) -> None:
        rooms = self._rooms
        if (rooms.by_table or rooms.unreported) and time.monotonic() >= self._next_heartbeat:
            if not await self._database.run(presence.heartbeat, self._server_id):
                rooms.unreported.update(rooms.by_table)
            self._next_heartbeat = time.monotonic() + HEARTBEAT_EVERY

    async def _report(self) -> None:
        rooms = self._rooms
        changed, rooms.unreported = rooms.unreported, set()
        if not changed:
            return
        counts = {
            table_id: room.socket_counts() if (room := rooms.by_table.get(table_id)) else Counter()
            for table_id in changed
        }
        try:
            await self._database.run(presence.report, self._server_id, counts)
        except DatabaseError:
            rooms.unreported |= changed
            raise

    async def _compare(self) -> None:
        rooms = self._rooms
        if not rooms.by_table:
            return
        summaries = await self._database.run(presence.summaries, self._server_id)
        for table_id, room in list(rooms.by_table.items()):
            if summary := summaries.get(table_id):
                await self._repair(table_id, room, summary)
            elif table_id not in rooms.unreported:
                rooms.look_for(table_id)

    async def _repair(self, table_id: str, room: Room, summary: presence.TableSummary) -> None:
        self._rooms.bring_up_to(table_id, summary.revision)
        members = list(room.members)
        if summary.chat_lines:
            venue = chat.Venue("match", table_id)
            # The end releases the spectators' talk, so it must be heard of first.
            told = [
                one for one in members if not summary.is_over or one.revision >= summary.revision
            ]
            await pass_on_chat(self._database, venue, told, summary.chat_lines, summary.is_over)
        if table_id in self._rooms.unreported:
            return  # the count is already out of date
        table = loading.cached(table_id)
        if table and attendance.is_behind(table, summary.presence.seats):
            with suppress(loading.NoTable):
                await self._database.run(attendance.follow, table_id)
        room.watching_elsewhere = summary.presence.watchers - room.watching_here
        for member in members:
            if member.presence != summary.presence:
                member.presence = summary.presence
                await member.client.write(encode(summary.presence))
