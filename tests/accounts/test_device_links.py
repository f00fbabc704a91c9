import time

import pytest

from games.accounts import device_links, services


def link_of(browser):
    return browser.get("/accounts/device/?next=/t/abc/").context["link"]


def test_a_preview_changes_nothing_and_a_post_works_once(visitor, guest):
    first, second, third = visitor(guest), visitor(), visitor()
    link = link_of(first)
    assert "no-store" in second.get(link)["Cache-Control"]
    assert second.user.is_anonymous
    assert second.post(link).url == "/t/abc/"
    assert first.user == second.user == guest
    assert third.post(link).status_code == 410
    assert third.user.is_anonymous


def test_of_two_racing_browsers_one_gets_in(guest):
    code = device_links.make_code(guest)
    racers = [device_links.guest_for_code(code) for _ in range(2)]
    assert [device_links.use_up(racer) for racer in racers] == [True, False]


@pytest.mark.parametrize(("minutes", "status"), [(59, 200), (61, 410)])
def test_a_link_lasts_an_hour(visitor, guest, monkeypatch, minutes, status):
    link, later = link_of(visitor(guest)), time.time() + minutes * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert visitor().get(link).status_code == status


def test_cancelling_ends_links_and_other_devices(visitor, guest):
    browser, other_device = visitor(guest), visitor(guest)
    link = link_of(browser)
    browser.post("/accounts/device/")
    assert visitor().post(link).status_code == 410
    assert other_device.user.is_anonymous
    assert visitor().post(link_of(browser)).url == "/t/abc/"


def test_no_link_opens_an_account(visitor, guest, settings):
    settings.PUBLIC_URL = "https://gin.example"
    link = link_of(visitor(guest))
    account = services.create_account("Anna", "ten low cards", guest=guest)
    assert visitor().post(link).status_code == 410
    assert link_of(visitor(account)) == "https://gin.example/accounts/sign-in/?next=/t/abc/"


def test_an_altered_code_opens_nothing(guest):
    other = services.create_guest("Anna")
    code = device_links.make_code(guest)
    moved = f"{other.pk}.{code.partition('.')[2]}"
    for altered in moved, code[:-1], code + "\ud800", str(guest.pk), "9" * 30, "².a.b", "\0":
        assert device_links.guest_for_code(altered) is None


def test_opening_your_own_link_does_not_use_it_up(visitor, guest):
    browser = visitor(guest)
    link = link_of(browser)
    assert browser.get(link).url == "/t/abc/"
    assert visitor().get(link).status_code == 200


@pytest.mark.parametrize("is_guest", [True, False])
def test_a_browser_that_is_someone_else_must_choose(visitor, guest, account, merges, is_guest):
    present = services.create_guest("Pēteris") if is_guest else account
    browser, link = visitor(present), link_of(visitor(guest))
    assert ("loses their matches" in browser.post(link).text) == is_guest
    assert (browser.user, merges) == (present, [])
    assert browser.post(link, {"choice": "merge"}).url == "/t/abc/"
    assert (browser.user, merges) == (present, [(guest, present)])


@pytest.mark.parametrize(
    ("here", "joined"), [("Player", "Gita"), ("Spēlētājs", "Gita"), ("Pēteris", "Pēteris")]
)
def test_joining_keeps_a_chosen_name_over_a_stand_in(visitor, here, joined):
    browser = visitor(services.create_guest(here))
    link = link_of(visitor(services.create_guest("Gita")))
    assert f"here as <bdi>{joined}</bdi>" in browser.get(link).text
    browser.post(link, {"choice": "merge"})
    assert browser.user.name == joined


def test_switching_player_moves_no_matches(visitor, guest, account, merges):
    browser = visitor(account)
    browser.post(link_of(visitor(guest)), {"choice": "switch"})
    assert (browser.user, merges) == (guest, [])


def test_a_host_on_loopback_gets_a_link_that_a_phone_can_open(visitor, guest, settings):
    settings.LAN_URL = "http://192.168.1.5:8000"
    page = visitor(guest).get("/accounts/device/", HTTP_HOST="localhost:8000")
    assert page.context["link"].startswith("http://192.168.1.5:8000/accounts/continue/")
