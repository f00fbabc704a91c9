"""`serve --workers N`: keeps N processes serving on one listening socket."""

import json
import logging
import os
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass

from ginrummy.serving import CannotServe

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 8  # for workers to stop. Docker kills what is left after ten.
RETRY_SECONDS = 1  # so that a worker which cannot start does not take the machine
TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Orders:
    """What a worker is told. The first three are file descriptors that it inherits."""

    listener: int
    loads: int
    # The worker writes a byte here once it serves, and stops when the other end closes.
    # The system closes that end however the parent dies.
    lifeline: int
    place: int
    places: int
    lan_url: str
    static_release: str


@dataclass
class Worker:
    process: subprocess.Popen[bytes]
    lifeline: socket.socket
    started: float
    is_ready: bool = False


class Workers:
    def __init__(
        self, listener: socket.socket, count: int, lan_url: str, static_release: str
    ) -> None:
        self._listener = listener
        self._count = count
        self._lan_url = lan_url
        self._static_release = static_release
        self._workers: dict[int, Worker] = {}
        self._starting = selectors.DefaultSelector()
        self._is_stopping = False

    def run(self, on_ready: Callable[[], None]) -> None:
        """Return after SIGTERM or Ctrl-C, once every worker has gone."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask_to_stop)
        with tempfile.TemporaryFile() as loads, self._starting:
            try:
                for place in range(self._count):
                    self._start(place, loads.fileno())
                if self._all_come_up():
                    on_ready()
                while self._tick():
                    self._replace_the_dead(loads.fileno())
            finally:
                self._stop_all()

    def _ask_to_stop(self, *_signal: object) -> None:
        self._is_stopping = True

    def _start(self, place: int, loads: int) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            files = self._listener.fileno(), loads, theirs.fileno()
            orders = Orders(*files, place, self._count, self._lan_url, self._static_release)
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ginrummy.serving.worker", json.dumps(asdict(orders))],
                stdin=subprocess.DEVNULL,
                pass_fds=files,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        self._workers[place] = Worker(process, ours, time.monotonic())
        self._starting.register(ours, selectors.EVENT_READ, self._workers[place])

    def _tick(self) -> bool:
        """Wait a moment, note who has come up, and say whether to go on."""
        for key, _events in self._starting.select(TICK_SECONDS):
            key.data.is_ready = bool(key.data.lifeline.recv(1))
            self._starting.unregister(key.fileobj)
        return not self._is_stopping

    def _all_come_up(self) -> bool:
        while self._tick():
            if all(worker.is_ready for worker in self._workers.values()):
                return True
            for worker in self._workers.values():
                if (status := worker.process.poll()) is not None and not self._is_stopping:
                    raise CannotServe(f"A worker could not start (exit status {status}).")
        return False

    def _replace_the_dead(self, loads: int) -> None:
        for place, worker in list(self._workers.items()):
            status = worker.process.poll()
            if status is None or time.monotonic() - worker.started < RETRY_SECONDS:
                continue
            if worker.lifeline in self._starting.get_map():
                self._starting.unregister(worker.lifeline)
            log.warning("Worker %d ended with status %d. Starting another.", place + 1, status)
            try:
                self._start(place, loads)
            except OSError as error:  # Out of memory or processes: the others play on meanwhile.
                log.error("Cannot start a worker: %s", error.strerror)
                worker.started = time.monotonic()
            else:
                worker.lifeline.close()

    def _stop_all(self) -> None:
        self._listener.close()
        for worker in self._workers.values():
            worker.lifeline.close()
        deadline = time.monotonic() + PATIENCE_SECONDS
        for worker in self._workers.values():
            try:
                worker.process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                worker.process.kill()
                worker.process.wait()
