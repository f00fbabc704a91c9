"""Finds the database's errors among the causes of an exception."""

from django.db import InterfaceError, OperationalError

# By name, as importing psycopg would slow every start on SQLite.
DATABASE_MODULES = ("django.db.utils", "psycopg", "sqlite3")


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


def is_outage(error: BaseException | None) -> bool:
    """Unlike a broken constraint or a bad query, this passes with time."""
    return any(isinstance(each, OperationalError | InterfaceError) for each in chain(error))
