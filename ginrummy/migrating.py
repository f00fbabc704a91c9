"""Changing the database's tables so that a kill at any moment leaves them as they were."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

MIGRATION_LOCK = int.from_bytes(b"ginrummy")  # PostgreSQL names its advisory locks by number.


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction, and one process at a time.

    Django by itself commits some migrations first and records them afterwards.
    """
    if connection.vendor == "sqlite":
        # Migrations check references themselves, and SQLite cannot switch inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
        return
    with transaction.atomic():
        lift_time_limits()
        with connection.cursor() as cursor:
            # The transaction's lock, as a pooler would keep the session's for ever.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def lift_time_limits() -> None:
    """PostgreSQL's, until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


def run_pending_checks(action: str, *_: object) -> None:
    """A progress callback. PostgreSQL alters no table whose checks still wait for a commit."""
    if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
        connection.check_constraints()


def record_what_was_committed() -> None:
    """A kill could leave release 1.0 with a migration that is applied but not recorded.

    A migration is atomic, so if a table that it makes is there, all of it is.
    """
    executor = MigrationExecutor(connection)
    loader = executor.loader
    existing = set(connection.introspection.table_names())
    for key, node in loader.graph.node_map.items():
        is_next = all(parent.key in loader.applied_migrations for parent in node.parents)
        if is_next and key not in loader.applied_migrations:
            before, after = (loader.project_state(key, at_end) for at_end in (False, True))
            if (_tables(after) - _tables(before)) & existing:
                executor.recorder.record_applied(*key)


def _tables(state: ProjectState) -> set[str]:
    return {model.options.get("db_table", "_".join(key)) for key, model in state.models.items()}
