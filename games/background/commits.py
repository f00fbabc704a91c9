"""Moves that wait for SQLite's one writer together share a commit, and so one wait for the disk.

None is answered or announced before that commit. PostgreSQL does the same by itself.
"""

import asyncio
import contextvars
from collections.abc import Callable
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection, transaction

from .database import in_database

P = ParamSpec("P")
T = TypeVar("T")

MOST_TOGETHER = 32  # the first of them waits for the last


class SharedCommits:
    def __init__(self) -> None:
        self._waiting: list[tuple[Callable[[], Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._is_sqlite = connection.vendor == "sqlite"

    async def run(self, service: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The service must write in a transaction of its own, and translate its refusals lazily."""
        if not self._is_sqlite:
            return await in_database(service, *args, **kwargs)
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
                outcomes = await in_database(_together, [service for service, _ in batch])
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
