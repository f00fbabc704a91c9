"""The sockets that this process holds at each table, and sending each its own view."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from django.db import Error as DatabaseError

from games import protocol
from games.services.playing.presence import SocketCounts
from games.services.tables import loading
from games.services.tables.news import News
from games.services.tables.states import encode, state_for
from games.services.tables.table import Table

from .clients import Client
from .database import Database

log = logging.getLogger(__name__)

SPECTATORS_AT_ONCE = 5
PAUSE_BETWEEN_SPECTATORS = 0.004  # seconds
READ_AT_ONCE = 5  # tables, so that moves get the database in between

Views = dict[tuple[int | None, int | None], str]  # of one state, by seat and shoulder


@dataclass(eq=False, slots=True)
class Member:
    client: Client
    seat: int | None
    # What it was last sent:
    revision: int = -1
    presence: protocol.Presence | None = None
    chat_heard: dict[protocol.Channel, int] = field(default_factory=dict)

    @property
    def is_player(self) -> bool:
        return self.seat is not None


@dataclass(slots=True)
class Room:
    members: list[Member] = field(default_factory=list)
    revision: int = -1  # the latest that is sent, or on its way to the spectators
    for_spectators: Table | None = None  # until they are being sent it
    sending: asyncio.Task[None] | None = None
    watching_elsewhere: int = 0  # through other servers, at the last count

    def socket_counts(self) -> SocketCounts:
        return Counter(member.seat for member in self.members)

    @property
    def watching_here(self) -> int:
        return sum(member.seat is None for member in self.members)


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.by_table: dict[str, Room] = {}
        self.unreported: set[str] = set()  # tables whose counts the database has yet to hear
        self.needs_catch_up = asyncio.Event()  # asks for the next one to come early
        self._to_read: dict[str, int] = {}  # tables that changed elsewhere, and to which revision
        self._has_reading = asyncio.Event()

    async def add(self, table: Table, member: Member) -> None:
        room = self.by_table.setdefault(table.id, Room())
        room.members.append(member)
        self._recount(table.id)
        await self._send(member, table, {})
        if table.revision > room.revision:
            await self._send_to_all(room, table)
        # News may have gone by while the table was being read. If it came from another process,
        # and nobody was here to hear it, the catch-up that is now due finds it.
        latest = loading.cached(table.id)
        revision = max(room.revision, latest.revision if latest else 0)
        if revision > table.revision:
            room.revision = table.revision
            self._read_later(table.id, revision)

    def remove(self, table_id: str, member: Member) -> None:
        self.by_table[table_id].members.remove(member)
        self._recount(table_id)
        if not self.by_table[table_id].members:
            del self.by_table[table_id]
            loading.forget(table_id)

    def spectators(self, table_id: str) -> int:
        room = self.by_table.get(table_id)
        return room.watching_here + room.watching_elsewhere if room else 0

    async def deliver(self, news: list[News]) -> None:
        for each in news:
            room = self.by_table.get(each.id)
            if room is None or each.kind == "event":
                continue
            if each.kind == "chat":
                self.needs_catch_up.set()
            elif each.kind == "removed":
                await self._close(room)
            elif each.table:
                await self._send_to_all(room, each.table)
            else:
                self.bring_up_to(each.id, each.revision)

    def bring_up_to(self, table_id: str, revision: int) -> None:
        room = self.by_table.get(table_id)
        if room and room.revision < revision:
            self._read_later(table_id, revision)

    def look_for(self, table_id: str) -> None:
        """For a table that may have been removed."""
        loading.forget(table_id)
        self._read_later(table_id, 0)

    async def read_forever(self) -> None:
        """Reads and sends the tables that were changed by another process."""
        while True:
            await self._has_reading.wait()
            wanted = {
                key: self._to_read.pop(key) for key in list(islice(self._to_read, READ_AT_ONCE))
            }
            if not self._to_read:
                self._has_reading.clear()
            with suppress(DatabaseError):  # the catch-up loop asks again
                tables = await self._database.run(_read, wanted)
                for table_id, revision in wanted.items():
                    if not (room := self.by_table.get(table_id)):
                        continue
                    if table_id not in tables:  # it is tried again when it next changes
                        room.revision = max(room.revision, revision)
                    elif table := tables[table_id]:
                        await self._send_to_all(room, table)
                    else:
                        await self._close(room)

    def _read_later(self, table_id: str, revision: int) -> None:
        self._to_read[table_id] = max(revision, self._to_read.get(table_id, 0))
        self._has_reading.set()

    async def _send_to_all(self, room: Room, table: Table) -> None:
        if table.revision < room.revision:
            return
        room.revision = table.revision
        user_ids = table.user_ids
        players = [
            member
            for member in room.members
            if member.seat is not None or (member.client.identity.user_id or 0) in user_ids
        ]
        views: Views = {}
        for member in players:
            await self._send(member, table, views)
        if len(players) < len(room.members):
            room.for_spectators = table
            if room.sending is None or room.sending.done():
                room.sending = asyncio.create_task(self._send_to_spectators(room))

    async def _send_to_spectators(self, room: Room) -> None:
        """They are served a few at a time, and skip states, so that no player waits for them."""
        while table := room.for_spectators:
            room.for_spectators = None
            views: Views = {}
            spectators = [member for member in room.members if member.seat is None]
            for number, member in enumerate(spectators):
                if number and number % SPECTATORS_AT_ONCE == 0:
                    await asyncio.sleep(PAUSE_BETWEEN_SPECTATORS)
                await self._send(member, table, views)

    async def _send(self, member: Member, table: Table, views: Views) -> None:
        if member.revision >= table.revision:
            return
        user_id = member.client.identity.user_id
        seat = table.seat_of(user_id)
        if seat is None and member.seat is not None:
            # A guest signed in, and the seat went with them: their new cookie will find it.
            await member.client.close(protocol.CLOSED_SIGNED_OUT)
            return
        if seat != member.seat:
            member.seat = seat
            self._recount(table.id)
        audience = (seat, table.shoulder_of(user_id))
        if audience not in views:
            views[audience] = encode(state_for(table, *audience))
        member.revision = table.revision
        await member.client.write(views[audience])

    async def _close(self, room: Room) -> None:
        for member in list(room.members):
            await member.client.close(protocol.CLOSED_NO_TABLE)

    def _recount(self, table_id: str) -> None:
        self.unreported.add(table_id)
        self.needs_catch_up.set()


def _read(revisions: dict[str, int]) -> dict[str, Table | None]:
    """None for a table that has been removed. A damaged one is left out."""
    tables: dict[str, Table | None] = {}
    for table_id, revision in revisions.items():
        try:
            tables[table_id] = loading.load_since(table_id, revision)
        except loading.NoTable:
            tables[table_id] = None
        except DatabaseError:
            raise
        except Exception as error:  # only its kind, as its text could name cards
            log.error("Table %s cannot be read: %s", table_id, type(error).__name__)
    return tables
