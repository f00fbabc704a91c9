"""Whether the site can store a move."""

import logging
import threading
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction

from games.models import Move, Pulse
from games.refusals import TryAgain

from .tables import downtime

log = logging.getLogger(__name__)

LOCK_WAIT_MS = 3000
OVERDUE_BY = timedelta(seconds=2)
DAMAGE_REMEDY = "Move it away with its -wal and -shm files, then restore a backup."

_damaged = threading.Event()  # Damage does not pass, so this stays set until the process ends.


def require_working_database() -> None:
    """A pulse that is on time shows that writes succeed, at the cost of a read."""
    if _damaged.is_set():
        raise TryAgain
    try:
        Move.objects.values_list("pk").last()  # It reads the page that the next move is added to.
        if Pulse.objects.filter(next_at__lt=downtime.shared_now() - OVERDUE_BY).exists():
            _try_to_write()  # It is also late on a site that has only just started.
    except DatabaseError as error:
        raise TryAgain from error


def note_damage(**_signal: object) -> None:
    """A query has met a damaged page of SQLite's file."""
    if not _damaged.is_set():
        _damaged.set()
        path = connection.settings_dict["NAME"]
        log.error("%s is damaged, so moves may fail. Stop the site. %s", path, DAMAGE_REMEDY)


def shorten_sqlite_wait() -> None:
    """For this thread's connection, when someone would rather hear "try again" than wait."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")


def _try_to_write() -> None:
    shorten_sqlite_wait()
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
        downtime.keep_pulse()
