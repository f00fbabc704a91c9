"""Calling services from the event loop."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import OperationalError, close_old_connections, connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from games.services.health import shorten_sqlite_wait

P = ParamSpec("P")
T = TypeVar("T")

THREAD_NAME = "database"
TRUSTED_FOR = 0.5  # seconds in which a thread uses its connection again with no health check


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite has one writer at a time, and a second would only sleep on its lock. On PostgreSQL
    # two keep the process busy, and more only fight over the interpreter.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 2, THREAD_NAME)


@receiver(connection_created)
def _be_impatient(**kwargs: Any) -> None:
    """Every table waits behind a call on these threads. Pages and commands can wait longer."""
    if threading.current_thread().name.startswith(THREAD_NAME):
        shorten_sqlite_wait()


class _Breaker:
    """After a failure, the calls queued behind it fail at once instead of each waiting its turn."""

    def __init__(self) -> None:
        self._failed_at = 0.0
        self._thread = threading.local()

    def run(self, asked_at: float, service: Callable[[], T]) -> T:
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


_breaker = _Breaker()


async def in_database(service: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    run = sync_to_async(_breaker.run, thread_sensitive=False, executor=_threads())
    result: T = await run(time.monotonic(), partial(service, *args, **kwargs))
    return result
