"""The sockets that this process let in: how many each visitor holds, and whether they still may."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext_lazy as _

from games import protocol
from games.background.database import in_database
from games.refusals import Refusal

from .identity import lapsed

if TYPE_CHECKING:
    from .base import Socket

RECHECK_EVERY = 1.0  # seconds
RECHECK_AT_ONCE = 250  # sockets, so that moves get the database in between

_sockets: set["Socket"] = set()
_held: Counter[int | str] = Counter()


def admit(socket: "Socket") -> None:
    who = socket.identity
    most = settings.SOCKETS_PER_PLAYER if who.user_id else settings.SOCKETS_PER_ADDRESS
    if _held[who.holder] >= most:
        message = _("You have too many pages open. Close some, and try again.")
        raise Refusal("too_many_sockets", message, 429)
    _sockets.add(socket)
    _held[who.holder] += 1


def release(socket: "Socket") -> None:
    if socket in _sockets:
        _sockets.remove(socket)
        holder = socket.identity.holder
        _held[holder] -= 1
        if not _held[holder]:
            del _held[holder]


async def recheck_forever() -> None:
    """Asking the database catches every way of losing access, in whichever process it happened."""
    while True:
        await asyncio.sleep(RECHECK_EVERY)
        signed_in = [socket for socket in _sockets if socket.identity.user_id]
        with suppress(DatabaseError):  # the catch-up loop reports an outage
            for first in range(0, len(signed_in), RECHECK_AT_ONCE):
                await _close_lapsed(signed_in[first : first + RECHECK_AT_ONCE])


async def _close_lapsed(sockets: list["Socket"]) -> None:
    gone = await in_database(lapsed, {socket.identity for socket in sockets})
    for socket in sockets:
        if socket.identity in gone:
            await socket.close(protocol.CLOSED_SIGNED_OUT)
