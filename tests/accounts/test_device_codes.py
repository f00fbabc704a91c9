from datetime import timedelta

import pytest

from games.accounts import device_links
from games.accounts.models import DeviceCode


def enter(browser, code):
    return browser.post("/accounts/code/", {"code": code})


def test_a_code_leads_to_the_link_and_ends_with_it(visitor, guest):
    code = visitor(guest).get("/accounts/device/").context["short_code"]
    app = visitor()
    app.post(enter(app, f" {code.lower().replace('-', ' ')}").url)
    assert app.user == guest
    assert "mistyped, used" in enter(visitor(), code).text


def test_an_account_has_no_code(visitor, account):
    assert 'device-code"' not in visitor(account).get("/accounts/device/").text
    assert not DeviceCode.objects.exists()


@pytest.mark.parametrize("why", ["old", "crowded out", "cancelled"])
def test_a_code_lapses(why, visitor, guest, monkeypatch):
    if why == "old":
        monkeypatch.setattr(device_links, "SHORT_CODE_LIFETIME", timedelta())
    code = device_links.make_short_code(guest)
    if why == "cancelled":
        visitor(guest).post("/accounts/device/")
    elif why == "crowded out":
        for _ in range(device_links.SHORT_CODES_AT_ONCE):
            device_links.make_short_code(guest)
    assert "mistyped, used" in enter(visitor(), code).text


def test_only_wrong_codes_count_toward_the_limit(visitor, guest, monkeypatch):
    monkeypatch.setattr(device_links, "WRONG_CODES_PER_HOUR", 2)
    code = device_links.make_short_code(guest)
    tries = [code, code, "wrong", code, "wrong", code]
    assert [enter(visitor(), each).status_code for each in tries] == [302, 302, 200, 302, 200, 429]
