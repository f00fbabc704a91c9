"""Daphne, run in this process on a socket that is already listening."""

import asyncio
import gc
import logging
import os
import resource
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server, twisted_loop
from twisted.internet import defer
from twisted.internet.error import ReactorNotRunning

from games.services import health
from ginrummy.database_errors import damage_found
from ginrummy.serving.accepting import Acceptor, Loads
from ginrummy.serving.http import BoundedFactory, BoundedRequest
from ginrummy.serving.websocket import MAX_MESSAGE, BoundedWebSocket

log = logging.getLogger(__name__)

GRACE_SECONDS = 2  # for requests to be answered, and sockets to hear that they are closed
SHUTDOWN_SECONDS = 3
DEADLINE_SECONDS = 7  # for the whole stop, and less than a worker's parent allows it
HANDSHAKE_SECONDS = 60  # A crowd waits at the runtime's gate.
SHORT_COLLECTIONS = (2000, 5, 500)  # A command's larger ones would stall the tables for 50 ms.
SWITCH_SECONDS = 0.0005
OPEN_FILES = 10_240  # The most that macOS allows.


class SiteServer(Server):  # type: ignore[misc]
    def __init__(
        self, listener: socket.socket, on_ready: Callable[[], None], loads: Loads | None = None
    ) -> None:
        """`loads` is for a worker, which shares the listener with others."""
        # Only now: the site lists its static files as it loads, and they have just been made.
        from ginrummy.asgi import application, runtime

        self._runtime = runtime
        super().__init__(
            application,
            endpoints=["adopted"],
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_max_message_size=MAX_MESSAGE,
            websocket_max_frame_size=MAX_MESSAGE,
            ready_callable=lambda: twisted_loop.call_soon(self._loop_started),
        )
        # Daphne insists on an endpoint, but its own cannot take over an IPv6 socket.
        self.endpoints: list[str] = []
        self._listener = listener
        self._loads = loads
        self._on_ready = on_ready
        self._acceptor: Acceptor | None = None
        self._failure: Exception | None = None

    def run(self) -> None:
        _allow_many_sockets()
        damage_found.connect(health.note_damage)
        # A move takes the interpreter many times over, and waits this long each time for a page.
        sys.setswitchinterval(SWITCH_SECONDS)
        # A full collection would walk all of Django each time, and stall every table meanwhile.
        gc.freeze()
        gc.set_threshold(*SHORT_COLLECTIONS)
        super().run()
        if self._failure:
            raise self._failure

    def stop_when_readable(self, lifeline: socket.socket) -> None:
        def stop() -> None:
            twisted_loop.remove_reader(lifeline)
            with suppress(ReactorNotRunning):  # A signal came first.
                self.stop()

        twisted_loop.add_reader(lifeline, stop)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, BoundedRequest):
            await protocol.wait_for_reader()
        await super().handle_reply(protocol, message)

    def _loop_started(self) -> None:
        try:
            self.ws_factory.protocol = BoundedWebSocket
            self._acceptor = Acceptor(_reactor(), self._listener, BoundedFactory(self), self._loads)
            self._runtime.start()
            self._on_ready()
        except Exception as error:  # The loop would log it and go on serving half a site.
            self._failure = error
            self.stop()

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Daphne's own sends no close frames, misses the loops, and trips over idle connections."""
        deadline = threading.Timer(DEADLINE_SECONDS, self._leave_now)
        deadline.daemon = True
        deadline.start()
        return defer.Deferred.fromFuture(twisted_loop.create_task(self._wind_down()))

    def _leave_now(self) -> None:
        """Python would wait for every thread. What one has not committed, nobody has seen."""
        log.warning("Stopping without the work that is unfinished after %d s.", DEADLINE_SECONDS)
        os._exit(1 if self._failure else 0)

    async def _wind_down(self) -> None:
        if self._acceptor:
            self._acceptor.close()
        deadline = twisted_loop.time() + GRACE_SECONDS
        while twisted_loop.time() < deadline:
            busy = [each for each, state in self.connections.items() if _is_busy(state)]
            if not busy:
                break
            for connection in busy:
                if isinstance(connection, BoundedWebSocket):
                    connection.close_for_restart()
            await asyncio.sleep(0.02)
        await _cancel_other_tasks()


def _is_busy(state: dict[str, Any]) -> bool:
    return "application_instance" in state and not state["application_instance"].done()


async def _cancel_other_tasks() -> None:
    tasks = asyncio.all_tasks() - {asyncio.current_task()}
    for task in tasks:
        task.cancel()
    if tasks:
        await asyncio.wait(tasks, timeout=SHUTDOWN_SECONDS)


def _reactor() -> Any:
    # Importing it before daphne.server would install Twisted's default instead of asyncio's.
    from twisted.internet import reactor

    return reactor


def _allow_many_sockets() -> None:
    """A shell's usual limit of 256 or 1,024 open files is less than one well-watched club."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
