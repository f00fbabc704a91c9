"""Takes connections from the listening socket, leaving them to a worker that has fewer."""

import asyncio
import logging
import mmap
import os
import resource
import socket
import struct
import time
from typing import Any

from twisted.logger import globalLogPublisher

log = logging.getLogger(__name__)

DEFERENCE_SECONDS = 0.01  # After this, the other worker is taken to be busy or gone.
REPORT_SECONDS = 1
WARN_AGAIN_SECONDS = 600


class Loads:
    """How many connections each worker holds, in a file that they all map."""

    def __init__(self, file: int, place: int, places: int) -> None:
        size = places * struct.calcsize("I")
        os.ftruncate(file, size)
        self._counts = memoryview(mmap.mmap(file, size)).cast("I")
        self._place = place

    def report(self, connections: int) -> None:
        self._counts[self._place] = connections

    def is_lightest(self) -> bool:
        return self._counts[self._place] == min(self._counts)


class OutOfFilesWarning:
    """Twisted turns visitors away when no file can be opened, and tells only its own log."""

    def __init__(self) -> None:
        self._quiet_until = 0.0

    def __call__(self, event: dict[str, Any]) -> None:
        said = f"{event.get('log_format')} {event.get('acceptError')}"
        if ("EMFILE" in said or "ENFILE" in said) and time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + WARN_AGAIN_SECONDS
            log.error(
                "Out of file descriptors (this process may have %d), so new connections are turned"
                " away. Raise the limit: `ulimit -n`, or LimitNOFILE under systemd.",
                resource.getrlimit(resource.RLIMIT_NOFILE)[0],
            )


class Acceptor:
    """Left to itself, the system wakes the same idle worker for nearly every connection."""

    def __init__(
        self, reactor: Any, listener: socket.socket, factory: Any, loads: Loads | None
    ) -> None:
        self._reactor = reactor
        self._listener = listener
        self._loop = asyncio.get_running_loop()
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
        self._is_open = True
        globalLogPublisher.addObserver(OutOfFilesWarning())  # type: ignore[arg-type]
        if loads:
            self._port.stopReading()
            self._watch(loads)
            self._keep_reporting(loads)

    def close(self) -> None:
        self._is_open = False
        self._loop.remove_reader(self._listener)
        self._port.stopListening()
        self._listener.close()

    def _watch(self, loads: Loads) -> None:
        self._loop.add_reader(self._listener, self._on_offer, loads)

    def _on_offer(self, loads: Loads) -> None:
        self._report(loads)
        if loads.is_lightest():
            self._accept(loads, 1)
        else:
            self._loop.remove_reader(self._listener)
            self._loop.call_later(DEFERENCE_SECONDS, self._after_deferring, loads)

    def _after_deferring(self, loads: Loads) -> None:
        if self._is_open:
            self._accept(loads, 4)
            self._watch(loads)

    def _accept(self, loads: Loads, most: int) -> None:
        self._port.numberAccepts = most
        self._port.doRead()
        self._report(loads)

    def _report(self, loads: Loads) -> None:
        loads.report(len(self._reactor.getReaders()))

    def _keep_reporting(self, loads: Loads) -> None:
        self._report(loads)
        self._loop.call_later(REPORT_SECONDS, self._keep_reporting, loads)
