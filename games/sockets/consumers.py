"""The table's socket and the lobby's."""

from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from games import protocol
from games.background.database import in_database
from games.refusals import Refusal
from games.services.playing import chat, computer, onlookers, play, rematch
from games.services.tables import loading
from games.services.tables.states import state_for
from games.services.tables.table import Table

from . import loops
from .base import Socket
from .rooms import Member


class TableSocket(Socket):
    member: Member | None = None
    _last_hint: protocol.Hint | None = None  # asking again gets the same advice, for free

    async def enter(self) -> None:
        self.table_id: str = self.scope["url_route"]["kwargs"]["table_id"]
        user_id = self.identity.user_id
        table = await in_database(loading.load_to_watch, self.table_id, user_id)
        rooms, seat = loops.start().rooms, table.seat_of(user_id)
        if seat is None and rooms.spectators(self.table_id) >= settings.SPECTATORS_PER_TABLE:
            raise Refusal(
                "too_many_spectators", _("This table has no room for more spectators."), 429
            )
        await self.accept()
        self.member = Member(self, seat)
        if table.options.bot and seat is not None and not table.match.is_over:
            loops.start().timekeeper.searcher.warm()  # for its moves, or for hints
        await rooms.add(self.table_id, self.member)
        # Read again now that news reaches this socket, so that no change falls in between.
        await rooms.refresh(self.table_id)

    async def left(self) -> None:
        if self.member:
            await loops.start().rooms.remove(self.table_id, self.member)

    async def handle(self, message: protocol.ClientMessage) -> bool:
        # The seat comes from who is signed in, never from the message.
        who = (self.table_id, self.identity.user_id)
        commits = loops.start().commits
        match message:
            case protocol.Play(version, move):
                _wake_computer(await commits.run(play.make_move, *who, version, move))
            case protocol.Resign():
                await in_database(play.resign, *who)
            case protocol.Abandon():
                await in_database(play.abandon, *who)
            case protocol.Chat(text, channel):
                await in_database(chat.say, *who, text, channel)
            case protocol.Ready(entropy, commitment, wants_receipt):
                known = self._revision_sent
                table = await commits.run(play.say_ready, *who, entropy or "", commitment)
                _wake_computer(table)
                if wants_receipt and (receipt := play.receipt(table, self.identity.user_id)):
                    await self.tell(receipt)
                return table.revision > known
            case protocol.Rematch(want):
                await in_database(rematch.want_rematch, *who, want)
                return False  # offering and withdrawing could go on for ever
            case protocol.Onlooker(want):
                act = onlookers.invite_onlooker if want else onlookers.withdraw_onlooker
                await in_database(act, *who)
                return False
            case protocol.Report(number):
                await in_database(chat.report, *who, number)
                await self.tell(message)
                return False
            case protocol.AskHint():
                await self._hint(await in_database(computer.table_for_hint, *who))
                return False
        return True

    async def _hint(self, table: Table) -> None:
        if self._last_hint is None or self._last_hint.version != table.version:
            found = await loops.start().timekeeper.search(table)
            self._last_hint = protocol.Hint(table.version, str(found or computer.quick_move(table)))
        await self.tell(self._last_hint)

    @property
    def _revision_sent(self) -> int:
        return self.member.revision if self.member else -1

    async def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        await super().refuse(refusal, request_id)
        if refusal.code == "stale" and self.member:
            with suppress(Refusal, DatabaseError):  # the catch-up loop sees to either
                table = await in_database(loading.load_table, self.table_id)
                if table.revision >= self.member.revision:  # or a newer one has just gone out
                    self.member.revision = table.revision
                    await self.tell(state_for(table, table.seat_of(self.identity.user_id)))


def _wake_computer(table: Table) -> None:
    if table.computer_to_move:
        loops.start().timekeeper.wake()


class LobbySocket(Socket):
    async def enter(self) -> None:
        await self.accept()
        running = loops.start()
        running.catch_up.lobby[self] = None
        running.rooms.stirred.set()

    async def left(self) -> None:
        loops.start().catch_up.lobby.pop(self, None)
