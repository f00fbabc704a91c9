"""Finds the database's errors among the causes of an exception."""

import sqlite3

from django.db import InterfaceError, OperationalError
from django.dispatch import Signal

# By name, as importing psycopg would slow every start on SQLite.
DATABASE_MODULES = ("django.db.utils", "psycopg", "sqlite3")
DAMAGED_FILE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

damage_found = Signal()  # sent by the SQLite backend


def chain(error: BaseException | None) -> list[BaseException]:
    """The error and all that led to it, the latest first."""
    found: list[BaseException] = []
    waiting = [error]
    while waiting:
        if (each := waiting.pop()) is not None and each not in found:
            found.append(each)
            waiting += [each.__context__, each.__cause__]
            if isinstance(each, BaseExceptionGroup):
                waiting += each.exceptions
    return found


def involves_database(error: object) -> bool:
    return isinstance(error, BaseException) and any(
        type(each).__module__.startswith(DATABASE_MODULES) for each in chain(error)
    )


def is_damage(error: BaseException | None) -> bool:
    """SQLite has found that its file is broken."""
    return any(getattr(each, "sqlite_errorcode", 0) & 0xFF in DAMAGED_FILE for each in chain(error))


def is_outage(error: BaseException | None) -> bool:
    """Unlike a broken constraint or a bad query, this is no fault of the site's code."""
    is_away = any(isinstance(each, OperationalError | InterfaceError) for each in chain(error))
    return is_away or is_damage(error)
