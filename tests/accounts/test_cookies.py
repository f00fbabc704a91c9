"""Sites on one host get each other's cookies, and must leave them alone."""

import httpx
import pytest

from games.accounts.cookies import wire_name
from tests.operations.kept import BACKUP
from tests.support.visitor import Visitor

YEAR = 365 * 86400
RENEW = (
    "from datetime import UTC, datetime;"
    "Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC));"
    "print(*(s.pk for s in Session.objects.all() if '_auth_user_id' in s.get_decoded()))"
)


def test_another_apps_cookies_are_neither_read_nor_written(visitor, account):
    browser = visitor()
    theirs = dict.fromkeys(("sessionid", "csrftoken", "messages", "django_language"), "x" * 32)
    browser.cookies.load(theirs)
    browser.get("/accounts/sign-in/")
    browser.sign_in("Jānis")
    assert browser.user == account
    browser.post("/language/", {"language": "lv"})
    browser.post("/accounts/sign-out/")
    assert "lv" in browser.get("/").headers["Content-Language"]
    assert {name: browser.cookies[name].value for name in theirs} == theirs
    assert set(browser.cookies) == {*theirs, *map(wire_name, theirs)}
    assert browser.cookies[wire_name("sessionid")].value == ""


def test_the_released_cookies_are_adopted_before_another_site_overwrites_them(visitor, guest):
    browser = visitor(guest)
    browser.cookies["django_language"] = "lv"
    answer = browser.get("/rules/")
    assert answer.cookies[wire_name("sessionid")]["httponly"]
    for name in ("sessionid", "django_language"):
        assert answer.cookies[wire_name(name)]["max-age"] >= YEAR
    browser.cookies.load({"sessionid": "x" * 32, "django_language": "en"})
    assert "Mans konts" in browser.get("/accounts/").text


def test_a_chosen_language_outlives_the_browser(visitor):
    answer = visitor().post("/language/", {"language": "lv"})
    assert answer.cookies[wire_name("django_language")]["max-age"] >= YEAR


def test_a_late_answer_to_a_dead_session_deletes_no_cookie(visitor):
    browser = visitor()
    browser.cookies[wire_name("sessionid")] = "x" * 32
    assert wire_name("sessionid") not in browser.get("/lobby/lists/").cookies


def test_a_form_left_open_across_the_upgrade_is_taken(site):
    browser = Visitor(site.url)
    form = browser.fill("/accounts/sign-in/", level="easy")
    browser.cookies = {name.split("_")[0]: text for name, text in browser.cookies.items()}
    browser.request("GET", "/")  # in another tab
    assert browser.request("POST", "/computer/", data=form).status_code == 302


@pytest.mark.slow
def test_two_sites_from_one_released_backup_part_ways_and_keep_their_names(start_site, tmp_path):
    first, second = (start_site(redis=False, start=False) for _ in range(2))
    for site in (first, second):
        site.manage("restore", BACKUP)
        key = min(site.manage("shell", "-v", "0", "-c", RENEW).split())
        site.start()
    here, there = Visitor(first.url, key), Visitor(second.url)
    there.cookies = here.cookies  # one browser
    here.submit("/accounts/sign-out/", confirmed="")
    table = here.make_table("Anna")
    assert there.request("GET", "/accounts/").status_code == 200
    assert here.cookies["sessionid"] == key

    first.manage("backup", tmp_path / "first")
    second.stop()
    moved = start_site(redis=False, env={"GINRUMMY_SECRET_KEY": "another key " * 5}, start=False)
    moved.manage("restore", tmp_path / "first")
    here.url = moved.start().url
    with here.connect(table) as socket:
        assert socket.state["seat"] == 0
    assert not httpx.get(moved.url + "/healthz", trust_env=False).cookies
