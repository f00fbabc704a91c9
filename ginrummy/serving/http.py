"""Daphne's HTTP, which by itself would store any body, on disk, before the site sees it."""

import asyncio
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from ginrummy.screening import body_limit
from ginrummy.serving.backlog import is_too_far_behind

MOST_PIPELINED = 16 * 1024
LINGER_SECONDS = 30
# Daphne obeys the first from anyone, and fails on either if it is not ASCII. The site uses neither.
IGNORED_HEADERS = (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol")


class BoundedRequest(WebRequest):  # type: ignore[misc]
    limit = 0
    size = 0  # as declared, or for a chunked body as seen so far
    _is_chunked = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    @property
    def is_too_large(self) -> bool:
        return self.size > self.limit

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()
        self.size, self._is_chunked = length or 0, length is None
        if self.is_too_large:
            self.requestHeaders.removeHeader(b"Expect")

    def handleContentChunk(self, data: bytes) -> None:
        if self._is_chunked:
            self.size += len(data)
        if not self.is_too_large:
            self.content.write(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        for name in IGNORED_HEADERS:
            self.requestHeaders.removeHeader(name)
        if self._is_chunked:
            self.requestHeaders.removeHeader(b"Transfer-Encoding")
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self.size])
        if self.is_too_large:
            # It goes on with its length but no body, for the site to refuse in the right words.
            self.content = BytesIO()
            self.requestHeaders.removeHeader(b"Upgrade")
            self.setHeader(b"Connection", b"close")
        super().requestReceived(command, path, version)

    async def wait_for_reader(self) -> None:
        """A long download goes at its reader's pace, and ends if the reader stops."""
        if self.sentLength <= settings.UNREAD_KB * 1024:
            return
        for _ in range(LINGER_SECONDS * 20):
            if self._disconnected or not is_too_far_behind(self.transport):
                return
            await asyncio.sleep(1 / 20)
        self.transport.abortConnection()


class BoundedChannel(HTTPChannel):
    requestFactory: Any = BoundedRequest
    requests: list[Any]
    transport: Any
    _path: Any
    _is_discarding = False
    _deadline: asyncio.TimerHandle | None = None

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        self._start_deadline()

    def connectionLost(self, reason: Any = None) -> None:
        self._end_deadline()
        super().connectionLost(reason)  # type: ignore[no-untyped-call]

    def dataReceived(self, data: bytes) -> None:
        if not (self._deadline or self._handlingRequest):
            self._start_deadline()
        super().dataReceived(data)  # type: ignore[no-untyped-call]

    def _start_deadline(self) -> None:
        """Twisted's own time limit starts again with every byte."""
        self._end_deadline()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(settings.REQUEST_SECONDS, self.transport.abortConnection)

    def _end_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None

    def allHeadersReceived(self) -> None:
        self._start_deadline()
        request = self.requests[-1]
        request.limit = body_limit(unquote(self._path.partition(b"?")[0].decode("latin1")))
        super().allHeadersReceived()  # type: ignore[no-untyped-call]
        if request.is_too_large:
            self.length = 0

    def rawDataReceived(self, data: bytes) -> None:
        if self._is_discarding:
            return
        super().rawDataReceived(data)
        if self._handlingRequest:
            # Twisted reads ahead without limit once the client has stopped reading.
            if not self._is_discarding and sum(map(len, self._dataBuffer)) > MOST_PIPELINED:
                self.transport.pauseProducing()
        elif self.requests and self.requests[-1].is_too_large:
            self.allContentReceived()

    def allContentReceived(self) -> None:
        self._end_deadline()
        if self.requests[-1].is_too_large:
            self._is_discarding, self.persistent = True, False
        if is_too_far_behind(self.transport):
            self._is_discarding = True
            self.setRawMode()  # type: ignore[no-untyped-call]
            self.transport.abortConnection()
        else:
            super().allContentReceived()  # type: ignore[no-untyped-call]

    def loseConnection(self) -> None:
        # A close would wait for ever on a client that does not read.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)
        if self._is_discarding:
            # Most clients send all before they read. Closing now would cost them the refusal.
            self.transport.loseWriteConnection()
        else:
            super().loseConnection()  # type: ignore[no-untyped-call]


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> BoundedChannel:
        channel = BoundedChannel()  # type: ignore[no-untyped-call]
        channel.factory, channel.timeOut = self, self.timeOut
        return channel
