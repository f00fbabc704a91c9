from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import transaction

from ginrummy import data_folder, migrating
from ginrummy.serving import CannotServe, connections


class Command(migrate.Command):
    help = "Bring the database up to date, wholly or not at all. `serve` does this by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            connections.refuse_lost_database()
        except CannotServe as reason:
            raise CommandError(str(reason)) from None
        if options["plan"] or options["check_unapplied"]:  # These only look.
            super().handle(*args, **options)
            return
        with migrating.all_or_nothing():
            migrating.record_what_was_committed()
            super().handle(*args, **options)
            transaction.on_commit(partial(data_folder.end_first_start, settings.DATA_DIR))

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        migrating.run_pending_checks(action)
        super().migration_progress_callback(action, *args, **options)
