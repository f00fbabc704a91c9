"""Once a second, compare this process's sockets with the database, and repair what differs.

This is why Redis may lose messages, or be down, and no socket stays behind.
"""

import asyncio
import logging
import secrets
import time
from collections import Counter
from contextlib import suppress

from django.db import Error as DatabaseError

from games import protocol
from games.background.database import in_database
from games.services.playing import chat, lobby, presence

from .base import Socket
from .rooms import Member, Rooms

log = logging.getLogger(__name__)

EVERY = 1.0  # seconds
SOONEST = 0.15  # so that a crowd arriving is one report, not one each
BEAT_EVERY = 2.0


class CatchUp:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms
        self.lobby: dict[Socket, tuple[int, int | None] | None] = {}  # with what each last saw
        self._server_id = secrets.token_hex(8)
        self._next_beat = 0.0

    async def run_forever(self) -> None:
        failing = False
        while True:
            self.rooms.stirred.clear()
            try:
                await self._beat()
                await self._tables()
                await self._lobby()
            except DatabaseError as error:
                if not failing:
                    log.warning("The database is away (%s).", type(error).__name__)
                failing, self._next_beat = True, 0.0
            else:
                if failing:
                    log.info("The database is back.")
                failing = False
            await asyncio.sleep(SOONEST)
            with suppress(TimeoutError):
                await asyncio.wait_for(self.rooms.stirred.wait(), EVERY - SOONEST)

    async def _beat(self) -> None:
        is_needed = self.rooms.by_table or self.rooms.unreported
        if is_needed and time.monotonic() >= self._next_beat:
            if not await in_database(presence.beat, self._server_id):
                self.rooms.unreported.update(self.rooms.by_table)
            self._next_beat = time.monotonic() + BEAT_EVERY

    async def _report(self) -> None:
        rooms = self.rooms
        changed, rooms.unreported = rooms.unreported, set()
        counts = {
            table_id: room.census() if (room := rooms.by_table.get(table_id)) else Counter()
            for table_id in changed
        }
        try:
            await in_database(presence.report, self._server_id, counts)
        except DatabaseError:
            rooms.unreported |= changed
            raise

    async def _tables(self) -> None:
        if self.rooms.unreported:
            await self._report()
        if not self.rooms.by_table:
            return
        survey = await in_database(presence.survey, self._server_id)
        for table_id in list(self.rooms.by_table):
            if table_id not in survey:
                if table_id not in self.rooms.unreported:
                    await self.rooms.refresh(table_id)  # most likely it has been removed
                continue
            await self._table(table_id, survey[table_id])

    async def _table(self, table_id: str, glance: presence.Glance) -> None:
        if self.rooms.is_behind(table_id, glance.revision):
            await self.rooms.refresh(table_id)
        # A socket's first message is always its state.
        members = [member for member in self.rooms.members(table_id) if member.revision >= 0]
        if glance.chat_lines:
            await _pass_on_chat(table_id, glance, members)
        if table_id in self.rooms.unreported:
            return  # the count is already out of date
        if room := self.rooms.by_table.get(table_id):
            room.watching_elsewhere = glance.company.watchers - room.watching_here
        for member in members:
            if member.company != glance.company:
                member.company = glance.company
                await member.socket.tell(glance.company)

    async def _lobby(self) -> None:
        sockets = list(self.lobby)
        if not sockets:
            return
        user_ids = {user for socket in sockets if (user := socket.identity.user_id)}
        public, own = await in_database(lobby.fingerprints, user_ids)
        for socket in sockets:
            seen = (public, own.get(socket.identity.user_id or 0))
            if self.lobby.get(socket, seen) != seen:
                self.lobby[socket] = seen
                await socket.tell(protocol.LobbyChanged())


async def _pass_on_chat(table_id: str, glance: presence.Glance, members: list[Member]) -> None:
    for channel in chat.CHANNELS:
        behind = {
            member: heard
            for member in members
            if (heard := member.heard.get(channel, 0)) < glance.chat_lines
            and chat.may_hear(channel, member.seat, glance.is_over)
        }
        if not behind:
            continue
        numbers = range(min(behind.values()) + 1, glance.chat_lines + 1)
        lines = await in_database(chat.recent_lines, table_id, channel, numbers)
        for member, heard in behind.items():
            member.heard[channel] = glance.chat_lines
            for line in lines:
                if line.number > heard:
                    await member.socket.tell(chat.shown(line, member.socket.identity.user_id))
