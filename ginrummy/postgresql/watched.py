"""A frozen server's kernel still acknowledges every packet, so no TCP timeout ends the wait.

A time limit would also end a long migration or backup. So a call may take as long as it likes,
provided that the server answers the probe meanwhile.
"""

import time
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

from ginrummy.postgresql.probe import probe

T = TypeVar("T")

QUIET_SECONDS = 2


class WatchedConnection(psycopg.Connection[Any]):
    _parameters: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **parameters: Any) -> Self:
        connection = super().connect(conninfo, **parameters)
        connection._parameters = {"conninfo": conninfo, **parameters}
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        return super().wait(self._watch(gen), *args, **options)

    def _watch(self, call: PQGen[T]) -> PQGen[T]:
        """While the socket is quiet, psycopg wakes this ten times a second with nothing ready."""
        try:
            wanted = next(call)
            heard_at = time.monotonic()
            while True:
                if ready := (yield wanted):
                    heard_at = time.monotonic()
                elif time.monotonic() - heard_at > QUIET_SECONDS:
                    self._give_up_if_frozen()
                    heard_at = time.monotonic()
                wanted = call.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _give_up_if_frozen(self) -> None:
        if probe.meets_silence(self._parameters):
            self.pgconn.finish()  # Unlike close(), this counts as broken, and the pool replaces it.
            raise psycopg.OperationalError("The database server has stopped answering.")
