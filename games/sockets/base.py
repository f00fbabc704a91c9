"""What the table's and the lobby's sockets share: the handshake, decoding and errors."""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games import protocol
from games.refusals import Refusal, TryAgain
from games.services.states import encode

from .database import in_database
from .identity import Identity, Unwelcome, identify

log = logging.getLogger(__name__)

MOST_MESSAGE_BYTES = 4096

_decoder = msgspec.json.Decoder(protocol.ClientMessage)


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    identity: Identity

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """Unlike the stock loop, this opens no channel, and waits on no database thread."""
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    event = await receive()
                    await getattr(self, get_handler_name(event))(event)
        finally:
            await self.left()

    async def enter(self) -> None:
        """Accept the socket, or turn it away."""
        await self.close()

    async def left(self) -> None:
        """Runs however the socket ended, even if it never entered."""

    async def handle(self, message: protocol.ClientMessage) -> None:
        raise Refusal("bad_message", _("This socket takes no such message."))

    async def connect(self) -> None:
        try:
            self.identity = await in_database(identify, self.scope)
            await self.enter()
        except Unwelcome:
            await self.close()
        except DatabaseError as error:
            log.warning(
                "A socket was turned away, as the database failed: %s", type(error).__name__
            )
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = _decode(text_data)
            if isinstance(message, protocol.Ping):
                await self.tell(protocol.Pong())
            else:
                await self.handle(message)
        except Refusal as refusal:
            await self.refuse(refusal)
        except DatabaseError as error:
            # Only its kind: the text of a database error may quote a row, and so a deck.
            log.warning("A message was refused, as the database failed: %s", type(error).__name__)
            await self.refuse(TryAgain())

    async def refuse(self, refusal: Refusal) -> None:
        with translation.override(self.identity.language):
            error = protocol.Error(refusal.code, str(refusal.message))
        await self.tell(error)

    async def tell(self, message: msgspec.Struct) -> None:
        await self.write(encode(message))

    async def write(self, text: str) -> None:
        with suppress(Disconnected):  # it is closing, and will say so by itself
            await self.send(text)


def _decode(text: str | None) -> protocol.ClientMessage:
    if text is None:
        raise Refusal("bad_message", _("A message must be JSON text."))
    if len(text.encode()) > MOST_MESSAGE_BYTES:
        raise Refusal("bad_message", _("A message may be at most 4 KB."))
    try:
        message: protocol.ClientMessage = _decoder.decode(text)
    except (msgspec.MsgspecError, RecursionError) as error:
        reason = format_lazy("{} {}", _("The message cannot be read."), error)
        raise Refusal("bad_message", reason) from None
    return message
