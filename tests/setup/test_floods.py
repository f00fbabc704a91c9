"""Clients that send too much, or read nothing. Each is a bare TCP connection."""

import base64
import socket
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from django.contrib.staticfiles import finders

from ginrummy.serving.listener import listen
from tests.support.player import seat_two
from tests.support.processes import wait_until

MB = 1024 * 1024
TEXT, MORE_OF_IT, PING, PONG, FINAL = 1, 0, 9, 10, 0x80


def frame(kind, payload=b""):
    size = len(payload)
    masked_size = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([kind]) + masked_size + bytes(4) + payload


@contextmanager
def bare_connection(site):
    with socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MB // 4)
        connection.settimeout(15)
        connection.connect(("127.0.0.1", site.port))
        yield connection


@contextmanager
def bare_websocket(site, path="/ws/lobby/"):
    with bare_connection(site) as connection:
        connection.sendall(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 101"
        yield connection


def send_until_held_back(connection, unit, most):
    """How many bytes went out in a second, or before the server stopped taking them."""
    batch, sent = unit * (64 * 1024 // len(unit)), 0
    connection.settimeout(0.3)
    end = time.monotonic() + 1  # A server that reads slowly may never stop for that long.
    with suppress(TimeoutError):
        while sent < most and time.monotonic() < end:
            connection.sendall(batch)
            sent += len(batch)
    return sent


def is_dropped(connection, site):
    port = connection.getsockname()[1]
    held = psutil.Process(site.process.pid).net_connections("tcp")
    return not any(each.raddr and each.raddr.port == port for each in held)


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit",
    [
        frame(FINAL | TEXT, b"junk" * 1000),
        frame(FINAL | PING, b"x" * 125),
        frame(FINAL | PONG, b"x" * 125),
    ],
    ids=["messages", "pings", "pongs"],
)
def test_a_flood_is_held_back_while_another_table_plays_on(site, play_on, unit):
    table, _, _ = seat_two(site.url)
    with bare_websocket(site, f"/ws/tables/{table['id']}/") as flooder:
        # What does go out waits in the two ends' system buffers.
        assert send_until_held_back(flooder, unit, 64 * MB) < 6 * MB
        for _ in range(3):
            play_on()


def test_the_system_keeps_little_of_a_flood_however_fast_it_was_read_before():
    with listen("127.0.0.1", 0) as listener, socket.socket() as flooder:
        listener.settimeout(15)
        flooder.connect(listener.getsockname())
        flooder.setblocking(False)
        with listener.accept()[0] as served:
            for _ in range(500):
                with suppress(BlockingIOError):
                    flooder.send(bytes(MB))
                served.recv(8 * MB)
            assert served.getsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF) < MB / 2


def test_another_table_does_not_wait_for_a_pile_of_pings(site, play_on):
    play_on()
    with bare_websocket(site) as flooder:
        flooder.sendall(frame(FINAL | PING) * 10_000)
        while bytes([FINAL | PONG]) not in flooder.recv(512):
            pass
        play_on()
        flooder.settimeout(0.005)
        answered = b""
        with suppress(TimeoutError):
            while more := flooder.recv(MB):
                answered += more
        assert answered.count(FINAL | PONG) < 9000


def test_messages_that_were_held_back_all_arrive(site):
    table, host, _ = seat_two(site.url)
    with host.connect(table) as north:
        for _ in range(300):
            north.ws.send("junk" * 200)
        codes = [north.read("error")["code"] for _ in range(300)]
        assert set(codes) == {"bad_message", "rate_limited"}
        north.send("ping")
        assert north.read("pong")


@pytest.mark.slow
def test_a_socket_that_reads_nothing_is_dropped(strict_site, play_on_strictly):
    with bare_websocket(strict_site) as deaf:
        with suppress(ConnectionError):
            deaf.sendall(frame(FINAL | PING, b"x" * 125) * 4000)
        play_on_strictly()
        wait_until(lambda: is_dropped(deaf, strict_site), "the server to drop it", timeout=15)
    play_on_strictly()


def test_requests_whose_answers_are_never_read_are_dropped(site, play_on):
    request = b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with bare_connection(site) as deaf:
        deaf.sendall(request * 100)
        assert deaf.recv(12) == b"HTTP/1.1 200"
        play_on()
        wait_until(lambda: is_dropped(deaf, site), "the server to drop it", timeout=15)


def test_a_download_may_be_longer_than_what_may_stay_unread(strict_site):
    name = "admin/js/vendor/xregexp/xregexp.js"
    headers = {"Accept-Encoding": "identity"}
    download = httpx.get(f"{strict_site.url}/static/{name}", headers=headers)
    assert len(download.content) > 4 * 64 * 1024
    assert download.content == Path(finders.find(name)).read_bytes()


def test_a_flood_of_requests_is_held_back(site, play_on):
    with bare_connection(site) as flooder:
        request = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
        assert send_until_held_back(flooder, request, 64 * MB) < 6 * MB
        play_on()


def test_a_message_of_endless_empty_fragments_is_dropped(site, play_on):
    with bare_websocket(site) as endless:
        endless.sendall(frame(TEXT) + frame(MORE_OF_IT) * 2000)
        play_on()
        wait_until(lambda: is_dropped(endless, site), "the server to drop it", timeout=15)
