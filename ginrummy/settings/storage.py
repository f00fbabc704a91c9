"""Where the site keeps things: the data folder, the database and the channel layer."""

from pathlib import Path
from typing import Any

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from ginrummy import data_folder, environment

DATA_DIR = (
    Path(environment.variable("GINRUMMY_DATA_DIR") or platformdirs.user_data_dir("ginrummy", False))
    .expanduser()
    .absolute()
)
STATIC_ROOT = DATA_DIR / "static"
BACKUP_DIR = DATA_DIR / "backups"
BACKUP_DELAY_SECONDS = environment.count("GINRUMMY_BACKUP_DELAY_SECONDS", 600, least=0)
BACKUP_RESERVE_MB = environment.count("GINRUMMY_BACKUP_RESERVE_MB", 500)

REDIS_URL = environment.redis_url(environment.variable("REDIS_URL"))
CHANNEL_LAYERS = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        # Pub/sub, as the list-based layer closes idle sockets and drops messages in a burst.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Pub/sub ignores database numbers, so the prefix keeps two sites apart.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": environment.redis_prefix(REDIS_URL)},
    }

_database_url = environment.variable("DATABASE_URL")
_database: dict[str, Any] = (
    environment.database(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / data_folder.DATABASE)}
)
if _database["ENGINE"] == "django.db.backends.sqlite3":
    _database["ENGINE"] = "ginrummy.sqlite3"
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A transaction that reads first could not wait for the write lock later: it would fail.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL: a move is on the disk before anyone sees it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["ENGINE"] = "ginrummy.postgresql"
    _database["CONN_MAX_AGE"] = 0  # The pool keeps the connections.
    _database["CONN_HEALTH_CHECKS"] = True
    # Outside a transaction, a pooler such as PgBouncer would lose such a cursor between two reads.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,  # milliseconds, for a server that vanishes without a word
        **_database.get("OPTIONS", {}),
        # Both times are short because the backend tries again, with no ever longer pauses.
        "pool": {"min_size": 2, "max_size": 14, "timeout": 0.5, "reconnect_timeout": 0.5},
    }
DATABASES = {"default": _database}

try:
    data_folder.create(DATA_DIR)
    data_folder.create(STATIC_ROOT)
    if not _database_url:
        # It holds the decks in play. SQLite gives its journal files the same permissions.
        data_folder.touch_private(Path(_database["NAME"]))
    SECRET_KEY = environment.variable("GINRUMMY_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(
        f"Cannot use the data folder {DATA_DIR}: {error.strerror}."
        " Set GINRUMMY_DATA_DIR to a folder that you can write to."
    ) from error
