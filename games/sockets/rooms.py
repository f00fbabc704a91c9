"""The sockets that this process holds at each table, and getting each its own view."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field

from games import protocol
from games.background.database import in_database
from games.services.playing.presence import Census
from games.services.tables import loading
from games.services.tables.broadcast import News, group
from games.services.tables.states import encode, state_for
from games.services.tables.table import Table, place_of

from .base import Socket
from .relay import Relay

AT_A_TIME = 5  # spectators
BREATHER = 0.004  # seconds


@dataclass(eq=False, slots=True)
class Member:
    socket: Socket
    seat: int | None
    revision: int = -1  # of the last state sent
    needs_reading: bool = False  # its next view can only come from the database
    company: protocol.Presence | None = None  # as last sent
    heard: dict[protocol.Channel, int] = field(default_factory=dict)  # each one's latest line

    def place_in(self, by_seat: list[int | None]) -> int | None:
        return place_of(self.socket.identity.user_id, by_seat)

    @property
    def is_in_the_crowd(self) -> bool:
        return self.seat is None and not self.needs_reading

    async def show(self, revision: int, text: str) -> None:
        if revision > self.revision:
            self.revision, self.needs_reading = revision, False
            await self.socket.write(text)


@dataclass(slots=True)
class Room:
    members: list[Member] = field(default_factory=list)
    unspread: News | None = None  # the latest, which the spectators have yet to get
    spreading: asyncio.Task[None] | None = None
    watching_elsewhere: int = 0  # through other servers, at the last count

    def census(self) -> Census:
        return Counter(member.seat for member in self.members)

    @property
    def watching_here(self) -> int:
        return sum(member.seat is None for member in self.members)


class Rooms:
    def __init__(self) -> None:
        self.relay = Relay(self.deliver)
        self.by_table: dict[str, Room] = {}
        self.unreported: set[str] = set()  # tables whose census the database has yet to hear
        self.stirred = asyncio.Event()  # asks for the next catch-up to come early

    async def add(self, table_id: str, member: Member) -> None:
        self.by_table.setdefault(table_id, Room()).members.append(member)
        self._recount(table_id)
        await self.relay.join(group(table_id))

    async def remove(self, table_id: str, member: Member) -> None:
        self.by_table[table_id].members.remove(member)
        self._recount(table_id)
        if not self.by_table[table_id].members:
            del self.by_table[table_id]
            loading.forget(table_id)
            await self.relay.leave(group(table_id))

    def members(self, table_id: str) -> list[Member]:
        room = self.by_table.get(table_id)
        return list(room.members) if room else []

    def spectators(self, table_id: str) -> int:
        room = self.by_table.get(table_id)
        return room.watching_here + room.watching_elsewhere if room else 0

    def is_behind(self, table_id: str, revision: int) -> bool:
        """Whether a socket lacks this revision, and it is not on its way either."""
        room = self.by_table.get(table_id)
        if room is None:
            return False
        is_spreading = room.spreading is not None and not room.spreading.done()
        return any(
            member.revision < revision and not (is_spreading and member.is_in_the_crowd)
            for member in room.members
        )

    async def deliver(self, news: News) -> None:
        room = self.by_table.get(news["table"])
        if room is None:
            return
        if news["type"] == "chat":
            self.stirred.set()
        elif news["type"] == "removed":
            for member in list(room.members):
                await member.socket.close(protocol.CLOSED_NO_TABLE)
        else:
            players = [member for member in room.members if member.seat is not None]
            for member in players:
                await self._hand(member, news)
            if len(players) < len(room.members):
                room.unspread = news
                if room.spreading is None or room.spreading.done():
                    room.spreading = asyncio.create_task(self._spread(room))

    async def _hand(self, member: Member, news: News) -> None:
        has_moved = member.place_in(news["users"]) != member.seat
        if has_moved or member.place_in(news["onlookers"]) is not None:
            member.needs_reading = True  # an onlooker's right is checked before each view
            self.stirred.set()
        elif member.seat is None:
            await member.show(news["revision"], news["public_view"])
        else:
            await member.show(news["revision"], news["views"][member.seat])

    async def _spread(self, room: Room) -> None:
        """A crowd is served a few at a time, and skips states, so that no player waits for it."""
        while news := room.unspread:
            room.unspread = None
            crowd = [member for member in room.members if member.seat is None]
            for first in range(0, len(crowd), AT_A_TIME):
                if first:
                    await asyncio.sleep(BREATHER)
                for member in crowd[first : first + AT_A_TIME]:
                    await self._hand(member, news)

    async def refresh(self, table_id: str) -> None:
        """Bring this table's sockets level with the database."""
        try:
            table = await in_database(loading.load_table, table_id)
        except loading.NoTable:
            for member in self.members(table_id):
                await member.socket.close(protocol.CLOSED_NO_TABLE)
        else:
            await self._show(table)

    async def _show(self, table: Table) -> None:
        texts: dict[tuple[int | None, int | None], str] = {}
        for member in self.members(table.id):
            if member.revision >= table.revision:
                continue
            seat = member.place_in(table.user_ids)
            if seat is None and member.seat is not None:
                # A guest signed in, and the seat went with them: their new cookie will find it.
                await member.socket.close(protocol.CLOSED_SIGNED_OUT)
                continue
            if seat != member.seat:
                member.seat = seat
                self._recount(table.id)
            audience = (seat, member.place_in(table.onlooker_ids))
            if audience not in texts:
                texts[audience] = encode(state_for(table, *audience))
            await member.show(table.revision, texts[audience])

    def _recount(self, table_id: str) -> None:
        self.unreported.add(table_id)
        self.stirred.set()
