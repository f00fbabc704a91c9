"""The pool cannot tell a busy server from a missing one: on both, it waits out its time.

So it gets only a short time, and then a connection of our own finds out which it is.
"""

import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

BUSY_SECONDS = 10  # how long to wait for a turn while the server does answer
FRESH_SECONDS = 0.25


class Probe:
    """One for the process, so that a crowd of waiting threads makes one connection, not many."""

    def __init__(self) -> None:
        self.is_away = False
        self._fresh_until = 0.0
        self._lock = threading.Lock()

    def require_answer(self, parameters: dict[str, Any], pool: Any) -> None:
        with self._lock:
            if time.monotonic() > self._fresh_until:
                try:
                    psycopg.connect(**parameters).close()
                except psycopg.OperationalError:
                    self.is_away = True
                else:
                    self.is_away = False
                    pool.check()  # After a restart, every connection in it is dead.
                self._fresh_until = time.monotonic() + FRESH_SECONDS
            if self.is_away:
                raise psycopg.OperationalError("The database server does not answer.")


_probe = Probe()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if _probe.is_away and self.pool:
            _probe.require_answer(conn_params, self.pool)
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > deadline:
                    raise
                _probe.require_answer(conn_params, self.pool)
