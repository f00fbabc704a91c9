"""The club's page, where its settings show, and the status panel."""

import io
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.core import mail
from django.utils.html import escape

from games.accounts.services import create_account, create_guest
from games.models import Club, Logo, Online
from games.services.club import online
from games.services.club import settings as club_settings
from tests.support.club import PAGE, club_form, image_file
from tests.support.processes import free_port

NAME = "Kārļa <b>klubs</b> & Co"


def test_the_name_and_the_welcome_show_as_text(keeper, client):
    keeper.post(PAGE, club_form(name=NAME, welcome="<i>Fridays</i>\r\nat seven"))
    home, name = client.get("/").text, escape(NAME)
    assert f"<title>{name}</title>" in home
    assert f'og:site_name" content="{name}"' in home
    assert "&lt;i&gt;Fridays&lt;/i&gt;\nat seven" in home
    assert "<b>klubs" not in home
    for address, title in ("/new/", "New table"), ("/accounts/sign-in/", "Sign in"):
        assert f"<title>{title} · {name}</title>" in client.get(address).text
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert LogEntry.objects.get().change_message == "Changed: Name, Welcome text."


def test_mail_names_the_club(keeper, client, settings):
    settings.MAIL_CONFIGURED = True
    keeper.post(PAGE, club_form(name=NAME))
    create_account("Anna", "ten low cards", "anna@example.org")
    client.post("/accounts/reset/", {"email": "anna@example.org"})
    assert mail.outbox[0].subject == f"{NAME}: Reset your Gin Rummy password"
    assert mail.outbox[0].body.endswith(f"\n{NAME}")


def test_each_logo_has_an_address_of_its_own(keeper, client):
    def address():
        return re.search(r'class="brand.*\s*<img src="(.*?)"', client.get("/").text)[1]

    keeper.post(PAGE, club_form(logo=image_file()))
    first = address()
    assert "immutable" in client.get(first)["Cache-Control"]
    icon = client.get("/manifest.webmanifest").json()["icons"][0]["src"]
    assert client.get(icon).content.startswith(b"\x89PNG")
    keeper.post(PAGE, club_form(logo=image_file(colour="red")))
    assert address() != first
    assert client.get(first)["Cache-Control"] == "no-store"
    keeper.post(PAGE, club_form(remove_logo="on"))
    assert address().endswith("logo.svg")
    assert not Logo.objects.exists()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": "two\nlines"}, "control characters"),
        ({"name": "x" * 61}, "at most 60"),
        ({"welcome": "x" * 1001}, "at most 1000"),
        ({"backups_kept": 0}, "greater than or equal to 1"),
        ({"backup_hours": 5}, "valid choice"),
        ({"logo": io.BytesIO(b"<svg/>")}, "not a PNG"),
    ],
)
def test_a_bad_field_saves_nothing(keeper, fields, reason):
    assert reason in keeper.post(PAGE, club_form(members_only="on", **fields)).text
    assert not Club.objects.exists()
    assert not club_settings.current().members_only


def test_a_logo_has_a_limit_of_its_own(keeper, settings):
    settings.LOGO_KB = 200
    for padding_kb, status in (150, 302), (201, 413):
        file = io.BytesIO(image_file().read() + bytes(padding_kb * 1024))
        assert keeper.post(PAGE, club_form(logo=file)).status_code == status


def test_a_form_left_open_does_not_reopen_the_site(keeper):
    club_settings.change(members_only=True)
    keeper.post(PAGE, club_form(name="Club"))
    assert club_settings.current().members_only
    keeper.post(PAGE, club_form({"initial-members_only": "True"}))
    assert not club_settings.current().members_only


def test_who_may_see_and_change_it(keeper, viewer, newcomer):
    keeper.post(PAGE, club_form(members_only="on"))
    key = club_settings.current().key
    assert f"/join/?club={key}" in viewer.read("games/club/")
    assert viewer.post(PAGE, {"action": "replace_link"}).status_code == 403
    assert newcomer.get(PAGE).status_code == 403
    assert "Last backup" in viewer.read("")
    assert "Last backup" not in newcomer.read("")
    assert key not in keeper.post(PAGE, {"action": "replace_link"}, follow=True).text


def test_those_online_are_counted_once_over_the_live_processes(keeper):
    anna, bruno = create_guest("Anna"), create_guest("Bruno")
    online.report("dead", online.Visitors.of([bruno.pk, None]))
    Online.objects.update(seen_at="2020-01-01T00:00Z")
    assert online.everyone() == online.NOBODY
    online.report("one", online.Visitors.of([anna.pk, anna.pk, None]))
    online.report("two", online.Visitors.of([anna.pk, None]))
    front = keeper.read("")
    assert "1: <bdi>Anna (guest)</bdi>" in front
    assert "with no name: 2" in front
    assert Online.objects.count() == 2


def test_a_test_mail_says_what_became_of_it(keeper, settings):
    def result():
        return keeper.post(PAGE, {"action": "test_mail"}, follow=True).text

    assert "A test needs a mail server" in result()
    settings.MAIL_CONFIGURED, keeper.user.email = True, "keeper@example.org"
    keeper.user.save()
    assert "has been sent" in result()
    assert mail.outbox[0].to == ["keeper@example.org"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "The mail was not sent" in result()
