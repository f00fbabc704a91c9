"""A form that is sent twice is acted on once, whatever became of the first answer."""

import re
import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx
import pytest

from tests.support.player import Player
from tests.support.visitor import Visitor

PASSWORD = "ten low cards"


def twin(browser):
    """The same browser, which will not have seen the next answer."""
    other = Visitor(browser.url)
    other.cookies = dict(browser.cookies)
    return other


def sent_every_way(browser, path, form):
    """Twice at once, again with both answers lost, and again with the answer's cookies."""
    with ThreadPoolExecutor() as pool:
        twins = [twin(browser), twin(browser)]
        answers = list(pool.map(lambda each: each.request("POST", path, data=form), twins))
    answers += [browser.request("POST", path, data=form) for _ in range(2)]
    assert (
        len({(each.status_code, each.headers.get("Location"), each.text) for each in answers}) == 1
    )
    assert twins[0].cookies == twins[1].cookies == browser.cookies
    return answers[0]


def sign_up_form(browser):
    name = secrets.token_hex(6)
    return browser.fill("/accounts/sign-up/", username=name, password1=PASSWORD, password2=PASSWORD)


def device_link(guest):
    return re.search(r"/accounts/continue/[^/]+/", guest.request("GET", "/accounts/device/").text)[
        0
    ]


def plays_at(browser, table):
    return f'data-key="{table["id"]}"' in browser.request("GET", "/").text


@pytest.fixture
def browser(site):
    return Visitor(site.url)


@pytest.mark.slow
def test_an_accounts_whole_life(browser):
    table = browser.make_table("Anna")
    form = sign_up_form(browser)
    assert sent_every_way(browser, "/accounts/sign-up/", form).status_code == 302
    assert plays_at(browser, table)

    for path, fields in {
        "/accounts/sign-out/": {},
        "/accounts/sign-in/": {"username": form["username"], "password": PASSWORD},
    }.items():
        assert sent_every_way(browser, path, browser.fill(path, **fields)).status_code == 302
    assert plays_at(browser, table)

    path = "/accounts/tokens/"
    page = sent_every_way(browser, path, browser.fill(path, label="Bot", old_password=PASSWORD))
    assert "new-token" in page.text
    assert browser.request("GET", path).text.count("/revoke/") == 1

    path = "/accounts/delete/"
    gone = sent_every_way(browser, path, browser.fill(path, old_password=PASSWORD))
    assert gone.headers["Location"] == "/"


def test_a_newcomer_gets_one_table_and_the_next_page_makes_another(browser):
    first, second = (
        sent_every_way(browser, "/computer/", browser.fill("/", level="easy")) for _ in range(2)
    )
    assert first.headers["Location"] != second.headers["Location"]
    assert browser.request("GET", "/").text.count("Computer (easy)") == 2


def test_a_newcomer_keeps_the_seat(site, browser):
    table = Player(site.url).make_table()
    path = httpx.URL(table["invite_url"]).path
    sent_every_way(browser, path, browser.fill(path, name="Anna"))
    assert plays_at(browser, table)


def test_a_device_link_serves_its_first_browser_and_no_other(site, browser):
    phone = Visitor(site.url)
    table = phone.make_table("Anna")
    link = device_link(phone)
    form = browser.fill(link)
    sent_every_way(browser, link, form)
    assert plays_at(browser, table)

    stranger = Visitor(site.url)
    own_form = stranger.fill("/accounts/sign-in/")
    assert stranger.request("POST", link, data=form).status_code == 403
    assert stranger.request("POST", link, data=own_form).status_code == 410
    assert stranger.session is None


@pytest.mark.slow
def test_a_token_is_not_shown_again_after_signing_out(browser):
    browser.sign_up(secrets.token_hex(6), PASSWORD)
    form = browser.fill("/accounts/tokens/", label="Bot", old_password=PASSWORD)
    assert "new-token" in browser.request("POST", "/accounts/tokens/", data=form).text
    browser.submit("/accounts/sign-out/")
    again = browser.request("POST", "/accounts/tokens/", data=form)
    assert again.headers["Location"].startswith("/accounts/sign-in/")


@pytest.mark.slow
def test_the_browser_hangs_up_on_its_first_request(site, browser):
    table = browser.make_table("Anna")
    form = sign_up_form(browser)
    body, url = urlencode(form), httpx.URL(site.url)
    with socket.create_connection((url.host, url.port)) as first:
        first.sendall(
            f"POST /accounts/sign-up/ HTTP/1.1\r\nHost: {url.host}:{url.port}\r\n"
            f"Cookie: {browser.cookie_header}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        Visitor(site.url).request("GET", "/rules/")  # meanwhile the password is being hashed
    assert browser.request("POST", "/accounts/sign-up/", data=form).status_code == 302
    assert plays_at(browser, table)


@pytest.mark.slow
def test_a_form_opened_before_becoming_a_guest_works_until_they_sign_up(browser):
    again, later = (browser.fill("/", level="easy") for _ in range(2))
    sign_up = sign_up_form(browser)
    first = browser.make_table("Anna")
    assert browser.request("POST", "/computer/", data=again).status_code == 302
    assert browser.request("POST", "/accounts/sign-up/", data=sign_up).status_code == 302
    assert plays_at(browser, first)
    assert browser.request("POST", "/computer/", data=later).status_code == 403
