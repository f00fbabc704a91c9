"""Loading a backup: build the tables as they were, fill them, then migrate as an upgrade does."""

from itertools import groupby
from typing import IO

import msgspec
from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.accounts.models import Site
from games.models import Online, Pulse, Server
from ginrummy.backups import BackupError, archive, rows, schema, sessions, transactions
from ginrummy.migrating import run_pending_checks

# A site fills these just by starting, so they are nothing to lose.
BOOKKEEPING = (MigrationRecorder.Migration, ContentType, Permission, Online, Pulse, Server, Site)


def restore(file: IO[bytes], overwrite: bool) -> tuple[archive.Header, int]:
    """All or nothing. Return the backup's header and its number of rows."""
    header = archive.verify(file)
    if name := schema.unknown(header.migrations):
        raise archive.newer(f"migration {name}")
    if not header.migrations:
        raise archive.damaged("it names no migrations")
    with transactions.sole_use() as database:
        _drop_site(database, overwrite)
        _migrate(database, header.migrations)
        count = _fill(database, schema.models_at(header.migrations), file)
        _migrate(database)
        call_command("migrate", verbosity=0, skip_checks=True)  # for new models' permissions
        sessions.sign_again(header.secret_key)
        # Nobody is connected. The pulse stays, so the next start sees the time since as downtime.
        Server.objects.all().delete()
        Online.objects.all().delete()
        if database.vendor == "postgresql":
            with database.cursor() as cursor:
                cursor.execute("ANALYZE")  # or the first visitors' queries are planned blind
    return header, count


def _drop_site(database: BaseDatabaseWrapper, overwrite: bool) -> None:
    """Tables go by their prefix, since a newer release may have left some that this one lacks."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    if recorded := MigrationRecorder(database).applied_migrations():
        prefixes += tuple(f"{app}_" for app, _ in recorded)
    tables = [name for name in database.introspection.table_names() if name.startswith(prefixes)]
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        for table in set(tables) - {model._meta.db_table for model in BOOKKEEPING}:
            cursor.execute(f"SELECT 1 FROM {quote(table)} LIMIT 1")
            if cursor.fetchall() and not overwrite:
                raise BackupError(
                    f"The database {database.settings_dict['NAME']} already holds data."
                    " Add --overwrite to replace all of it."
                )
        for table in tables:
            cascade = " CASCADE" if database.vendor == "postgresql" else ""
            cursor.execute(f"DROP TABLE {quote(table)}{cascade}")


def _migrate(database: BaseDatabaseWrapper, to: list[archive.Migration] | None = None) -> None:
    executor = MigrationExecutor(database, run_pending_checks)
    latest = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(latest)
    if to is not None:
        plan = [(step, back) for step, back in plan if (step.app_label, step.name) in to]
    executor.migrate(latest, plan)


def _fill(database: BaseDatabaseWrapper, models: dict[str, type[Model]], file: IO[bytes]) -> int:
    tables = [model._meta.db_table for model in models.values()]
    missing = dict(models)
    count = 0
    with database.cursor() as cursor:
        # Rows that migrations have made are in the backup too.
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        with transactions.references_checked_after(database, tables):
            try:
                for heading, lines in groupby(archive.read(file), key=lambda pair: pair[0]):
                    model = missing.pop(heading.model, None)
                    if not model or sorted(heading.columns) != sorted(rows.stored_fields(model)):
                        raise archive.damaged(f"{heading.model!r} does not fit its migrations")
                    inserter = rows.Inserter(database, model, heading.columns)
                    count += sum(inserter.insert(line) for _, line in lines)
            except (msgspec.DecodeError, UnicodeError, OverflowError) as error:
                raise archive.damaged(str(error)) from error
            if missing:
                raise archive.damaged(f"it lacks {min(missing)}")
        for statement in database.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return count
