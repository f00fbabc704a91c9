import os
import re
import socket
import subprocess
import sys

import pytest
from django.core.cache import cache

from games.accounts import services

NEW = {"new_password1": "a run of hearts", "new_password2": "a run of hearts"}


@pytest.fixture(autouse=True)
def mail_configured(settings):
    settings.MAIL_CONFIGURED = True
    cache.clear()


def ask(browser, email="JANIS@example.org", query="", **extra):
    return browser.post(f"/accounts/reset/{query}", {"email": email}, **extra)


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def test_the_link_works_once_lifts_a_lockout_and_keeps_next(visitor, account, mailoutbox, settings):
    settings.AXES_FAILURE_LIMIT = 1
    browser = visitor()
    assert browser.sign_in("Jānis", "wrong").status_code == 429
    ask(browser, query="?next=/t/abc/")
    link = link_in(mailoutbox[0])
    assert browser.post(browser.get(link).url, NEW).url == "/accounts/sign-in/?next=/t/abc/"
    browser.sign_in("Jānis", "a run of hearts")
    assert browser.user == account
    assert "used already" in visitor().get(link).text


def test_known_and_unknown_addresses_get_one_answer(visitor, account, mailoutbox):
    assert ask(visitor(), "nobody@example.org").url == ask(visitor()).url
    assert [mail.to for mail in mailoutbox] == [["janis@example.org"]]


def test_each_account_at_an_address_gets_one_mail_a_minute(visitor, account, mailoutbox):
    services.create_account("Līga", "ten low cards", account.email)
    ask(visitor())
    ask(visitor())
    assert len(mailoutbox) == 2


@pytest.mark.parametrize(
    ("public_url", "start"),
    [("https://gin.example", "https://gin.example/accounts/"), ("", "http://testserver:80/")],
)
def test_the_link_ignores_the_host_header(
    visitor, account, mailoutbox, settings, public_url, start
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["*"]
    ask(visitor(), HTTP_HOST="other.example")
    assert link_in(mailoutbox[0]).startswith(start)


def test_without_mail_the_page_points_to_the_operator(visitor, account, mailoutbox, settings):
    settings.MAIL_CONFIGURED = False
    assert "does not send mail" in ask(visitor(), follow=True).text
    assert mailoutbox == []


@pytest.mark.parametrize("email", ["janis@example.org", "nobody@example.org"])
def test_a_mail_server_that_is_down_is_said_to_be(visitor, account, settings, email):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        assert "cannot send mail just now" in ask(visitor(), email).text


@pytest.mark.parametrize("user_id", ["x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "%00"])
def test_a_mangled_link_offers_a_new_one(visitor, user_id):
    assert "Ask for a new link" in visitor().get(f"/accounts/reset/{user_id}/a-b/").text


def test_email_url_sets_the_server_and_sender():
    code = (
        "from ginrummy.settings.accounts import *;"
        "print(EMAIL_PORT, EMAIL_USE_TLS, EMAIL_HOST_PASSWORD, DEFAULT_FROM_EMAIL)"
    )
    env = os.environ | {"EMAIL_URL": "smtp+tls://club%40gin.example:p%2Fw@mail.example"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert shown.split() == ["587", "True", "p/w", "club@gin.example"]
