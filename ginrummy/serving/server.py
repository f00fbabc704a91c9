"""Daphne, run in this process on a socket that is already listening."""

import asyncio
import resource
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server, twisted_loop
from django.core.signals import request_finished
from django.db import connections
from twisted.internet import defer

from games.sockets import background

MAX_SOCKET_MESSAGE = 64 * 1024
SHUTDOWN_SECONDS = 3
OPEN_FILES = 10_240  # The most that macOS allows.


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            get_default_application(),
            endpoints=["adopted"],
            websocket_max_message_size=MAX_SOCKET_MESSAGE,
            websocket_max_frame_size=MAX_SOCKET_MESSAGE,
            ready_callable=self._adopt_listener,
        )
        # Daphne insists on an endpoint, but its own cannot take over an IPv6 socket.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready
        self._failure: Exception | None = None

    def run(self) -> None:
        _allow_many_sockets()
        request_finished.connect(_close_database_connections)
        super().run()
        if self._failure:
            raise self._failure

    def _adopt_listener(self) -> None:
        reactor = _reactor()
        reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, self.http_factory)
        twisted_loop.call_soon(self._loop_started)

    def _loop_started(self) -> None:
        try:
            background.start()
            self._on_ready()
        except Exception as error:  # The loop would log it and go on serving half a site.
            self._failure = error
            self.stop()

    def kill_all_applications(self) -> "defer.Deferred[None]":
        """Daphne's own misses the background loops, and trips over idle keep-alive connections."""
        return defer.Deferred.fromFuture(twisted_loop.create_task(_cancel_other_tasks()))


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


def _close_database_connections(**kwargs: Any) -> None:
    """Each HTTP request has a thread of its own, so nothing would use its connection again."""
    connections.close_all()


def _allow_many_sockets() -> None:
    """A shell's usual limit of 256 or 1,024 open files is less than one well-watched club."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
