"""What all sockets share: the way in, decoding, errors and the limit on useless messages."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from games import decoding, protocol
from games.refusals import Overloaded, Refusal, TryAgain
from games.runtime.clients import Identity
from games.runtime.gate import HungUp
from games.runtime.runtime import Runtime
from games.services.tables.states import encode

from .handshake import Unwelcome, identify, require_member

log = logging.getLogger(__name__)

PLAYERS, WATCHERS = range(2)  # the order at the gate
MOST_SHARE = 0.1  # of the time, for a socket that floods
SHORTEST_PAUSE = 0.005

_decoder = msgspec.json.Decoder(protocol.ClientMessage)
_id_decoder = msgspec.json.Decoder(protocol.Request)


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    identity: Identity
    is_closed = False

    def __init__(self, runtime: Runtime) -> None:
        super().__init__()
        self.runtime = runtime
        self._throttle = Throttle()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """Unlike the stock loop, this opens no channel, and waits on no database thread."""
        self.scope, self.base_send, self._next_event = scope, send, receive
        try:
            with suppress(StopConsumer, HungUp):
                while True:
                    event = await receive()
                    await getattr(self, get_handler_name(event))(event)
        finally:
            self.runtime.clients.release(self)
            self.left()

    def may_be_a_player(self) -> bool:
        """By the address and the headers alone."""
        return False

    async def is_a_player(self) -> bool:
        """Once it is known whose socket this is."""
        return False

    async def enter(self) -> None:
        """Accept the socket, or raise a refusal."""
        raise Unwelcome

    def left(self) -> None:
        """Runs however the socket ended, even if it never entered."""

    async def handle(self, message: protocol.ClientMessage) -> bool:
        """Act on a message, and say whether that changed anything."""
        raise Refusal("bad_message", _("This socket takes no such message."))

    async def connect(self) -> None:
        try:
            await self._shake_hands()
        except (Unwelcome, DatabaseError):
            await self.close()
        except Overloaded as refusal:
            await self.accept()
            await self.refuse(refusal)
            await self.close(protocol.CLOSED_OVERLOADED)
        except Refusal as refusal:
            await self._turn_away(refusal)

    async def _shake_hands(self) -> None:
        """When a crowd returns at once, whoever only watches waits until the players are in."""
        gate, may_play = self.runtime.handshakes, self.may_be_a_player()
        async with gate.turn(self._next_event, PLAYERS if may_play else WATCHERS):
            self.identity = await self.runtime.database.run(identify, self.scope)
            translation.activate(self.identity.language)  # for this socket's task alone
            require_member(self.identity)
            self.runtime.clients.admit(self)
            if not may_play or await self.is_a_player():
                await self.enter()
                return
        async with gate.turn(self._next_event, WATCHERS):
            require_member(self.identity)  # that may have changed during the wait
            await self.enter()

    async def _turn_away(self, refusal: Refusal) -> None:
        is_limit = refusal.status == 429
        if is_limit or self.identity.is_browser:  # a page cannot read why a handshake failed
            await self.accept()
            await self.refuse(refusal)
        await self.close(protocol.CLOSED_TOO_MANY if is_limit else protocol.CLOSED_NO_TABLE)

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        # A client may put off its half of the closing, so from here it is neither heard nor told.
        if not self.is_closed:
            self.is_closed = True
            await super().close(code, reason)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:
            return
        started, refusal = time.monotonic(), None
        try:
            message = _decode(text_data)
            if isinstance(message, protocol.Ping):
                await self.tell(protocol.Pong())
            elif await self.handle(message):
                return
        except Refusal as error:
            refusal = error
        except DatabaseError as error:
            # Only its kind: the text of a database error may quote a row, and so a deck.
            log.warning("A message met a database failure: %s", type(error).__name__)
            await self.refuse(TryAgain(), _id_of(text_data))
            return
        # Every message is judged before it is counted, so a legal move is never limited.
        if await self._throttle.is_flood(started):
            refusal = Refusal("rate_limited", _("Too many messages. Slow down."), 429)
        if refusal:
            await self.refuse(refusal, _id_of(text_data))

    async def refuse(self, refusal: Refusal, request_id: str | None = None) -> None:
        await self.tell(protocol.Error(refusal.code, str(refusal.message), request_id))

    async def tell(self, message: msgspec.Struct) -> None:
        await self.write(encode(message))

    async def write(self, text: str) -> None:
        if not self.is_closed:
            with suppress(Disconnected):  # it is closing, and will say so by itself
                await self.send(text)


class Throttle:
    """Keeps one socket's useless messages from taking the server's time."""

    __slots__ = ("_allowance", "_at", "_owed")

    def __init__(self) -> None:
        self._allowance = float(settings.REFUSALS_PER_MINUTE)
        self._at = time.monotonic()
        self._owed = 0.0

    async def is_flood(self, started: float) -> bool:
        """Count a message that changed nothing. Past the allowance, rest in proportion to it."""
        now, most = time.monotonic(), settings.REFUSALS_PER_MINUTE
        self._allowance = min(most, self._allowance + (now - self._at) * most / 60)
        self._at = now
        if self._allowance >= 1:
            self._allowance -= 1
            return False
        # Capped, as time spent waiting behind others is not this socket's doing.
        self._owed += min(now - started, 0.002) / MOST_SHARE
        if self._owed >= SHORTEST_PAUSE:
            pause, self._owed = self._owed, 0.0
            await asyncio.sleep(pause)
        return True


def _decode(text: str | None) -> protocol.ClientMessage:
    if text is None:
        raise Refusal("bad_message", _("A message must be JSON text."))
    content, most = text.encode(), settings.SOCKET_MESSAGE_KB
    if len(content) > most * 1024:
        raise Refusal("bad_message", _("A message may be at most %(most)s KB.") % {"most": most})
    try:
        message: protocol.ClientMessage = decoding.decode(_decoder, content)
    except decoding.BadJson as error:
        raise Refusal("bad_message", str(error)) from None
    return message


def _id_of(text: str | None) -> str | None:
    """Read apart from the rest, so that a message with a wrong field still gets its id back."""
    try:
        request_id = decoding.decode(_id_decoder, (text or "").encode()).id
    except decoding.BadJson:
        return None
    return request_id if isinstance(request_id, str) else None
