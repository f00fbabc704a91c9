"""The sockets that this process let in: whose they are, how many, and whether they still may be."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games import protocol
from games.accounts.models import Token, User
from games.refusals import Refusal
from games.services.club.membership import MembersOnly, admits
from games.services.queries import among
from games.services.tables.states import encode

from .database import Database

RECHECK_EVERY = 1.0  # seconds
RECHECK_AT_ONCE = 250  # sockets


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Identity:
    language: str
    is_browser: bool
    address: str
    user_id: int | None = None
    # What it rests on: a token, or a session together with the password that it was opened under.
    token_digest: str = ""
    session_key: str = ""
    password_hash: str = ""
    club_key: str = ""  # of a visitor who has the club's link, and no name yet

    @property
    def is_outsider(self) -> bool:
        return self.user_id is None and not admits(self.club_key)

    @property
    def holder(self) -> int | str:
        return self.user_id or self.address


class Client(Protocol):
    """What the runtime needs of a socket. `games.sockets.base.Socket` is the one there is."""

    identity: Identity

    async def write(self, text: str) -> None: ...

    async def close(self, code: int | None = None) -> None: ...


class Clients:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._clients: set[Client] = set()
        self._held: Counter[int | str] = Counter()

    def admit(self, client: Client) -> None:
        who = client.identity
        most = settings.SOCKETS_PER_PLAYER if who.user_id else settings.SOCKETS_PER_ADDRESS
        if self._held[who.holder] >= most:
            message = _("You have too many pages open. Close some, and try again.")
            raise Refusal("too_many_sockets", message, 429)
        self._clients.add(client)
        self._held[who.holder] += 1

    def release(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            holder = client.identity.holder
            self._held[holder] -= 1
            if not self._held[holder]:
                del self._held[holder]

    def identities(self) -> list[Identity]:
        return [client.identity for client in self._clients]

    async def close_outsiders(self) -> None:
        """Those who were watching when the site was closed, or its link was replaced."""
        refusal = MembersOnly()
        for client in [each for each in self._clients if each.identity.is_outsider]:
            with translation.override(client.identity.language):
                text = encode(protocol.Error(refusal.code, str(refusal.message)))
            await client.write(text)
            await client.close(protocol.CLOSED_NO_TABLE)

    async def recheck_forever(self) -> None:
        """Asking the database catches every way of losing access, in whichever process."""
        while True:
            await asyncio.sleep(RECHECK_EVERY)
            signed_in = [client for client in self._clients if client.identity.user_id]
            with suppress(DatabaseError):  # the catch-up loop reports an outage
                for first in range(0, len(signed_in), RECHECK_AT_ONCE):
                    await self._close_lapsed(signed_in[first : first + RECHECK_AT_ONCE])

    async def _close_lapsed(self, clients: list[Client]) -> None:
        gone = await self._database.run(_lapsed, {client.identity for client in clients})
        for client in clients:
            if client.identity in gone:
                await client.close(protocol.CLOSED_SIGNED_OUT)


def _lapsed(identities: set[Identity]) -> set[Identity]:
    """Those signed out, deactivated or revoked since their handshake."""
    programs = {who for who in identities if who.token_digest}
    return _revoked(programs) | _signed_out(identities - programs)


def _revoked(programs: set[Identity]) -> set[Identity]:
    if not programs:
        return set()
    tokens = Token.objects.filter(digest__in=among([who.token_digest for who in programs]))
    digests = set(tokens.filter(user__is_active=True).values_list("digest", flat=True))
    return {who for who in programs if who.token_digest not in digests}


def _signed_out(browsers: set[Identity]) -> set[Identity]:
    if not browsers:
        return set()
    sessions = Session.objects.filter(pk__in=among([who.session_key for who in browsers]))
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(
        pk__in=among([who.user_id or 0 for who in browsers]), is_active=True
    )
    passwords = set(users.values_list("pk", "password"))
    return {
        who
        for who in browsers
        if who.session_key not in keys or (who.user_id, who.password_hash) not in passwords
    }
