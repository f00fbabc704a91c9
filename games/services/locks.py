"""Locks that guard more than one row. Each is held until the transaction ends."""

from django.db import connection

# PostgreSQL names its advisory locks by number.
LEDGER = 0x67696E_4C
ACCOUNT_NAMES = 0x67696E_4E
SEEKS = 0x67696E_53
DAILY_PUZZLE = 0x67696E_44
REVIEW_QUEUE = 0x67696E_52


def hold(lock: int) -> None:
    if connection.vendor == "postgresql":  # SQLite has one writer at a time as it is
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
