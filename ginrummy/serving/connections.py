"""Tries the database and Redis before anything relies on them, and names them, less passwords."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError, connection

from games.services.health import DAMAGE_REMEDY
from ginrummy import data_folder, environment
from ginrummy.database_errors import is_damage
from ginrummy.serving import CannotServe

PATIENCE_SECONDS = 5


def check_database() -> str:
    return _check_sqlite() if connection.vendor == "sqlite" else _check_postgresql()


def let_go_of_database() -> None:
    """For a process that only watches over workers."""
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def refuse_lost_database() -> None:
    """An empty database beside an old key has been lost. A new site would hide that."""
    folder = settings.DATA_DIR
    path = folder / data_folder.DATABASE
    if connection.settings_dict["NAME"] != str(path) or not data_folder.has_held_a_site(folder):
        return
    # The size comes first: on opening an empty file, SQLite deletes the write-ahead log beside it.
    if not (path.stat().st_size and connection.introspection.table_names()):
        raise CannotServe(
            f"{path} is missing or empty, but this folder has held a site. Put the file back,"
            " restore a backup, or set DATABASE_URL if the site is on PostgreSQL."
            f" To begin a new site instead, delete {folder / data_folder.SECRET_KEY}."
        )


def _check_sqlite() -> str:
    path = Path(connection.settings_dict["NAME"])
    try:
        data_folder.touch_private(path)
        # Two processes that turn a new file to WAL at once fail instead of waiting their turn.
        with data_folder.locked(path.parent, "database"):
            refuse_lost_database()
            connection.ensure_connection()
    except (DatabaseError, OSError) as error:
        source = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "the data folder"
        raise CannotServe(f"Cannot open {path} ({source}): {reason_for(error)}") from error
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
    prefix = environment.redis_prefix(settings.REDIS_URL)
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **options) as client:
            _try_a_channel(client, f"{prefix}trial")
    except redis.exceptions.NoPermissionError as error:
        raise CannotServe(
            f"Redis at {place} (REDIS_URL) refuses this user: {_first_line(error).rstrip('.')}."
            f" Allow it the site's channels: ACL SETUSER NAME '&{prefix}*' +@pubsub +@connection"
        ) from error
    except (redis.RedisError, ValueError, TypeError) as error:  # The last two: a bad ?option.
        raise CannotServe(
            f"Cannot use Redis at {place} (REDIS_URL): {_first_line(error).rstrip('.')}."
            " Check it, or unset REDIS_URL to run without Redis."
        ) from error
    return f"Redis ({place})"


def _try_a_channel(client: Any, channel: str) -> None:
    """A new user of Redis 7 may connect and ping, but has no right to any channel."""
    with client.pubsub() as listener:
        listener.subscribe(channel)
        listener.get_message(timeout=PATIENCE_SECONDS)  # the answer, which may be a refusal
    client.publish(channel, "")


def reason_for(error: Exception) -> str:
    return f"{_first_line(error)}. {DAMAGE_REMEDY}" if is_damage(error) else _first_line(error)


def _first_line(error: Exception) -> str:
    return " ".join(str(error).strip().partition("\n")[0].split())
