"""The table's socket and the lobby's."""

from games import protocol
from games.refusals import Refusal
from games.services import chat, play, rematch, tables
from games.services.states import encode, state_for

from . import background
from .base import Socket
from .database import in_database
from .rooms import Member


class TableSocket(Socket):
    member: Member | None = None

    async def enter(self) -> None:
        self.table_id: str = self.scope["url_route"]["kwargs"]["table_id"]
        user_id = self.identity.user_id
        try:
            table = await in_database(tables.load_to_watch, self.table_id, user_id)
        except Refusal:
            if self.identity.is_browser:
                await self.accept()  # a page cannot read why a handshake failed, only a close code
            await self.close(protocol.CLOSED_NO_TABLE)
            return
        await self.accept()
        rooms = background.start().rooms
        self.member = Member(self, table.seat_of(user_id))
        await rooms.add(self.table_id, self.member)
        # Read again now that news reaches this socket, so that no change falls in between.
        await rooms.refresh(self.table_id)

    async def left(self) -> None:
        if self.member:
            await background.start().rooms.remove(self.table_id, self.member)

    async def handle(self, message: protocol.ClientMessage) -> None:
        # The seat comes from who is signed in, never from the message.
        who = (self.table_id, self.identity.user_id)
        match message:
            case protocol.Play(version, move):
                await in_database(play.make_move, *who, version, move)
            case protocol.Ready(entropy, commitment):
                await in_database(play.say_ready, *who, entropy or "", commitment)
            case protocol.Resign():
                await in_database(play.resign, *who)
            case protocol.Chat(text, channel):
                await in_database(chat.say, *who, text, channel)
            case protocol.Rematch(want):
                await in_database(rematch.want_rematch, *who, want)

    async def refuse(self, refusal: Refusal) -> None:
        await super().refuse(refusal)
        if refusal.code == "stale":
            await self._send_afresh()

    async def _send_afresh(self) -> None:
        assert self.member
        table = await in_database(tables.load_table, self.table_id)
        if table.revision >= self.member.revision:  # or a newer one has just gone out
            self.member.revision = table.revision
            await self.write(encode(state_for(table, table.seat_of(self.identity.user_id))))


class LobbySocket(Socket):
    async def enter(self) -> None:
        await self.accept()
        running = background.start()
        running.catch_up.lobby[self] = None
        running.rooms.stirred.set()

    async def left(self) -> None:
        background.start().catch_up.lobby.pop(self, None)
