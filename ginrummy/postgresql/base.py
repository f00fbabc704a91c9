"""The pool cannot tell a busy server from a missing one: on both, it waits out its time.

So it gets only a short time, and then a connection of our own finds out which it is.
"""

import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from ginrummy.postgresql.probe import probe
from ginrummy.postgresql.watched import WatchedConnection

BUSY_SECONDS = 10  # how long to wait for a turn while the server does answer


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **options: Any) -> None:
        # Not in the settings, which would then have to import psycopg.
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = WatchedConnection
        super().__init__(settings_dict, *args, **options)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if probe.is_away and self.pool:
            probe.require_answer(conn_params, self.pool)
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > deadline:
                    raise
                probe.require_answer(conn_params, self.pool)
