"""Answers HTTP requests on a few threads, in lanes, so that one kind cannot hold up the others.

Django by itself starts a thread for each request, and a crowd of those starves the moves.
"""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from games.refusals import Overloaded
from games.runtime.gate import Gate, HungUp
from ginrummy import error_pages
from ginrummy.screening import UPLOAD_PATH, TolerantRequest

MAILING_PATHS = ("/accounts/reset/", "/accounts/notices/mail/")
DOWNLOADS_AT_ONCE = 2  # each takes a thread, and a connection from the pool that moves need
PASSWORD_SECONDS = 0.4  # a first guess at what checking one takes
PASSWORD_PATIENCE = 9  # times the usual wait: a whole club signs in at once


class Lane:
    def __init__(self, name: str, threads: int, patience: float = 1, usual_time: float = 0.02):
        self.gate = Gate(threads, patience * settings.QUEUE_SECONDS, usual_time)
        self.threads = ThreadPoolExecutor(threads, name)


class LanesHandler(ASGIHandler):
    request_class = TolerantRequest

    def __init__(self) -> None:
        # All of a request runs on one thread, so it is finished even if its client hangs up.
        self.load_middleware(is_async=False)
        self._pages = Lane("pages", 2)
        self._forms = Lane("forms", 2)  # these write, and so may wait for a lock
        self._passwords = Lane("passwords", 2, PASSWORD_PATIENCE, PASSWORD_SECONDS)
        self._slow = Lane("slow", 2)
        self._health = Lane("health", 1)
        self._downloads = Gate(DOWNLOADS_AT_ONCE, settings.QUEUE_SECONDS)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:  # type: ignore[override]
        with suppress(RequestAborted, HungUp), await self.read_body(receive) as body:
            lane = self._lane_for(scope, body)
            response: HttpResponseBase | None
            try:
                async with lane.gate.turn(receive):
                    response = await asyncio.get_running_loop().run_in_executor(
                        lane.threads, contextvars.Context().run, self._answer, scope, body
                    )
                if response.streaming:
                    async with self._downloads.turn(receive):
                        await self._stream(response, receive, send)
                    return
            except Overloaded as refusal:
                request, unreadable = self.create_request(scope, body)
                response = error_pages.unavailable(request, refusal) if request else unreadable
            assert response is not None
            await self.send_response(response, send)

    def _lane_for(self, scope: dict[str, Any], body: IO[bytes]) -> Lane:
        path = scope["path"]
        if path == "/healthz":
            return self._health
        if scope["method"] == "POST" and path.startswith(("/accounts/", "/admin/")):
            has_password = b"password" in body.read()
            body.seek(0)
            if has_password:
                return self._passwords
        sends_mail = scope["method"] == "POST" and path in MAILING_PATHS
        if sends_mail or path.startswith(("/admin/", UPLOAD_PATH)):
            return self._slow
        return self._forms if scope["method"] == "POST" else self._pages

    def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(type(self), scope=scope)
        request, unreadable = self.create_request(scope, body)
        response = self.get_response(request) if request else unreadable
        assert response is not None
        if response.streaming:
            signals.request_finished.send(type(self))  # this thread's part is done
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """A download is made on a thread of its own, for as long as its reader stays."""
        sending = asyncio.create_task(self.send_response(response, send))
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _: sending.cancel())
        try:
            await asyncio.wait([sending])
            if not sending.cancelled():
                sending.result()
        finally:
            hang_up.cancel()
            await sync_to_async(response.close)()
            await sync_to_async(connections.close_all)()
