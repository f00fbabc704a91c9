"""The sockets that this process holds in each event, and sending them its state and its chat.

News makes it look at once. It also looks once a second, so Redis may lose that news.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from django.db import Error as DatabaseError

from games import models, protocol
from games.services.events import event as events
from games.services.playing import chat
from games.services.queries import among
from games.services.tables.news import News
from games.services.tables.states import encode

from .chat_delivery import pass_on_chat
from .clients import Client
from .database import Database

# In seconds.
EVERY = 1.0
SOONEST = 0.05
PAUSE_BETWEEN_SPECTATORS = 0.004
SPECTATORS_AT_ONCE = 20


@dataclass(eq=False, slots=True)
class EventMember:
    client: Client
    is_player: bool = False  # or the organiser
    # What it was last sent:
    version: int = -1
    chat_heard: dict[protocol.Channel, int] = field(default_factory=dict)


@dataclass(slots=True)
class EventRoom:
    event: events.Event  # as last read
    members: list[EventMember] = field(default_factory=list)


class EventRooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_event: dict[str, EventRoom] = {}
        self._has_news = asyncio.Event()

    async def add(self, event: events.Event, member: EventMember) -> None:
        self._by_event.setdefault(event.id, EventRoom(event)).members.append(member)
        await self._send(member, event, {})
        self._has_news.set()

    def remove(self, event_id: str, member: EventMember) -> None:
        self._by_event[event_id].members.remove(member)
        if not self._by_event[event_id].members:
            del self._by_event[event_id]

    def spectators(self, event_id: str) -> int:
        room = self._by_event.get(event_id)
        return sum(not member.is_player for member in room.members) if room else 0

    def deliver(self, news: list[News]) -> None:
        if any(each.kind == "event" and each.id in self._by_event for each in news):
            self._has_news.set()

    async def run_forever(self) -> None:
        while True:
            self._has_news.clear()
            if rooms := dict(self._by_event):
                with suppress(DatabaseError):  # the catch-up loop reports an outage
                    now = await self._database.run(_versions_and_lines, list(rooms))
                    for event_id, room in rooms.items():
                        await self._update(room, now.get(event_id))
            await asyncio.sleep(SOONEST)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), EVERY - SOONEST)

    async def _update(self, room: EventRoom, now: tuple[int, int] | None) -> None:
        try:
            if now is None or now[0] != room.event.version:
                room.event = await self._database.run(events.load_event, room.event.id)
        except events.NoEvent:
            for member in list(room.members):
                await member.client.close(protocol.CLOSED_NO_TABLE)
            return
        event, states = room.event, dict[int | None, str]()
        behind = [member for member in room.members if member.version < event.version]
        for number, member in enumerate(sorted(behind, key=lambda each: not each.is_player), 1):
            await self._send(member, event, states)
            if number % SPECTATORS_AT_ONCE == 0:
                await asyncio.sleep(PAUSE_BETWEEN_SPECTATORS)
        if now and now[1]:
            venue, is_over = chat.Venue("event", event.id), event.status == "finished"
            shown = partial(events.shown_line, event)
            await pass_on_chat(self._database, venue, room.members, now[1], is_over, shown)

    async def _send(
        self, member: EventMember, event: events.Event, states: dict[int | None, str]
    ) -> None:
        user_id = member.client.identity.user_id
        if not event.may_watch(user_id):
            await member.client.close(protocol.CLOSED_SIGNED_OUT)  # and it finds out why
            return
        member.is_player = event.is_member(user_id)
        viewer = user_id if member.is_player else None
        if viewer not in states:
            states[viewer] = encode(events.state_for(event, viewer))
        member.version = event.version
        await member.client.write(states[viewer])


def _versions_and_lines(event_ids: list[str]) -> dict[str, tuple[int, int]]:
    rows = models.Event.objects.filter(pk__in=among(event_ids)).values_list(
        "pk", "version", "chat_lines"
    )
    return {event_id: (version, lines) for event_id, version, lines in rows}
