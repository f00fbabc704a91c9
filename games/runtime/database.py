"""Calling services from the event loop, on a few threads that keep their connections."""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import (
    InterfaceError,
    OperationalError,
    close_old_connections,
    transaction,
)
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from games.services.health import shorten_sqlite_wait

P = ParamSpec("P")
T = TypeVar("T")

THREAD_NAME = "database"
TRUSTED_FOR = 0.5  # seconds in which a thread uses its connection again with no health check
MOST_TOGETHER = 32  # moves in one commit: the first of them waits for the last


class Database:
    """First come, first served. So whoever could bring a crowd of calls passes a `Gate` first."""

    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, THREAD_NAME)
        self._call = sync_to_async(self._checked, thread_sensitive=False, executor=self._threads)
        self._failed_at = 0.0
        self._thread = threading.local()

    async def run(self, service: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = await self._call(time.monotonic(), partial(service, *args, **kwargs))
        return result

    def _checked(self, asked_at: float, service: Callable[[], T]) -> T:
        """After a failure, the calls queued behind it fail at once instead of each in its turn."""
        if asked_at < self._failed_at:
            raise OperationalError("The database failed while this call was queued.")
        now = time.monotonic()
        if getattr(self._thread, "checked_at", 0.0) <= max(now - TRUSTED_FOR, self._failed_at):
            close_old_connections()
            self._thread.checked_at = now
        try:
            return service()
        except DatabaseError as error:
            if isinstance(error, OperationalError):
                self._failed_at = time.monotonic()
            self._thread.checked_at = 0.0
            close_old_connections()
            raise


@receiver(connection_created)
def _be_impatient(**kwargs: Any) -> None:
    """Every table waits behind a call on these threads. Pages and commands can wait longer."""
    if threading.current_thread().name.startswith(THREAD_NAME):
        shorten_sqlite_wait()


class MoveQueue:
    """Moves that wait for SQLite's one writer together share a commit, and so a wait for the disk.

    None is answered or announced before that commit. PostgreSQL does the same by itself.
    """

    def __init__(self, database: Database, shares_commits: bool) -> None:
        self._database = database
        self._shares_commits = shares_commits
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._busy_tables = WeakValueDictionary[str, asyncio.Lock]()

    async def run_for_table(self, service: Callable[..., T], table_id: str, *args: Any) -> T:
        """One at a time. Beside another it would find the cached table behind, and reread it."""
        async with self._busy_tables.setdefault(table_id, asyncio.Lock()):
            return await self.run(service, table_id, *args)

    async def run(self, service: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The service must write in a transaction of its own, and translate its refusals lazily."""
        if not self._shares_commits:
            return await self._database.run(service, *args, **kwargs)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((partial(service, *args, **kwargs), answer))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write(), context=contextvars.Context())
        return await answer

    def unanswered(self) -> set[asyncio.Future[Any]]:
        return {answer for _, answer in self._waiting}

    async def _write(self) -> None:
        while batch := self._waiting[:MOST_TOGETHER]:
            try:
                outcomes = await self._database.run(_together, [service for service, _ in batch])
            except Exception as error:
                batch = self._waiting[:]  # those behind would each wait for the same failure
                outcomes = [error] * len(batch)
            del self._waiting[: len(batch)]
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)


def _together(services: list[Callable[[], Any]]) -> list[Any]:
    if len(services) == 1:
        return [_outcome(services[0])]
    with transaction.atomic():
        outcomes = [_outcome(service) for service in services]
        if transaction.get_rollback():  # Django would undo them all without a word
            raise OperationalError("A call left the shared transaction unfit to commit.")
    return outcomes


def _outcome(service: Callable[[], Any]) -> Any:
    """One call's refusal or fault is its own. An outage is everybody's."""
    try:
        return service()
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        return error
