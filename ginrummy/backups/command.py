"""What the two commands share: any failure is one line and status 1."""

import signal
from typing import Any

from django.core.management.base import BaseCommand
from django.db import Error as DatabaseError
from django.db import connection

from games.services.health import DAMAGE_REMEDY
from ginrummy.backups import BackupError
from ginrummy.database_errors import is_damage


class BackupCommand(BaseCommand):
    requires_system_checks = []
    failure: str

    def execute(self, *args: Any, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
        try:
            super().execute(*args, **options)
        except (BackupError, DatabaseError, OSError, KeyboardInterrupt) as error:
            self.stderr.write(f"{self.failure} {_reason(error, options['file'])}")
            raise SystemExit(1) from None


def _reason(error: BaseException, file: str) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "It was interrupted."
    if isinstance(error, OSError):
        return f"Cannot use {file}: {error.strerror or error}."
    line = " ".join(str(error).strip().partition("\n")[0].split())
    if is_damage(error):
        return f"{connection.settings_dict['NAME']} is broken ({line}). {DAMAGE_REMEDY}"
    return f"The database says: {line}" if isinstance(error, DatabaseError) else line
