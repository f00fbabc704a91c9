"""Brings the database and the static files up to date, one starting process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from ginrummy import data_folder
from ginrummy.serving import CannotServe
from ginrummy.static_files import ReleaseStorage

MIGRATION_LOCK = int.from_bytes(b"ginrummy")  # PostgreSQL names its advisory locks by number.


def prepare() -> str:
    """Return the name of the static files' release."""
    _update_database()
    return _collect_static_files()


def _update_database() -> None:
    try:
        with _database_to_ourselves():
            _migrate()
    except DatabaseError as error:
        reason = str(error).partition("\n")[0]
        raise CannotServe(f"Cannot bring the database up to date: {reason}") from error
    finally:
        connection.close()


def _collect_static_files() -> str:
    storage = cast(ReleaseStorage, staticfiles_storage)
    try:
        with data_folder.locked(settings.DATA_DIR, "static"):
            storage.collect()
    except OSError as error:
        raise CannotServe(f"Cannot collect the static files: {error}") from error
    return storage.release


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def _database_to_ourselves() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with data_folder.locked(Path(connection.settings_dict["NAME"]).parent, "database"):
            yield
        return

    import psycopg

    # The lock lives in the database, as the processes may be on different machines. It has a
    # connection of its own, outside the pool, so that closing that connection frees it.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
