"""Asks the server, on a new connection, whether it is there."""

import threading
import time
from typing import Any

import psycopg

FRESH_SECONDS = 0.25


class Probe:
    """One for the process, so that a crowd of waiting threads makes one connection, not many."""

    def __init__(self) -> None:
        self.is_away = False
        self._is_silent = False
        self._fresh_until = 0.0
        self._lock = threading.Lock()

    def require_answer(self, parameters: dict[str, Any], pool: Any) -> None:
        has_asked = self._ask(parameters)
        if self.is_away:
            raise psycopg.OperationalError("The database server does not answer.")
        if has_asked:
            # After a restart, every connection in it is dead. Not under the lock: a check that
            # hangs comes back here.
            pool.check()

    def meets_silence(self, parameters: dict[str, Any]) -> bool:
        """A server that refuses newcomers, being full, still works for those that it has."""
        self._ask(parameters)
        return self._is_silent

    def _ask(self, parameters: dict[str, Any]) -> bool:
        """False if the last answer is fresh enough to stand."""
        with self._lock:
            if time.monotonic() <= self._fresh_until:
                return False
            try:
                psycopg.connect(**parameters).close()
            except psycopg.OperationalError as error:
                self.is_away = True
                self._is_silent = isinstance(error, psycopg.errors.ConnectionTimeout)
            else:
                self.is_away = self._is_silent = False
            self._fresh_until = time.monotonic() + FRESH_SECONDS
            return True


probe = Probe()
