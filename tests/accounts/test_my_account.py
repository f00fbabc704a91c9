import pytest
from axes.models import AccessAttempt

NEW = {"new_password1": "a run of hearts", "new_password2": "a run of hearts"}


@pytest.mark.parametrize("page", ["", "name/", "password/", "email/", "device/"])
def test_a_stranger_signs_in_first_and_comes_back(visitor, account, page):
    browser = visitor()
    query = browser.get(f"/accounts/{page}").url.removeprefix("/accounts/sign-in/")
    assert browser.sign_in("Jānis", query=query).url == f"/accounts/{page}"


@pytest.mark.parametrize("page", ["password", "email"])
def test_a_guest_is_offered_an_account_instead(visitor, guest, page):
    assert visitor(guest).post(f"/accounts/{page}/").url == "/accounts/sign-up/"


def test_changing_the_password_signs_out_only_other_devices(visitor, account):
    browser, other_device = visitor(account), visitor(account)
    refused = browser.post("/accounts/password/", {"old_password": "wrong", **NEW})
    assert list(refused.context["form"].errors) == ["old_password"]
    browser.post("/accounts/password/", {"old_password": "ten low cards", **NEW})
    assert browser.user.check_password("a run of hearts")
    assert other_device.user.is_anonymous


@pytest.mark.parametrize("email", ["new@example.org", ""])
def test_changing_the_email_needs_the_password(visitor, account, email):
    browser = visitor(account)
    browser.post("/accounts/email/", {"email": email, "old_password": "wrong"})
    assert browser.user.email == "janis@example.org"
    browser.post("/accounts/email/", {"email": email, "old_password": "ten low cards"})
    assert browser.user.email == email


def test_only_a_guest_can_change_name_and_it_stays_text(visitor, account, guest):
    page = visitor(guest).post("/accounts/name/", {"name": "<i>Ann"}, follow=True).text
    assert "&lt;i&gt;Ann" in page
    assert "<i>Ann" not in page
    browser = visitor(account)
    browser.post("/accounts/name/", {"name": "Other"})
    assert browser.user.name == "Jānis"


@pytest.mark.parametrize("page", ["password", "email", "tokens", "delete"])
def test_guesses_at_the_current_password_meet_the_sign_in_lock(visitor, account, settings, page):
    settings.AXES_FAILURE_LIMIT = 2
    browser, fields = visitor(account), {"email": "new@example.org", "label": "Bot", **NEW}

    def post(password):
        return browser.post(f"/accounts/{page}/", fields | {"old_password": password})

    assert [post("a near miss").status_code for _ in range(2)] == [200, 429]
    refused = post("ten low cards")
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert "Too many wrong passwords. Try again in 15 minutes." in refused.text
    assert (browser.user.password, browser.user.email) == (account.password, account.email)
    assert not account.tokens.exists()
    assert visitor().sign_in("Jānis").status_code == 429
    stored = AccessAttempt.objects.get().post_data
    assert not any(secret in stored for secret in ("near miss", "hearts", "example.org"))

    AccessAttempt.objects.update(attempt_time=account.date_joined - settings.AXES_COOLOFF_TIME)
    assert post("ten low cards").status_code == (200 if page == "tokens" else 302)


def test_the_admin_site_has_no_password_page_without_that_lock(visitor, account):
    account.is_staff = True
    account.save()
    browser = visitor(account)
    page = browser.post("/admin/password_change/", {"old_password": "ten low cards", **NEW}).url
    assert browser.user.password == account.password
    assert browser.post(page, {"old_password": "ten low cards", **NEW}).url == "/admin/"
