import pytest
from django.contrib.auth.models import Group, Permission

from games.accounts import services
from games.accounts.models import User

NO_TOKENS = {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0}
NEW_PASSWORD = {"password1": "a run of hearts", "password2": "a run of hearts"}


@pytest.fixture
def root(visitor):
    return visitor(User.objects.create_superuser("Root"))


@pytest.fixture
def staff(visitor):
    """Has every permission that can be granted, but is no superuser."""
    user = User.objects.create_user("Staff", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    return visitor(user)


def page(user, part="change"):
    return f"/admin/accounts/user/{user.pk}/{part}/"


def change_everything(browser, account):
    services.issue_token(account)
    fields = {
        "username": "Jānis",
        "email": "taken@example.org",
        "is_superuser": "on",
        "tokens-TOTAL_FORMS": 1,
        "tokens-INITIAL_FORMS": 1,
        "tokens-0-id": account.tokens.get().pk,
        "tokens-0-DELETE": "on",
    }
    assert browser.post(page(account), fields).status_code == 302
    browser.post(page(account, "password"), NEW_PASSWORD)
    account.refresh_from_db()
    return {
        "active": not account.is_active,
        "email": account.email == "taken@example.org",
        "permissions": account.is_superuser,
        "tokens": not account.tokens.exists(),
        "password": account.check_password("a run of hearts"),
    }


def test_a_superuser_may_change_everything(root, account):
    assert all(change_everything(root, account).values())


def test_staff_may_deactivate_but_not_take_over(staff, account):
    changes = change_everything(staff, account)
    assert [what for what, changed in changes.items() if changed] == ["active"]


def test_staff_cannot_touch_admins_or_groups(staff, root):
    group = Group.objects.create(name="Keepers")
    group_page = f"/admin/auth/group/{group.pk}/change/"
    for url in page(root.user), page(staff.user), "/admin/accounts/user/add/", group_page:
        assert staff.post(url, {"username": "x", "name": "x"}).status_code == 403


def test_no_page_shows_a_secret(root, staff, account, guest):
    for user in account, guest:
        token = services.issue_token(user, "My bot")
        for browser in root, staff:
            text = browser.get(page(user)).text
            assert "My bot" in text
            for secret in token, user.tokens.get().digest, user.password[:10], "/continue/":
                assert secret not in text


def test_names_follow_the_same_rules(root, account):
    other = services.create_account("Līga", "ten low cards")
    for url in page(other), "/admin/accounts/user/add/":
        for name in "JĀNIS", "a\u202eb":
            response = root.post(url, {"username": name, **NEW_PASSWORD, **NO_TOKENS})
            assert list(response.context["adminform"].form.errors) == ["username"]
    root.post(page(other), {"username": "Ilze", **NO_TOKENS})
    root.post("/admin/accounts/user/add/", {"username": "Pēteris", **NEW_PASSWORD})
    assert User.objects.get_by_natural_key("ILZE").name == "Ilze"
    assert User.objects.get_by_natural_key("pēteris").check_password("a run of hearts")


def test_a_guest_can_be_found_and_renamed_but_gets_no_password(root, guest):
    assert list(root.get("/admin/accounts/user/?q=anna").context["cl"].result_list) == [guest]
    root.post(page(guest), {"name": "Polite", **NO_TOKENS})
    assert User.objects.get(pk=guest.pk).name == "Polite"
    assert root.post(page(guest, "password"), NEW_PASSWORD).status_code == 403
