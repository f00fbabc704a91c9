import pytest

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
