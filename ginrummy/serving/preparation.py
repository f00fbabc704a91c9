"""Brings the database and the static files up to date, one starting process at a time."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from ginrummy import data_folder, migrating
from ginrummy.serving import CannotServe, connections
from ginrummy.static_files import ReleaseStorage


def prepare() -> str:
    """Return the name of the static files' release."""
    _update_database()
    return _collect_static_files()


def _update_database() -> None:
    try:
        with _database_to_ourselves():
            _migrate()
        data_folder.end_first_start(settings.DATA_DIR)
    except DatabaseError as error:
        reason = connections.reason_for(error)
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


def _database_to_ourselves() -> AbstractContextManager[None]:
    if connection.vendor == "sqlite":  # Its own lock is given up on sooner than an upgrade ends.
        return data_folder.locked(Path(connection.settings_dict["NAME"]).parent, "database")
    return migrating.all_or_nothing()
