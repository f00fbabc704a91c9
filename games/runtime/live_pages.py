"""Keeps open pages current, such as the lobby. A page is a few sections, each a piece of HTML.

Once a second each section says, in a few cheap queries, what it now rests on. One that everybody
sees is then built once per change and language; a personal one, when that player's affairs change.
Sections may belong to a subject, such as one tournament, which lives as long as any of its pages.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Protocol

from django.db import Error as DatabaseError
from django.utils import translation

from games import protocol
from games.services.tables.states import encode

from .clients import Client
from .database import Database

log = logging.getLogger(__name__)

# In seconds.
EVERY = 1.0
SOONEST = 0.2  # for a page that has just opened
BUILDING_TIME = 0.3  # in each pass, for personal sections. Those left over go first in the next.
PAUSE_BETWEEN_PAGES = 0.004  # so that moves get their turn
PAGES_AT_ONCE = 10
MOST_MESSAGES = 8  # kept for one edition
NUDGES_A_SECOND = 5  # to older pages, each of which then fetches all its lists

Reader = int | None  # a user's id, or None for everybody


@dataclass(frozen=True, eq=False)
class Section:
    name: str
    # For these readers, values that change whenever their HTML would. One left out has None.
    fingerprints: Callable[[Collection[Reader]], Mapping[Reader, Hashable]]
    render: Callable[[Reader], str]
    is_personal: bool = False
    subject: "Subject | None" = None
    # It is shared, but a reader with a fingerprint of their own gets an edition of their own.
    has_exceptions: bool = False


class Subject(Protocol):
    """What several sections are about. It is read once in a pass, for all of them."""

    sections: Mapping[str, Section]

    def read(self) -> None: ...

    def admits(self, reader: Reader) -> bool:
        """As last read. Any other reader's page is closed."""


@dataclass(eq=False, slots=True)
class Edition:
    """A section as it was built once."""

    fingerprint: Hashable
    lines: tuple[str, ...]  # none if it could not be built
    # It changed while it was built. If it then changes back, the fingerprint will not show that.
    is_doubtful: bool = False
    # The message for a page that shows these lines now.
    messages: dict[tuple[str, ...], str] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Page:
    client: Client
    sections: Sequence[Section]
    shown: dict[Section, Edition] = field(default_factory=dict)

    @property
    def subject(self) -> Subject | None:
        return self.sections[0].subject

    def reader_of(self, section: Section) -> Reader:
        is_asked = section.is_personal or section.has_exceptions
        return self.client.identity.user_id if is_asked else None

    def served_as(self, section: Section, now: "Fingerprints") -> Reader:
        reader = self.reader_of(section)
        return reader if reader in now[section] else None


@dataclass(eq=False, slots=True)
class OlderPage(Page):
    """Left open since the first release. It is only told that something has changed."""

    told: dict[Section, Hashable] | None = None


Fingerprints = dict[Section, Mapping[Reader, Hashable]]


