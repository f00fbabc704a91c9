"""The sockets of a table, of an event, and of a page which keeps itself current."""

from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games import protocol
from games.pages.history.review_words import reason_in_words
from games.pages.tournament.sections import LiveTournament
from games.refusals import Refusal
from games.review import Reason
from games.runtime.event_rooms import EventMember
from games.runtime.live_pages import Page, Section
from games.runtime.rooms import Member
from games.runtime.runtime import Runtime
from games.services.club import blocks
from games.services.events import event as events
from games.services.events.states import talker
from games.services.history import reviews
from games.services.playing import attendance, chat, computer, onlookers, play, rematch, unread
from games.services.tables import loading
from games.services.tables.states import state_for
from games.services.tables.table import Table

from .base import Socket
from .handshake import may_be_signed_in


class TableSocket(Socket):
    member: Member | None = None
    # Asking again gets the same advice, for free.
    _last_hint: tuple[protocol.Hint, Reason | None] | None = None

    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["table_id"])

    def may_be_a_player(self) -> bool:
        return may_be_signed_in(self.scope)

    async def is_a_player(self) -> bool:
        who = (self.table_id, self.identity.user_id)
        return await self.runtime.database.run(loading.is_seated, *who)

    async def enter(self) -> None:
        runtime, user_id = self.runtime, self.identity.user_id
        table = await runtime.database.run(loading.load_to_watch, self.table_id, user_id)
        seat = table.seat_of(user_id)
        if seat is None and not (table.event and user_id in table.event.members):
            _require_room_for_a_spectator(runtime.rooms.spectators(table.id))
        await self.accept()
        if table.options.bot and seat is not None and not table.match.is_over:
            runtime.computer.get_ready()  # for its moves, or for hints
        self.member = Member(self, seat)
        await runtime.rooms.add(table, self.member)

    def left(self) -> None:
        if self.member:
            self.runtime.rooms.remove(self.table_id, self.member)

    async def handle(self, message: protocol.ClientMessage) -> bool:
        # The seat comes from who is signed in, never from the message.
        who = (self.table_id, self.identity.user_id)
        database, moves = self.runtime.database, self.runtime.moves
        match message:
            case protocol.Play(version, move):
                self._wake_timekeeper(
                    await moves.run_for_table(play.make_move, *who, version, move)
                )
            case protocol.Resign():
                await database.run(play.resign, *who)
            case protocol.Abandon():
                await database.run(play.abandon, *who)
            case protocol.Claim():
                await database.run(attendance.claim, *who)
            case protocol.Chat(text, channel):
                await database.run(chat.say, *who, text, channel)
            case protocol.Ready(entropy, commitment, wants_receipt):
                known = self.member.revision if self.member else -1
                table = await moves.run_for_table(play.say_ready, *who, entropy or "", commitment)
                self._wake_timekeeper(table)
                if table.awaits_arrivals:
                    self.runtime.rooms.needs_catch_up.set()  # which deals, if both are there
                if wants_receipt and (receipt := play.receipt(table, self.identity.user_id)):
                    await self.tell(receipt)
                return table.revision > known
            case protocol.Rematch(want):
                await database.run(rematch.want_rematch, *who, want)
                return False  # offering and withdrawing could go on for ever
            case protocol.Onlooker(want):
                act = onlookers.invite_onlooker if want else onlookers.withdraw_onlooker
                await database.run(act, *who)
                return False
            case protocol.Report(number):
                await database.run(chat.report, *who, number)
                await self.tell(message)
                return False
            case protocol.Block(number):
                if number is None:
                    await database.run(blocks.block_opponent, *who)
                else:
                    reader = await database.run(chat.at_table, *who)
                    await database.run(blocks.block_author, reader, number)
                await self.tell(message)
                return False
            case protocol.Read(number):
                reader = await database.run(chat.at_table, *who)
                return await database.run(unread.mark_read, reader, number)
            case protocol.AskHint(wants_reason):
                await self._hint(await database.run(computer.table_for_hint, *who), wants_reason)
                return False
            case protocol.Hurry(version):
                was_pausing = await database.run(computer.hurry, *who, version)
                self.runtime.timekeeper.wake()
                return was_pausing
            case protocol.AskReview():
                await database.run(reviews.ask_in_practice, *who, self.identity.address)
                self.runtime.reviewer.get_ready()
                return False
        return True

    async def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        await super().refuse(refusal, request_id)
        if refusal.code == "stale" and self.member:
            with suppress(Refusal, DatabaseError):  # the catch-up loop sees to either
                table = await self.runtime.database.run(loading.load_table, self.table_id)
                if table.revision >= self.member.revision:  # or a newer one has just gone out
                    self.member.revision = table.revision
                    await self.tell(state_for(table, table.seat_of(self.identity.user_id)))

    async def _hint(self, table: Table, wants_reason: bool) -> None:
        last = self._last_hint
        if last is None or last[0].version != table.version or last[0].stand_in:
            last = self._last_hint = await self.runtime.computer.hint(table)
        hint, reason = last
        words = reason_in_words(reason) if reason and wants_reason else ""
        await self.tell(replace(hint, reason=words))

    def _wake_timekeeper(self, table: Table) -> None:
        if table.computer_to_move or (table.event and table.match.is_over):
            self.runtime.timekeeper.wake()


