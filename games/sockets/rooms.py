"""The sockets that this process holds at each table, and getting each its own view."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from games import protocol
from games.services import tables
from games.services.broadcast import News, group
from games.services.presence import Census
from games.services.states import encode, state_for
from games.services.table import Table, place_of

from .base import Socket
from .database import in_database
from .relay import Relay


@dataclass(eq=False, slots=True)
class Member:
    socket: Socket
    seat: int | None
    revision: int = -1  # of the last state sent
    company: protocol.Presence | None = None  # as last sent
    heard: dict[protocol.Channel, int] = field(default_factory=dict)  # each one's latest line

    def place_in(self, by_seat: list[int | None]) -> int | None:
        return place_of(self.socket.identity.user_id, by_seat)

    async def show(self, revision: int, text: str) -> None:
        if revision > self.revision:
            self.revision = revision
            await self.socket.write(text)


@dataclass(slots=True)
class Room:
    members: list[Member] = field(default_factory=list)
    groups: set[str] = field(default_factory=set)
    watching_elsewhere: int = 0  # through other servers, at the last count

    def census(self) -> Census:
        return Counter(member.seat for member in self.members)


class Rooms:
    def __init__(self) -> None:
        self.relay = Relay(self.deliver)
        self.by_table: dict[str, Room] = {}
        self.unreported: set[str] = set()  # tables whose census the database has yet to hear
        self.stirred = asyncio.Event()  # asks for the next catch-up to come early

    async def add(self, table_id: str, member: Member) -> None:
        self.by_table.setdefault(table_id, Room()).members.append(member)
        await self._regroup(table_id)

    async def remove(self, table_id: str, member: Member) -> None:
        self.by_table[table_id].members.remove(member)
        await self._regroup(table_id)

    def members(self, table_id: str) -> list[Member]:
        room = self.by_table.get(table_id)
        return list(room.members) if room else []

    def spectators(self, table_id: str) -> int:
        room = self.by_table.get(table_id)
        return room.census()[None] + room.watching_elsewhere if room else 0

    async def deliver(self, news: News) -> None:
        for member in self.members(news["table"]):
            if member.seat != news["seat"]:
                continue
            if news["type"] == "removed":
                await member.socket.close(protocol.CLOSED_NO_TABLE)
            elif news["type"] == "chat":
                self.stirred.set()
            elif member.place_in(news["users"]) != member.seat:
                self.stirred.set()  # the seat has changed hands, so this view is not theirs
            elif member.seat is None and member.place_in(news["onlookers"]) is not None:
                self.stirred.set()  # their view is made only from a fresh read of the database
            else:
                await member.show(news["revision"], news["text"])

    async def refresh(self, table_id: str) -> None:
        """Bring this table's sockets level with the database."""
        try:
            table = await in_database(tables.load_table, table_id)
        except tables.NoTable:
            for member in self.members(table_id):
                await member.socket.close(protocol.CLOSED_NO_TABLE)
        else:
            await self._show(table)

    async def _show(self, table: Table) -> None:
        texts: dict[tuple[int | None, int | None], str] = {}
        moved = False
        for member in self.members(table.id):
            if member.revision >= table.revision:
                continue
            seat = member.place_in(table.user_ids)
            if seat is None and member.seat is not None:
                # A guest signed in, and the seat went with them: their new cookie will find it.
                await member.socket.close(protocol.CLOSED_SIGNED_OUT)
                continue
            moved, member.seat = moved or seat != member.seat, seat
            audience = (seat, member.place_in(table.onlooker_ids))
            if audience not in texts:
                texts[audience] = encode(state_for(table, *audience))
            await member.show(table.revision, texts[audience])
        if moved:
            await self._regroup(table.id)

    async def _regroup(self, table_id: str) -> None:
        room = self.by_table.get(table_id)
        if room is None:
            return
        self.unreported.add(table_id)
        self.stirred.set()
        before, room.groups = room.groups, {group(table_id, seat) for seat in room.census()}
        if not room.members:
            del self.by_table[table_id]
            tables.forget(table_id)
        joined, left = room.groups - before, before - room.groups
        for name in left:
            await self.relay.leave(name)
        for name in joined:
            await self.relay.join(name)
