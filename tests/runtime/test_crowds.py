"""A real server, with more people at its door than it serves at once."""

import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil
import pytest

from tests.support.player import deal, play_move, seat_two
from tests.support.processes import wait_until


def send(stack, site, request):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
    connection.sendall(request.encode())
    return connection


def sign_in(number):
    """It passes the CSRF check, so that its password is hashed."""
    token = "a" * 32
    body = f"csrfmiddlewaretoken={token}&username=Nobody{number}&password=wrong"
    return (
        "POST /accounts/sign-in/ HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: text/html\r\n"
        f"Cookie: {{cookie}}={token}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    )


@pytest.mark.slow
def test_past_what_it_can_serve_it_refuses_sign_ins_but_no_page_and_no_move(start_site):
    site = start_site(redis=False, env={"GINRUMMY_QUEUE_SECONDS": "1"})
    table, host, friend = seat_two(site.url)
    [cookie] = httpx.get(f"{site.url}/accounts/sign-in/", trust_env=False).cookies
    with ExitStack() as stack:
        sockets = [stack.enter_context(player.connect(table)) for player in (host, friend)]
        deal(sockets)
        waiting = [send(stack, site, sign_in(n).format(cookie=cookie)) for n in range(300)]
        answer = b""
        while not answer.startswith(b"HTTP/1.1 503"):
            first = select.select(waiting, [], [], 60)[0][0]
            waiting.remove(first)
            answer = first.recv(65536)
        assert b"Retry-After: 5" in answer
        assert play_move(sockets)["hand"]["log"]
        for path in "/", "/healthz":
            assert httpx.get(site.url + path, trust_env=False, timeout=60).status_code == 200
        assert psutil.Process(site.process.pid).num_threads() < 25


@pytest.mark.slow
def test_a_crowd_of_pages_and_sockets_is_served_whole_on_a_few_threads(start_site):
    site = start_site(redis=False, env={"GINRUMMY_QUEUE_SECONDS": "600"})
    table, host, _ = seat_two(site.url)
    server = psutil.Process(site.process.pid)
    with ExitStack() as stack, ThreadPoolExecutor(40) as threads:
        page = "GET /lobby/lists/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        pages = [send(stack, site, page) for _ in range(100)]
        sockets = threads.map(lambda _: host.connect(table), range(40))
        assert [stack.enter_context(each).state["seat"] for each in sockets] == [0] * 40
        assert {each.recv(12) for each in pages} == {b"HTTP/1.1 200"}
        assert server.num_threads() < 25


@pytest.mark.slow
def test_two_sites_on_one_redis_do_not_hear_each_other_and_no_card_crosses_it(
    start_site, redis_server
):
    one, _ = (start_site(redis=f"{redis_server.url}/{number}") for number in (1, 2))
    with redis_server.client() as redis, redis.pubsub(ignore_subscribe_messages=True) as ear:
        groups = {b"ginrummy.1.__group__tables", b"ginrummy.2.__group__tables"}
        wait_until(lambda: set(redis.pubsub_channels("*tables")) == groups, "both to subscribe")
        assert {count for _, count in redis.pubsub_numsub(*groups)} == {1}
        ear.psubscribe("*tables")
        ear.get_message(timeout=5)
        table, host, friend = seat_two(one.url)
        with host.connect(table) as north, friend.connect(table) as south:
            deal([north, south])
            play_move([north, south])
        heard = list(iter(lambda: ear.get_message(timeout=0.2), None))
    assert {message["channel"] for message in heard} == {b"ginrummy.1.__group__tables"}
    assert all(table["id"].encode() in message["data"] for message in heard)
    assert max(len(message["data"]) for message in heard) < 200


@pytest.mark.slow
def test_a_socket_that_cannot_be_let_in_is_told_to_try_again(start_site, tmp_path):
    (tmp_path / "impatient.py").write_text("from ginrummy.settings import *\nQUEUE_SECONDS = 0\n")
    env = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "impatient"}
    site = start_site(redis=False, env=env)
    handshake = (
        "GET /ws/pages/watch/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    server, close_frame = psutil.Process(site.process.pid), b"\x88\x02"
    with ExitStack() as stack:
        server.suspend()  # so that they all arrive at once
        try:
            heard = {send(stack, site, handshake): b"" for _ in range(100)}
        finally:
            server.resume()
        for connection, said in heard.items():
            while not (b'"section"' in said or close_frame in said[:-2]):
                said += connection.recv(65536) or pytest.fail("It was dropped without a word.")
            heard[connection] = said
    closes = {said[-4:] for said in heard.values() if b'"overloaded"' in said}
    assert closes == {close_frame + (1013).to_bytes(2)}