class EventSocket(Socket):
    member: EventMember | None = None

    @property
    def event_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["event_id"])

    def may_be_a_player(self) -> bool:
        return may_be_signed_in(self.scope)

    async def is_a_player(self) -> bool:
        return True  # telling takes as long as letting it in

    async def enter(self) -> None:
        rooms, user_id = self.runtime.event_rooms, self.identity.user_id
        event = events.require_may_watch(await rooms.latest(self.event_id), user_id)
        if not event.is_member(user_id):
            _require_room_for_a_spectator(rooms.spectators(event.id))
        await self.accept()
        self.member = EventMember(self, is_brief=self.scope["query_string"] == b"brief")
        await rooms.add(event, self.member)

    def left(self) -> None:
        if self.member:
            self.runtime.event_rooms.remove(self.event_id, self.member)

    async def handle(self, message: protocol.ClientMessage) -> bool:
        if not isinstance(message, protocol.Chat | protocol.Report | protocol.Block):
            return await super().handle(message)
        database = self.runtime.database
        who = await database.run(talker, self.event_id, self.identity.user_id)
        if isinstance(message, protocol.Chat):
            await database.run(chat.say_as, who, message.text, message.channel)
            return True
        act = blocks.block_author if isinstance(message, protocol.Block) else chat.report_as
        await database.run(act, who, message.number or 0)
        await self.tell(message)
        return False


class PageSocket(Socket):
    def __init__(
        self, runtime: Runtime, sections: Sequence[Section], kind: type[Page] = Page
    ) -> None:
        super().__init__(runtime)
        self._page = kind(self, sections)

    async def enter(self) -> None:
        await self.accept()
        self.runtime.live_pages.add(self._page)

    def left(self) -> None:
        self.runtime.live_pages.remove(self._page)


class TournamentPageSocket(Socket):
    _page: Page | None = None

    def __init__(self, runtime: Runtime, names: Sequence[str]) -> None:
        super().__init__(runtime)
        self._names = names  # of its sections

    async def enter(self) -> None:
        event = await self.runtime.event_rooms.latest(self.scope["url_route"]["kwargs"]["event_id"])
        if events.require_may_watch(event, self.identity.user_id).tournament is None:
            raise events.NoEvent
        await self.accept()
        sections = self.runtime.live_pages.subject(LiveTournament, event.id).sections
        self._page = Page(self, [sections[name] for name in self._names])
        self.runtime.live_pages.add(self._page)

    def left(self) -> None:
        if self._page:
            self.runtime.live_pages.remove(self._page)


def _require_room_for_a_spectator(watching: int) -> None:
    if watching >= settings.SPECTATORS_PER_TABLE:
        raise Refusal("too_many_spectators", _("This table has no room for more spectators."), 429)
