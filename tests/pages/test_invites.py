import pytest
from django.test import Client
from django.urls import reverse

from games.accounts.device_links import make_code
from games.accounts.models import User
from games.accounts.services import create_guest
from games.models import Match
from games.services.playing.play import say_ready
from games.services.playing.seating import create_table, join_table
from games.services.tables.loading import load_table
from games.services.tables.options import TableOptions


def invite_of(table):
    return reverse("invite", args=[table.id, table.invite])


def test_fetching_an_invite_shows_the_rules_and_seats_nobody(client, table, friend, sign_in):
    sign_in(friend)
    page = client.get(invite_of(table)).text
    assert 'content="Anna (guest) invites you to Gin Rummy"' in page
    assert "Knock with deadwood of 10 or less." in page
    assert not load_table(table.id).is_full


@pytest.mark.parametrize("hosting", [True, False])
def test_who_began_with_the_computer_is_asked_for_a_name_once(client, table, hosting):
    client.post(reverse("play-computer"))
    guest = User.objects.get(name="Player")
    address = reverse("new-table") if hosting else invite_of(table)
    form = client.get(address).context["form"]
    assert "name" in form.fields

    typed = {field.name: field.value() for field in form if field.value() is not None}
    typed |= {"name": "Ilze", "spectators": "anyone"}
    seated = client.post(address, typed, follow=True).context["table"]
    assert seated.players[seated.seat_of(guest.pk)].name == "Ilze"
    assert "name" not in client.get(reverse("new-table")).context["form"].fields


def test_who_began_with_the_computer_is_asked_for_a_name_in_the_chat_too(client, table):
    def is_asked():
        return 'id="chat-naming" hidden' not in client.get(f"/t/{table.id}/").text

    client.post(reverse("play-computer"))
    guest = User.objects.get(name="Player")
    assert is_asked()
    client.post(reverse("take-name"), {"name": "Ilze"})
    assert User.objects.get(name="Ilze") == guest
    assert not is_asked()


@pytest.mark.parametrize("language", ["en", "lv"])
def test_a_stand_in_is_asked_on_another_device_too_and_may_keep_the_name(client, db, language):
    client.post(reverse("play-computer"), headers={"Accept-Language": language})
    guest, phone = User.objects.get(), Client()
    phone.post(f"/accounts/continue/{make_code(guest)}/")
    assert phone.get(reverse("new-table")).context["user"] == guest
    assert "name" in phone.get(reverse("new-table")).context["form"].fields
    phone.post(reverse("take-name"), {"name": guest.name})
    assert "name" not in phone.get(reverse("new-table")).context["form"].fields


def test_an_invite_opens_a_private_table(client, host):
    table = create_table(host, TableOptions(spectators="nobody"))
    assert client.get(f"/t/{table.id}/").status_code == 403
    assert client.post(invite_of(table), {"name": "Ilze"}, follow=True).status_code == 200
    assert load_table(table.id).players[1].name == "Ilze"


@pytest.mark.parametrize("invite", ["", "wrong/", "ā%00/"])
def test_a_wrong_invite_gives_neither_seat_nor_guest(client, table, invite):
    response = client.post(f"/t/{table.id}/join/{invite}", {"name": "Ilze"})
    assert (response.status_code, User.objects.count()) == (403, 1)
    assert "Anna" not in response.text


@pytest.mark.parametrize(("spectators", "may_watch"), [("link", True), ("nobody", False)])
def test_a_latecomer_is_offered_to_watch_where_allowed(client, host, friend, spectators, may_watch):
    table = create_table(host, TableOptions(spectators=spectators))
    join_table(table.id, friend, table.invite)
    response = client.get(invite_of(table))
    assert response.status_code == 409
    assert ("Watch the match" in response.text) == may_watch


def test_only_the_host_is_shown_the_invite(client, table, host, sign_in):
    assert table.invite not in client.get(f"/t/{table.id}/").text
    sign_in(host)
    assert table.invite in client.get(f"/t/{table.id}/").text
    assert "This is your own invite" in client.get(invite_of(table)).text


@pytest.mark.parametrize(
    ("public", "lan", "origin"),
    [
        ("", "", "http://localhost"),
        ("", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("https://gin.test", "http://192.168.1.5:8000", "https://gin.test"),
    ],
)
def test_the_link_made_on_localhost(client, settings, table, host, sign_in, public, lan, origin):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    sign_in(host)
    page = client.get(f"/t/{table.id}/", headers={"host": "localhost"}).text
    assert f'value="{origin}{invite_of(table)}"' in page
    assert ("works only on this computer" in page) == (origin == "http://localhost")


def test_only_a_player_cancels_and_twice_is_no_error(client, table, host, friend, sign_in):
    cancel = f"/t/{table.id}/cancel/"
    sign_in(friend)
    assert client.post(cancel).status_code == 403
    sign_in(host)
    client.get(cancel)
    assert Match.objects.exists()
    assert [client.post(cancel).url, client.post(cancel).url] == ["/", "/"]
    assert "This table is gone" in client.get(invite_of(table)).text


def test_cancelling_too_late_leads_to_the_match(client, table, host, friend, sign_in):
    join_table(table.id, friend, table.invite)
    say_ready(table.id, host.pk)
    say_ready(table.id, friend.pk)
    sign_in(host)
    assert client.post(f"/t/{table.id}/cancel/").url == f"/t/{table.id}/"


def test_a_name_stays_text(client, db, sign_in):
    host = create_guest('"><img src=x onerror=a()>')
    table = create_table(host, TableOptions(open=True))
    pages = [client.get(invite_of(table)).text, client.get(f"/t/{table.id}/").text]
    sign_in(host)
    for page in [*pages, client.get("/").text]:
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page