class LivePages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pages: dict[Page, None] = {}  # those served least lately come first
        self._editions: dict[tuple[Section, Reader, str], Edition] = {}
        self._subjects: dict[Hashable, Subject] = {}
        self._has_newcomer = asyncio.Event()

    def subject(self, kind: Callable[[str], Subject], key: str) -> Subject:
        """The one that all its pages share. Add a page at once, or it is forgotten."""
        if (kind, key) not in self._subjects:
            self._subjects[kind, key] = kind(key)
        return self._subjects[kind, key]

    def add(self, page: Page) -> None:
        self._pages[page] = None
        self._has_newcomer.set()

    def remove(self, page: Page) -> None:
        self._pages.pop(page, None)

    async def run_forever(self) -> None:
        while True:
            began = time.monotonic()
            self._has_newcomer.clear()
            with suppress(DatabaseError):  # the catch-up loop reports an outage
                await self.update()
            # Early passes are for a quiet site. On a busy one a newcomer waits for the next.
            took = time.monotonic() - began
            await asyncio.sleep(max(SOONEST, min(10 * took, EVERY - took)))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_newcomer.wait(), began + EVERY - time.monotonic())

    async def update(self) -> None:
        pages = await self._admitted(list(self._pages))
        readers: dict[Section, set[Reader]] = defaultdict(set)
        for page in pages:
            for section in page.sections:
                readers[section].add(page.reader_of(section))
        self._editions = {
            (section, reader, language): edition
            for (section, reader, language), edition in self._editions.items()
            if (reader is None and not section.subject) or reader in readers[section]
        }
        for edition in self._editions.values():
            if edition.is_doubtful:
                edition.fingerprint = object()  # equal to no other
        if not pages:
            return
        now = await self._database.run(_fingerprints, readers)
        await self._nudge([page for page in pages if isinstance(page, OlderPage)], now)
        pages = [page for page in pages if not isinstance(page, OlderPage)]
        sent = 0
        for page in pages:
            sent += await self._send_changes(page, now, personal=False)
            if sent == PAGES_AT_ONCE:
                sent = 0
                await asyncio.sleep(PAUSE_BETWEEN_PAGES)
        until = time.monotonic() + BUILDING_TIME
        for page in pages:
            if time.monotonic() > until:
                break
            if await self._send_changes(page, now, personal=True):
                self._send_to_the_back(page)

    async def _admitted(self, pages: list[Page]) -> list[Page]:
        wanted = {page.subject for page in pages}
        self._subjects = {key: each for key, each in self._subjects.items() if each in wanted}
        subjects = list(self._subjects.values())
        readable = await self._database.run(_read, subjects) if subjects else set()
        for page in pages:
            subject = page.subject
            if subject and not (
                subject in readable and subject.admits(page.client.identity.user_id)
            ):
                self.remove(page)
                await page.client.close(protocol.CLOSED_SIGNED_OUT)  # and it finds out why
        return [page for page in pages if page in self._pages]

    async def _send_changes(self, page: Page, now: Fingerprints, personal: bool) -> bool:
        has_sent = False
        for section in page.sections:
            if section.is_personal != personal:
                continue
            reader, shown = page.served_as(section, now), page.shown.get(section)
            fingerprint = now[section].get(reader)
            if shown and shown.fingerprint == fingerprint:
                continue
            # With nothing of their own in it, a player sees what a stranger does.
            key = (section, reader, page.client.identity.language)
            edition = self._editions.get(key)
            if edition is None or edition.fingerprint != fingerprint:
                edition = self._editions[key] = await self._database.run(_build, *key, fingerprint)
            if not edition.lines:
                continue
            page.shown[section] = edition
            await page.client.write(_message(section, edition, shown))
            has_sent = True
        return has_sent

    async def _nudge(self, pages: list[OlderPage], now: Fingerprints) -> None:
        left = NUDGES_A_SECOND
        for page in pages:
            seen = {
                section: now[section].get(page.served_as(section, now)) for section in page.sections
            }
            changed = [each for each in seen if page.told is None or page.told[each] != seen[each]]
            if changed and (left > 0 or any(section.is_personal for section in changed)):
                left -= 1
                page.told = seen
                await page.client.write(encode(protocol.LobbyChanged()))
                self._send_to_the_back(page)

    def _send_to_the_back(self, page: Page) -> None:
        if page in self._pages:
            self._pages[page] = self._pages.pop(page)


def _read(subjects: list[Subject]) -> set[Subject]:
    readable = set()
    for subject in subjects:
        try:
            subject.read()
            readable.add(subject)
        except DatabaseError:
            raise
        except Exception:
            log.exception("The subject of some pages cannot be read, so they are closed.")
    return readable


def _fingerprints(readers: dict[Section, set[Reader]]) -> Fingerprints:
    found: Fingerprints = {}
    for section, each in readers.items():
        if each:
            found[section] = values = dict(section.fingerprints(each))
            if section.is_personal:
                values.pop(None, None)  # a stranger has no affairs, though a computer's seat has
    return found


def _build(section: Section, reader: Reader, language: str, fingerprint: Hashable) -> Edition:
    try:
        with translation.override(language):
            html = section.render(reader)
    except DatabaseError:
        raise
    except Exception:
        # One damaged row must not hold up everybody's pages.
        log.exception("The section %r cannot be built, and stays as it was.", section.name)
        html = ""
    lines = tuple(filter(None, map(str.strip, html.split("\n"))))
    afterwards = _fingerprints({section: {reader}})[section].get(reader)
    return Edition(fingerprint, lines, is_doubtful=afterwards != fingerprint)


def _message(section: Section, edition: Edition, shown: Edition | None) -> str:
    """Lines that the page has already go by their numbers: most changes touch a line or two."""
    earlier = shown.lines if shown else ()
    if earlier not in edition.messages:
        if len(edition.messages) >= MOST_MESSAGES:
            edition.messages.clear()
        numbers = {line: number for number, line in enumerate(earlier)}
        lines = [numbers.get(line, line) for line in edition.lines]
        edition.messages[earlier] = encode(protocol.SectionChanged(section.name, lines))
    return edition.messages[earlier]
