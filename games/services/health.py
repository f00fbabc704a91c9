"""Whether the site can store a move."""

from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection, transaction

from games.models import Pulse
from games.refusals import TryAgain

from .tables import downtime

LOCK_WAIT_MS = 3000
OVERDUE_BY = timedelta(seconds=2)


def require_working_database() -> None:
    """A pulse that is on time shows that writes succeed, at the cost of a read."""
    try:
        if Pulse.objects.filter(next_at__lt=downtime.shared_now() - OVERDUE_BY).exists():
            _try_to_write()  # It is also late on a site that has only just started.
    except DatabaseError as error:
        raise TryAgain from error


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
