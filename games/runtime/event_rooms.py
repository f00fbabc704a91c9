"""The sockets that this process holds in each event, and sending them its state and its chat.

News makes it look at once. It also looks once a second, so Redis may lose that news.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from django.db import Error as DatabaseError

from games import models, protocol
from games.services.events import event as events
from games.services.events.states import States, shown_line
from games.services.playing import chat
from games.services.queries import among
from games.services.tables.news import News
from games.services.tables.states import encode

from .chat_delivery import pass_on_chat
from .clients import Client
from .database import Database

log = logging.getLogger(__name__)

# In seconds.
EVERY = 1.0
SOONEST = 0.05
WORK_AT_ONCE = 0.002  # of sending, before a rest
URGENT_SHARE = 0.4  # of the time, while players are being told of their new tables
USUAL_SHARE = 0.05  # a large tournament's state is 100 KB, and changes with every result


@dataclass(eq=False, slots=True)
class EventMember:
    client: Client
    is_brief: bool = False  # it wants the state without the long lists
    is_player: bool = False  # or the organiser
    # What it was last sent:
    version: int = -1
    tables: list[str] = field(default_factory=list)
    brief: protocol.EventState | None = None
    chat_heard: dict[protocol.Channel, int] = field(default_factory=dict)


@dataclass(slots=True)
class EventRoom:
    states: States  # of the event as last read
    members: list[EventMember] = field(default_factory=list)
    sending: asyncio.Task[None] | None = None


class EventRooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_event: dict[str, EventRoom] = {}
        self._has_news = asyncio.Event()

    async def latest(self, event_id: str) -> events.Event:
        """A crowd that arrives shares one reading."""
        if room := self._by_event.get(event_id):
            now = await self._database.run(_versions_and_lines, [event_id])
            if event_id in now and now[event_id][0] == room.states.event.version:
                return room.states.event
        return await self._database.run(events.load_event, event_id)

    async def add(self, event: events.Event, member: EventMember) -> None:
        room = self._by_event.get(event.id) or EventRoom(States(event))
        self._by_event[event.id] = room
        room.members.append(member)
        self._show(room, event)
        await self._send(member, room.states)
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
        event = room.states.event
        try:
            if now is None or now[0] != event.version:
                event = await self._database.run(events.load_event, event.id)
        except DatabaseError:
            raise
        except Exception as error:  # one damaged event must not hold up the others
            if not isinstance(error, events.NoEvent):
                log.exception("Event %s cannot be read.", event.id)
            for member in list(room.members):
                await member.client.close(protocol.CLOSED_NO_TABLE)
            return
        self._show(room, event)
        if now and now[1]:
            venue, is_over = chat.Venue("event", event.id), event.status == "finished"
            shown = partial(shown_line, event)
            admitted = [each for each in room.members if _is_ready_for_chat(each, event)]
            await pass_on_chat(self._database, venue, admitted, now[1], is_over, shown)

    def _show(self, room: EventRoom, event: events.Event) -> None:
        if event.version > room.states.event.version:
            room.states = States(event)
            if room.sending is None or room.sending.done():
                room.sending = asyncio.create_task(self._send_to_all(room))

    async def _send_to_all(self, room: EventRoom) -> None:
        """Each is sent the latest state, a few at a time, so that no move waits for a crowd."""
        clock = asyncio.get_running_loop().time
        while behind := [each for each in room.members if each.version < room.states.event.version]:
            states, began = room.states, clock()
            called = {each for each in behind if _has_new_table(each, states)}
            for member in sorted(behind, key=lambda each: (each not in called, each.version)):
                await self._send(member, room.states)
                if (spent := clock() - began) > WORK_AT_ONCE:
                    share = URGENT_SHARE if member in called else USUAL_SHARE
                    await asyncio.sleep(min(spent, 2 * WORK_AT_ONCE) * (1 / share - 1))
                    began = clock()
                if len(room.states.event.rounds) > len(states.event.rounds):
                    break

    async def _send(self, member: EventMember, states: States) -> None:
        event, user_id = states.event, member.client.identity.user_id
        if member.version >= event.version:
            return
        member.version, member.tables = event.version, states.tables_of(user_id)
        member.is_player = event.is_member(user_id)
        if not event.may_watch(user_id):
            await member.client.close(protocol.CLOSED_SIGNED_OUT)  # and it finds out why
        elif not member.is_brief:
            await member.client.write(states.encoded(user_id))
        elif (brief := states.brief(user_id)) != member.brief:
            member.brief = brief
            await member.client.write(encode(brief))


def _has_new_table(member: EventMember, states: States) -> bool:
    return not set(states.tables_of(member.client.identity.user_id)) <= set(member.tables)


def _is_ready_for_chat(member: EventMember, event: events.Event) -> bool:
    """Joining, leaving and the end change what they may hear, so they are told of those first."""
    if event.status == "finished" and member.version < event.version:
        return False
    user_id = member.client.identity.user_id
    return event.may_watch(user_id) and member.is_player == event.is_member(user_id)


def _versions_and_lines(event_ids: list[str]) -> dict[str, tuple[int, int]]:
    rows = models.Event.objects.filter(pk__in=among(event_ids)).values_list(
        "pk", "version", "chat_lines"
    )
    return {event_id: (version, lines) for event_id, version, lines in rows}
