"""Calling services from the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite has one writer at a time, and a second would only sleep on its lock.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def in_database(service: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = database_sync_to_async(service, thread_sensitive=False, executor=_threads())
    result: T = await call(*args, **kwargs)
    return result
