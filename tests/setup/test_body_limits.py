import socket

import httpx
import pytest

KB = 1024


def in_chunks(body):
    return (body[start : start + 5000] for start in range(0, len(body), 5000))


def guest_of_size(size):
    return b'{"name": "Ann"}'.ljust(size)


@pytest.fixture(scope="module")
def client(site):
    with httpx.Client(base_url=site.url, timeout=30) as client:
        yield client


@pytest.mark.parametrize("framed", [bytes, in_chunks])
def test_64_kb_is_the_most(client, play_on, framed):
    assert client.post("/api/v1/guests", content=framed(guest_of_size(64 * KB))).status_code == 201
    for size in (64 * KB + 1, 8 * KB * KB):
        refused = client.post("/api/v1/guests", content=framed(guest_of_size(size)))
        assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
        assert "64 KB" in refused.json()["message"]
        play_on()


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 999999999999\r\n\r\n",
        b"Content-Length: 99999\r\nExpect: 100-continue\r\n\r\n",
        b"Content-Length: 99999\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b" " * (64 * KB + 1),
    ],
    ids=["declared", "expect", "upgrade", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_body(site, play_on, rest):
    with socket.create_connection(("127.0.0.1", site.port), timeout=15) as connection:
        connection.sendall(b"POST /api/v1/guests HTTP/1.1\r\nHost: localhost\r\n" + rest)
        play_on()
        with connection.makefile("rb") as answer:
            assert answer.read().startswith(b"HTTP/1.1 413 ")


def test_a_page_says_so_in_the_visitors_language(client):
    page = client.post("/new/", content=b"x" * 65 * KB, headers={"Accept-Language": "lv"})
    assert page.status_code == 413
    assert "ne vairāk kā 64 KB" in page.text


def test_a_file_that_is_too_large_leads_back_to_the_upload_form(client):
    page = client.post("/records/upload/", files={"record": ("photo.jpg", b"x" * 4096 * KB)})
    assert page.status_code == 413
    assert 'href="/records/upload/">Choose another file' in page.text


@pytest.mark.parametrize("framed", [bytes, in_chunks])
def test_only_a_record_may_be_1_mb_with_its_form(client, framed):
    def status(path, size):
        return client.post(path, content=framed(b"x" * size)).status_code

    assert status("/records/upload/?x=1", 1088 * KB) in {403, 404}  # It has no CSRF token.
    assert status("/records/upload/", 1088 * KB + 1) == 413
    assert status("/records/upload/more/", 65 * KB) == 413


def test_an_operator_can_change_the_limit(strict_site):
    refused = httpx.post(f"{strict_site.url}/api/v1/guests", content=guest_of_size(2 * KB + 1))
    assert (refused.status_code, refused.json()["message"]) == (
        413,
        "A request may be at most 2 KB.",
    )
