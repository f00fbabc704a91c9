"""Limits that go by the visitor's address, and where that address comes from."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.sync.client import connect

from ginrummy.proxies import with_real_client

CSRF = "a" * 32


def new_guest(site, forwarded):
    headers = {"X-Forwarded-For": forwarded}
    url = f"{site.url}/api/v1/guests"
    return httpx.post(url, json={"name": "Ann"}, headers=headers, verify=False, timeout=30)


def submit(site, path, forwarded, **fields):
    headers = {"X-Forwarded-For": forwarded, "Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
    return httpx.post(site.url + path, data=fields, headers=headers, verify=False, timeout=30)


@pytest.mark.parametrize(
    ("proxies", "lines", "client"),
    [
        (0, ["192.0.2.1"], "peer"),
        (1, [], "peer"),
        (1, ["192.0.2.9, 192.0.2.1"], "192.0.2.1"),
        (2, ["192.0.2.9,192.0.2.1", "192.0.2.2"], "192.0.2.1"),
        (2, ["192.0.2.1"], "peer"),
        (1, ["192.0.2.1:443"], "192.0.2.1"),
        (1, ["[2001:DB8::1]:443"], "2001:db8::1"),
        (1, ["192.0.2.9, unknown\xff"], "peer"),
    ],
)
def test_the_address_is_counted_from_the_right(settings, proxies, lines, client):
    settings.TRUSTED_PROXIES = proxies
    headers = [(b"x-forwarded-for", line.encode("latin1")) for line in lines]
    assert with_real_client({"headers": headers, "client": ["peer", 1]})["client"][0] == client


@pytest.mark.slow
def test_two_processes_let_in_no_more_than_one_allowance(strict_site, start_site, play_on_strictly):
    sites = [strict_site, start_site(beside=strict_site)]
    with ThreadPoolExecutor(10) as pool:
        asked = [
            pool.submit(new_guest, sites[n % 2], f"192.0.2.{n}, 2001:db8:0:1::{n}")
            for n in range(10)
        ]
        play_on_strictly()
    answers = sorted((each.result() for each in asked), key=lambda answer: answer.status_code)
    assert [answer.status_code for answer in answers] == [201] * 4 + [429] * 6
    assert answers[-1].json()["code"] == "too_many_sign_ups"
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 3600

    page = submit(strict_site, "/chat/name/", "2001:db8:0:1::ff", name="Ann")
    assert (page.status_code, page.json()["code"]) == (429, "too_many_sign_ups")
    assert new_guest(strict_site, "2001:db8:0:2::1").status_code == 201
    play_on_strictly()


@pytest.mark.slow
def test_wrong_passwords_lock_out_only_the_visitor_who_typed_them(strict_site, play_on_strictly):
    def guess(address):
        return submit(strict_site, "/accounts/sign-in/", address, username="Ann", password="no")

    assert guess("2001:db8:0:3::1").status_code == 200
    locked = guess("2001:db8:0:3::2")
    assert (locked.status_code, locked.headers["Retry-After"]) == (429, "900")
    assert "Too many attempts" in locked.text
    play_on_strictly()
    assert guess("192.0.2.20").status_code == 200


def test_sockets_are_counted_by_the_forwarded_address(strict_site):
    def lobby(address):
        headers = {"X-Forwarded-For": address}
        return connect(f"{strict_site.ws_url}/ws/lobby/", additional_headers=headers, proxy=None)

    with lobby("192.0.2.30") as first, lobby("192.0.2.31") as other, lobby("192.0.2.30") as second:
        assert json.loads(second.recv(15))["code"] == "too_many_sockets"
        for socket in (first, other):
            socket.send('{"type": "ping"}')
            assert json.loads(socket.recv(15))["type"] != "error"
