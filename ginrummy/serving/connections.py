"""Tries the database and Redis before anything relies on them, and names them, less passwords."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError, connection

from ginrummy import data_folder
from ginrummy.serving import CannotServe

PATIENCE_SECONDS = 5


def check_database() -> str:
    return _check_sqlite() if connection.vendor == "sqlite" else _check_postgresql()


def let_go_of_database() -> None:
    """For a process that only watches over workers."""
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def _check_sqlite() -> str:
    path = Path(connection.settings_dict["NAME"])
    try:
        data_folder.touch_private(path)
        # Two processes that turn a new file to WAL at once fail instead of waiting their turn.
        with data_folder.locked(path.parent, "database"):
            connection.ensure_connection()
    except (DatabaseError, OSError) as error:
        source = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "the data folder"
        raise CannotServe(f"Cannot open {path} ({source}): {_first_line(error)}") from error
    return f"SQLite ({path})"


def _check_postgresql() -> str:
    import psycopg

    try:
        # Not through the pool, which would keep trying and then report only a time-out.
        with psycopg.connect(**connection.get_connection_params()) as trial:
            return f"PostgreSQL ({trial.info.dbname} at {trial.info.host}:{trial.info.port})"
    except psycopg.Error as error:
        reason = _first_line(error).removeprefix("connection failed: ")
        raise CannotServe(f"Cannot use the database at DATABASE_URL: {reason}") from error


def check_channel_layer() -> str:
    if not settings.REDIS_URL:
        return "in-process (set REDIS_URL to use Redis)"

    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    parts = urlsplit(settings.REDIS_URL)
    place = parts.netloc.rpartition("@")[2] or parts.path
    options: dict[str, Any] = {
        "socket_connect_timeout": PATIENCE_SECONDS,
        "socket_timeout": PATIENCE_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **options) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:  # The last two: a bad ?option.
        raise CannotServe(
            f"Cannot use Redis at {place} (REDIS_URL): {_first_line(error).rstrip('.')}."
            " Check it, or unset REDIS_URL to run without Redis."
        ) from error
    return f"Redis ({place})"


def _first_line(error: Exception) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split())
