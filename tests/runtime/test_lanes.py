"""Which requests can hold up which. The views are stand-ins that finish when they are told to."""

import asyncio
import threading

import pytest
from asgiref.testing import ApplicationCommunicator
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import reverse

from ginrummy.lanes import DOWNLOADS_AT_ONCE, LanesHandler

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 15


async def request(handler, method, path):
    client = ApplicationCommunicator(handler, {"type": "http", "method": method, "path": path})
    await client.send_input({"type": "http.request"})
    return client


async def status_of(client):
    return (await client.receive_output(PATIENCE))["status"]


async def test_a_silent_mail_server_holds_up_no_other_form():
    handler, reset, mail_is_sent = LanesHandler(), reverse("accounts:reset"), threading.Event()

    def view(request):
        if request.path == reset:
            mail_is_sent.wait()
        return HttpResponse()

    handler.get_response = view
    try:
        resets = [await request(handler, "POST", reset) for _ in range(5)]
        assert await status_of(await request(handler, "POST", "/api/v1/tables")) == 200
    finally:
        mail_is_sent.set()
    assert [await status_of(each) for each in resets] == [200] * 5


async def test_downloads_take_turns_and_one_that_is_given_up_frees_its_place():
    handler, begun, may_end = LanesHandler(), asyncio.Queue(), asyncio.Event()

    async def chunks(path):
        begun.put_nowait(int(path[1:]))
        await may_end.wait()
        yield b"all"

    def view(request):
        return (
            HttpResponse() if request.path == "/" else StreamingHttpResponse(chunks(request.path))
        )

    handler.get_response = view
    clients = [await request(handler, "GET", f"/{number}") for number in range(8)]
    first = [await asyncio.wait_for(begun.get(), PATIENCE) for _ in range(DOWNLOADS_AT_ONCE)]
    assert await status_of(await request(handler, "GET", "/")) == 200  # it came after them all
    assert begun.empty()

    await clients[first[0]].send_input({"type": "http.disconnect"})
    assert await asyncio.wait_for(begun.get(), PATIENCE) not in first
    may_end.set()
    assert [await status_of(each) for each in clients] == [200] * 8
    await asyncio.gather(*(each.wait(PATIENCE) for each in clients))
