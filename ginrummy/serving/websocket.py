"""Daphne's WebSocket, with bounds on the time and the memory that one client can take."""

import asyncio
import socket
import time
from contextlib import suppress
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from ginrummy.serving.backlog import is_too_far_behind, send_at_once

MAX_MESSAGE = 64 * 1024
MOST_FRAGMENTS = 1024
NORMAL_CLOSE = 1000
SERVICE_RESTART = 1012

SLICE = 512  # bytes parsed at a time. One read can hold ten thousand frames.
MOST_QUEUED = 8  # messages that wait for the consumer before reading stops
MOST_SHARE = 0.05  # of the time, for parsing one socket's frames and answering its pings
BURST_SECONDS = 0.2  # of that share, which a quiet socket has in hand
PILED_UP_SECONDS = 0.0015  # of rest, for a message sent before the last one was taken
SHORTEST_REST = 0.005
SYSTEM_BUFFER = 64 * 1024  # Linux would let it grow to megabytes for a client that never reads.
LAST_WORDS_SECONDS = 5


class BoundedWebSocket(WebSocketProtocol):  # type: ignore[misc]
    _has_handshake = False
    _unparsed = b""
    _fragments = 0
    _rested_at = 0.0
    _rest: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        with suppress(OSError):
            handle = self.transport.getHandle()
            handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)

    def dataReceived(self, data: bytes) -> None:
        if not self._has_handshake:
            self._has_handshake = True
            head, gap, data = data.partition(b"\r\n\r\n")
            super().dataReceived(head + gap)
        self._unparsed += data
        if self._rest:
            self.transport.pauseProducing()
        else:
            self._parse()

    def _parse(self) -> None:
        """While anything is left unparsed nothing more is read, so TCP holds the client back."""
        self._rest = None
        while self._unparsed and self.state != self.STATE_CLOSED:
            now = time.monotonic()
            if now < self._rested_at or not self._is_consumer_ready():
                self.transport.pauseProducing()
                pause = max(self._rested_at - now, SHORTEST_REST)
                self._rest = asyncio.get_running_loop().call_later(pause, self._parse)
                return
            piece, self._unparsed = self._unparsed[:SLICE], self._unparsed[SLICE:]
            started, queued = time.thread_time(), self.application_queue.qsize()
            super().dataReceived(piece)
            owed = (time.thread_time() - started) / MOST_SHARE
            owed += PILED_UP_SECONDS * max(0, self.application_queue.qsize() - max(queued, 1))
            self._rested_at = max(self._rested_at, now - BURST_SECONDS) + owed
        self._unparsed = b""
        self.transport.resumeProducing()

    def _is_consumer_ready(self) -> bool:
        is_accepted = self.state != self.STATE_CONNECTING
        return bool(is_accepted and self.application_queue.qsize() < MOST_QUEUED)

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        self._fragments = 0

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        self._fragments += 1
        if self._fragments > MOST_FRAGMENTS:  # Empty ones add nothing to its size, but are kept.
            self.dropConnection(abort=True)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        """The limit is for what clients send. Autobahn would hold a large tournament to it too."""
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = MAX_MESSAGE

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        if self.state == self.STATE_OPEN and not (sync or chopsize or self.send_queue):
            data = send_at_once(self.transport, data)
        if not data:
            return
        super().sendData(data, sync, chopsize)
        if is_too_far_behind(self.transport):
            self.dropConnection(abort=True)

    def dropConnection(self, abort: bool = False) -> None:
        super().dropConnection(abort)
        if not abort:  # A polite close waits until the client has read everything.
            loop = asyncio.get_running_loop()
            loop.call_later(LAST_WORDS_SECONDS, self.transport.abortConnection)

    def serverClose(self, code: int | None = None) -> None:
        # The usual way refuses the standard codes, such as 1013 for "try again later".
        self.sendCloseFrame(code=code or NORMAL_CLOSE)

    def close_for_restart(self) -> None:
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=SERVICE_RESTART)
