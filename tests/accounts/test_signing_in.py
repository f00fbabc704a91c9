from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from games.accounts import services
from games.accounts.cookies import RENEWED_ON, wire_name
from games.accounts.models import User
from games.accounts.signals import guest_merged
from games.refusals import Refusal

PASSWORD = "ten low cards"


def sign_up(browser, query="", **changes):
    fields = {"username": "Līga", "password1": PASSWORD, "password2": PASSWORD} | changes
    return browser.post(f"/accounts/sign-up/{query}", fields)


def test_signing_up_needs_no_email(visitor):
    browser = visitor()
    assert sign_up(browser, "?next=/t/abc/").url == "/t/abc/"
    assert (browser.user.name, browser.user.is_guest) == ("Līga", False)


def test_a_guest_becomes_the_account(visitor, guest):
    browser, other_device = visitor(guest), visitor(guest)
    sign_up(browser)
    assert (browser.user.pk, browser.user.name, browser.user.is_guest) == (guest.pk, "Līga", False)
    assert other_device.user.is_anonymous


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("username", {"username": "JĀNIS"}),
        ("username", {"username": "a\0"}),
        ("password1", {"password1": "password", "password2": "password"}),
        ("password2", {"password2": "something else"}),
        ("email", {"email": "nowhere"}),
    ],
)
def test_a_bad_field_is_named_and_the_guest_stays(visitor, account, guest, field, changes):
    browser = visitor(guest)
    assert list(sign_up(browser, **changes).context["form"].errors) == [field]
    assert browser.user.is_guest


def test_losing_the_race_for_a_name_leaves_the_guest_whole(account, guest):
    with pytest.raises(Refusal, match="name_taken"):
        services.create_account("jānis", PASSWORD, guest=guest)
    guest.refresh_from_db()
    assert (guest.name, guest.is_guest) == ("Anna", True)


def test_a_late_second_sign_up_cannot_overwrite_the_first(guest):
    services.create_account("First", PASSWORD, guest=guest)
    services.create_account("Second", PASSWORD, guest=guest)
    assert User.objects.get(pk=guest.pk).name == "First"


def test_any_spelling_signs_in(visitor, account):
    browser = visitor()
    assert browser.sign_in(" JA\u0304NIS ").url == "/"
    assert browser.user == account


@pytest.mark.parametrize(
    "target",
    ["https://example.org/", "//example.org", "/\\example.org", "javascript:x", "/a%0Ab", "lobby"],
)
def test_next_never_leaves_the_site(visitor, account, target):
    assert visitor().sign_in("Jānis", query=f"?next={target}").url == "/"


@pytest.mark.parametrize("page", ["/accounts/sign-in/", "/admin/login/"])
def test_signing_in_merges_the_guest_and_ends_its_access(visitor, account, guest, merges, page):
    User.objects.filter(pk=account.pk).update(is_staff=True)
    browser, other_device, token = visitor(guest), visitor(guest), services.issue_token(guest)
    browser.post(page, {"username": "Jānis", "password": "wrong"})
    assert merges == []
    browser.post(page, {"username": "Jānis", "password": PASSWORD})
    assert merges == [(guest, account)]
    assert browser.user == account
    assert User.objects.filter(pk=guest.pk, is_active=False).update(is_active=True) == 1
    assert other_device.user.is_anonymous
    assert services.user_for_token(token) is None


def test_a_merge_that_fails_changes_nothing(account, guest):
    def fail(guest, **_):
        services.rename_guest(guest, "Half done")
        raise RuntimeError

    guest_merged.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            services.merge_guest(guest, account)
    finally:
        guest_merged.disconnect(fail)
    guest.refresh_from_db()
    assert (guest.name, guest.is_active) == ("Anna", True)


def test_failures_lock_one_name_at_one_address_for_a_while(visitor, account, settings):
    services.create_account("Līga", PASSWORD)
    spellings = ["Jānis", "JĀNIS", "ja\u0304nis", "Jā\u200dnis", "Ｊānis"] * 2
    assert [visitor().sign_in(n, "wrong").status_code for n in spellings] == [200] * 9 + [429]
    assert "Try again in 15 minutes" in visitor().sign_in("Jānis").text
    assert visitor().sign_in("Līga").status_code == 302
    assert visitor().sign_in("Jānis", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert visitor().sign_in("Jānis").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - settings.AXES_COOLOFF_TIME)
    assert visitor().sign_in("Jānis").status_code == 302


@pytest.mark.parametrize("page", ["sign-in", "sign-up"])
@pytest.mark.parametrize("junk", ["", "\0", "\u200b", "ﷺ" * 100, "x" * 5000], ids=lambda j: len(j))
def test_junk_gets_the_form_back(visitor, page, junk):
    fields = dict.fromkeys(["username", "password", "password1", "email", "next"], junk)
    assert visitor().post(f"/accounts/{page}/", fields).context["form"].errors


def test_a_charset_that_can_spell_lone_surrogates_is_refused(visitor):
    body = b"".join(
        b'--x\r\nContent-Disposition: form-data; name="%s"\r\n\r\n+2AA-\r\n' % field
        for field in (b"username", b"password")
    )
    kind = "multipart/form-data; boundary=x; charset=utf-7"
    response = visitor().generic("POST", "/accounts/sign-in/", body + b"--x--\r\n", kind)
    assert response.status_code == 400


def test_an_account_signs_out_by_post_only(visitor, account):
    browser = visitor(account)
    browser.get("/accounts/sign-out/")
    assert browser.user == account
    assert browser.post("/accounts/sign-out/?next=/t/abc/").url == "/t/abc/"
    assert browser.user.is_anonymous


def test_a_guest_is_warned_before_signing_out(visitor, guest):
    browser = visitor(guest)
    assert "lose your matches" in browser.post("/accounts/sign-out/", follow=True).text
    assert browser.user == guest
    browser.post("/accounts/sign-out/", {"confirmed": ""})
    assert browser.user.is_anonymous


def test_a_guests_year_restarts_on_each_day_that_they_visit(visitor, guest):
    browser = visitor(guest)
    session = browser.session
    session[RENEWED_ON] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    assert browser.get("/accounts/").cookies[wire_name("sessionid")]["max-age"] >= 365 * 86400
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=365)
    assert wire_name("sessionid") not in browser.get("/accounts/").cookies
