"""What PostgreSQL cannot store, what happens while it is away, and what the log says of it."""

import asyncio
import gc
import io
import logging

import httpx
import pytest
from django.db import IntegrityError, OperationalError

from games.api import views
from tests.support.player import Player
from tests.support.postgres import PostgresServer
from tests.support.processes import wait_until

DECK = "7h Kd As"


@pytest.fixture(scope="module")
def database():
    with PostgresServer() as server:
        yield server


@pytest.fixture(scope="module")
def pg_site(database, start_lasting_site):
    site = start_lasting_site(redis=False, env={"DATABASE_URL": database.new_database()})
    yield site
    site.stop()


@pytest.fixture
def browser(pg_site):
    def sign(request):
        tokens = [text for name, text in client.cookies.items() if name.startswith("csrftoken")]
        request.headers["X-CSRFToken"] = "".join(tokens)

    options = {"headers": {"Accept-Language": "lv"}, "event_hooks": {"request": [sign]}}
    with httpx.Client(base_url=pg_site.url, timeout=30, **options) as client:
        client.get("/new/")
        yield client


@pytest.mark.needs("PostgreSQL")
def test_a_nul_finds_nothing_wherever_it_is(browser):
    for cookie in ("sessionid", "csrftoken", "messages", "django_language"):
        headers = {"Cookie": rf'{cookie}="abcdefgh\000"'}
        assert browser.get("/", headers=headers).status_code == 200
    for path in ("/t/a%00/", "/t/a%00/join/%00/", "/api/v1/tables/%00/record", "/static/%00"):
        assert browser.get(path).status_code == 404
    fields = {"username": "a\0", "password": "b", "c\0": "\0"}
    assert browser.post("/accounts/sign-in/?next=/%00", data=fields).status_code == 200
    fields["username"] = "a"
    assert browser.post("/accounts/sign-in/?%00=%00", data=fields).status_code == 200


@pytest.mark.needs("PostgreSQL")
def test_an_outage_is_explained_and_then_over(pg_site, database, browser):
    program = Player(pg_site.url)
    table = program.make_table()
    assert browser.post("/chat/name/", data={"name": "Anna"}).status_code == 200
    database.kill()
    for path in ("/", f"/t/{table['id']}/", "/rules/", "/accounts/", "/admin/", "/no/such/page"):
        page = browser.get(path)
        assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
        assert "Tūlīt būsim atpakaļ" in page.text
        assert "no-store" in page.headers["Cache-Control"]
    assert browser.post("/accounts/name/", data={"name": "Bo"}).status_code == 503
    for answer in (program.post("tables"), browser.get("/healthz")):
        assert (answer.status_code, answer.json()["code"]) == (503, "try_again")
    assert browser.get("/catalog.js").status_code == 200

    database.start()
    wait_until(lambda: browser.get("/healthz").status_code == 200, "the site to recover")
    assert "Anna" in browser.get("/").text
    assert "Traceback" not in pg_site.log
    assert table["id"] not in pg_site.log


@pytest.fixture
def log():
    [console] = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    stream = console.setStream(written := io.StringIO())
    yield written.getvalue
    console.setStream(stream)


@pytest.mark.parametrize("is_wrapped", [False, True])
def test_a_failed_request_logs_the_place_but_not_the_text(db, client, monkeypatch, log, is_wrapped):
    def break_a_constraint(name):
        try:
            raise IntegrityError(f"Failing row contains {DECK}")
        except IntegrityError as error:
            if is_wrapped:
                raise RuntimeError(str(error)) from error
            raise

    monkeypatch.setattr(views, "create_guest", break_a_constraint)
    client.raise_request_exception = False
    answer = client.post("/api/v1/guests", {}, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (500, "server_error")
    assert "IntegrityError" in log()
    assert "in break_a_constraint" in log()
    assert DECK not in log()


async def test_nor_does_a_forgotten_task_or_a_logged_argument(log):
    async def fail():
        raise OperationalError(DECK)

    await asyncio.wait([asyncio.create_task(fail())])
    gc.collect()
    logging.getLogger("daphne.server").error("Inside: %s", OperationalError(DECK))
    assert log().count("OperationalError") == 2
    assert DECK not in log()
