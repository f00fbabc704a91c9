"""How each database gives a still picture of a live site, and sole use of a stopped one."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from ginrummy import data_folder
from ginrummy.backups import BackupError
from ginrummy.migrating import MIGRATION_LOCK, lift_time_limits

PATIENCE_SECONDS = 2  # for a server that has just been told to stop
IN_USE = "A server or another program is using the database. Stop it, then restore."


@contextmanager
def snapshot() -> Iterator[BaseDatabaseWrapper]:
    """Every query sees the same moment, and no writer waits."""
    database = _unpooled()
    if database.vendor == "sqlite":
        database.settings_dict["OPTIONS"]["transaction_mode"] = "DEFERRED"
    # A table may be larger than memory, and within a transaction a pooler keeps a cursor.
    database.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    with transaction.atomic():
        if database.vendor == "postgresql":
            _run(database, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            lift_time_limits()
        yield database


@contextmanager
def sole_use() -> Iterator[BaseDatabaseWrapper]:
    """One transaction, schema changes included. A server that starts meanwhile waits for it."""
    database = _unpooled()
    alone = _alone_in_sqlite if database.vendor == "sqlite" else _alone_in_postgresql
    try:
        with alone(database):
            yield database
    finally:
        database.close()


@contextmanager
def references_checked_after(database: BaseDatabaseWrapper, tables: list[str]) -> Iterator[None]:
    """Rows may come in any order, and one check of a table is far quicker than one of each row."""
    if database.vendor == "sqlite":
        yield
        database.check_constraints(tables)
        return
    keys = _run(
        database,
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
        " FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        [[database.ops.quote_name(table) for table in tables]],
    )
    for table, name, _ in keys:
        _run(database, f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    yield
    for table, name, definition in keys:
        _run(database, f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


@contextmanager
def _alone_in_sqlite(database: BaseDatabaseWrapper) -> Iterator[None]:
    path = Path(database.settings_dict["NAME"])
    data_folder.touch_private(path)
    database.settings_dict["OPTIONS"]["timeout"] = PATIENCE_SECONDS
    with data_folder.locked(path.parent, "database"):
        try:
            # With a write-ahead log, even an idle connection elsewhere denies this lock.
            _run(database, "PRAGMA locking_mode=EXCLUSIVE")
            _run(database, "BEGIN EXCLUSIVE")
            _run(database, "COMMIT")
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise BackupError(IN_USE) from error
            raise
        # Migrations need the checks off, and SQLite cannot switch them inside a transaction.
        database.disable_constraint_checking()
        with transaction.atomic():
            yield
        database.close()  # before a waiting server is let in


@contextmanager
def _alone_in_postgresql(database: BaseDatabaseWrapper) -> Iterator[None]:
    # A server's pool keeps connections open even when nobody plays. Autovacuum has no user.
    others = (
        "SELECT pid FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid() AND usesysid IS NOT NULL"
    )
    deadline = time.monotonic() + PATIENCE_SECONDS
    while _run(database, others):
        if time.monotonic() > deadline:
            raise BackupError(IN_USE)
        time.sleep(0.1)
    with transaction.atomic():
        lift_time_limits()
        if _run(database, "SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]) != [(True,)]:
            raise BackupError(IN_USE)
        yield


def _unpooled() -> BaseDatabaseWrapper:
    """A pool would look like another user of the database, and hides why a connection failed."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close()
    database.settings_dict["OPTIONS"].pop("pool", None)
    return database


def _run(
    database: BaseDatabaseWrapper, sql: str, values: list[Any] | None = None
) -> list[tuple[Any, ...]]:
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall()) if cursor.description else []
