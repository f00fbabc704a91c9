import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from games.accounts import services
from games.accounts.cookies import own_cookies
from games.accounts.signals import guest_merged


class Visitor(Client):
    """A browser with cookies of its own."""

    @property
    def session(self):
        sent = {name: cookie.value for name, cookie in self.cookies.items()}
        return SessionStore(own_cookies(sent).get("sessionid"))

    @property
    def user(self):
        return get_user(self)

    def sign_in(self, name, password="ten low cards", query="", **extra):
        fields = {"username": name, "password": password}
        return self.post(f"/accounts/sign-in/{query}", fields, **extra)


@pytest.fixture
def visitor(db):
    def arrive(user=None):
        browser = Visitor()
        if user:
            browser.force_login(user, services.SESSION_BACKEND)
        return browser

    return arrive


@pytest.fixture
def account(db):
    return services.create_account("Jānis", "ten low cards", "janis@example.org")


@pytest.fixture
def guest(db):
    return services.create_guest("Anna")


@pytest.fixture
def merges():
    heard = []

    def note(guest, account, **_):
        heard.append((guest, account))

    guest_merged.connect(note)
    yield heard
    guest_merged.disconnect(note)
