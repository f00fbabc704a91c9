"""What an outsider can reach over HTTP, and how a visitor becomes a member."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils.regex_helper import normalize

from games.accounts import device_links
from games.accounts.models import User
from games.accounts.services import SESSION_BACKEND, create_account, create_guest, issue_token
from games.models import Club
from games.pages.club.members_only import OPEN_TO_OUTSIDERS
from games.services.club import membership, settings
from games.services.playing.seating import create_table
from games.services.tables.options import TableOptions
from tests.support import events

PASSWORD = "ten low cards"
SIGN_UP = {"username": "Zelma", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def key(db):
    settings.change(members_only=True)
    return settings.current().key


def signed_in(user):
    client = Client()
    client.force_login(user, SESSION_BACKEND)
    return client


def post_guest(client, **fields):
    return client.post("/api/v1/guests", {"name": "Bot", **fields}, "application/json")


def routes(resolver=None, prefix=""):
    """Every route of the site, as a format string."""
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + normalize(entry.pattern.regex.pattern)[0][0]
        yield from routes(entry, route) if isinstance(entry, URLResolver) else ["/" + route]


class Parts(dict):
    def __missing__(self, name):
        return "1"


def test_no_route_gives_an_outsider_a_name_a_match_or_a_record(key, client):
    people = [create_account("Zelma", PASSWORD), create_guest("Zigis"), create_guest("Zane")]
    event = events.round_played(events.started(users=people, name="Zelta kauss"))
    hand, waiting = event.rounds[0][0].table, create_table(people[0], TableOptions(open=True))
    settings.change(welcome="Ask Zelma for the door code.")
    secrets = ["Zelma", "Zigis", "Zane", "Zelta", key, event.id, hand, waiting.id]
    common = {"event_id": event.id, "user_id": people[0].pk, "app_label": "games"}
    addresses = {
        route % Parts(common, table_id=table_id, invite=invite)
        for route in routes()
        for table_id, invite in [(hand, event.invite), (waiting.id, waiting.invite)]
    }
    assert "Zelma" in signed_in(people[1]).get(f"/t/{hand}/hands/1/").text
    assert f"/t/{hand}/hands/1/" in addresses
    answered = set()
    for address in sorted(addresses):
        for answer in client.get(address), client.post(address, {"name": "Gatecrasher"}):
            told = answer.content.decode().replace(address, "") + answer.get("Location", "")
            assert [secret for secret in secrets if secret in told] == [], address
            if answer.status_code != 403 or not re.search("members_only|Members only", told):
                answered.add(resolve(address).view_name)
    assert answered == OPEN_TO_OUTSIDERS
    assert User.objects.count() == len(people)


def test_whoever_exists_when_it_is_turned_on_is_a_member(db):
    guest, token = signed_in(create_guest("Anna")), issue_token(create_guest("Bot"))
    settings.change(members_only=True)
    assert guest.get("/leaderboard/").status_code == 200
    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert program.post("/api/v1/tables", {}, "application/json").status_code == 201

    settings.change(members_only=False)
    later = Client()
    later.post("/join/", {"name": "Later"})
    settings.change(members_only=True)
    assert later.get("/").status_code == guest.get("/").status_code == 200


def test_a_member_stays_one_as_an_account_and_on_another_device(key):
    guest = create_guest("Anna")
    phone, laptop = Client(), Client()
    phone.post(f"/accounts/continue/{device_links.make_code(guest)}/")
    assert phone.post("/accounts/sign-up/", SIGN_UP, follow=True).status_code == 200
    sign_in = {"username": "Zelma", "password": PASSWORD}
    assert laptop.post("/accounts/sign-in/", sign_in, follow=True).status_code == 200
    User.objects.update(is_active=False)
    assert laptop.get("/").status_code == 403


def test_a_taken_name_is_not_told_to_an_outsider(key, client):
    create_account("Zelma", PASSWORD)
    answer = client.post("/accounts/sign-up/", SIGN_UP)
    assert answer.status_code == 403
    assert "already exists" not in answer.text


def test_the_key_is_remembered_until_the_visitor_has_a_name(key, client):
    assert client.get(f"/rules/?club={key}").status_code == 200
    assert client.get("/leaderboard/").status_code == 200
    assert "You have joined" in client.post("/join/", {"name": "Anna"}, follow=True).text
    membership.replace_key()
    assert client.get("/").status_code == 200


def test_signing_out_leaves_a_shared_device_shut(key, client):
    client.get(f"/join/?club={key}")
    assert client.post("/accounts/sign-up/", SIGN_UP).status_code == 302
    assert client.post("/accounts/sign-out/", follow=True).status_code == 403


def test_a_replaced_link_admits_nobody_even_before_this_process_has_heard(key, client):
    client.get(f"/join/?club={key}")
    Club.objects.update(key="another")
    answer = client.post("/join/", {"name": "Late"})
    assert (answer.status_code, User.objects.count()) == (403, 0)
    assert "has been replaced" in answer.text
    assert client.get("/join/?club=another").status_code == 200


@pytest.mark.parametrize("given", ["", "wrong", "ā", "%00"])
def test_a_wrong_key_neither_admits_nor_displaces_a_right_one(key, client, given):
    assert client.get(f"/?club={given}").status_code == 403
    client.get(f"/?club={key}")
    client.get(f"/?club={given}")
    assert client.get("/").status_code == 200


def test_an_events_invite_carries_the_key_and_a_tables_does_not(key, client):
    host = create_guest("Anna")
    event, table = events.waiting(organiser=host), create_table(host, TableOptions())
    assert key not in signed_in(host).get(f"/t/{table.id}/").text
    invite = signed_in(host).get(f"/e/{event.id}/").context["invite_url"]
    assert client.get(invite.partition("?")[0]).status_code == 403
    assert "Anna" in client.get(invite).text
    assert client.post(invite.partition("?")[0], {"name": "Bruno"}).url == f"/e/{event.id}/"


def test_the_key_goes_into_an_address_only_while_it_is_needed(key):
    assert membership.with_club_key("http://a/b/?c=1#d") == f"http://a/b/?c=1&club={key}#d"
    settings.change(members_only=False)
    assert membership.with_club_key("http://a/b/") == "http://a/b/"


def test_a_program_joins_with_the_key(key, client):
    for fields in {}, {"club": "wrong"}, {"club": None}, {"club": [key]}:
        answer = post_guest(client, **fields)
        assert (answer.status_code, answer.json()["code"]) == (403, "members_only")
    assert post_guest(client, club=key).status_code == 201
    revoked = client.get("/api/v1/events/any", headers={"Authorization": "Bearer gone"})
    assert revoked.json()["code"] == "unauthorized"
    settings.change(members_only=False)
    assert post_guest(client, club="old").status_code == 201


def test_a_members_page_takes_no_query_for_the_club(key, django_assert_max_num_queries):
    member = signed_in(create_guest("Anna"))
    with django_assert_max_num_queries(100) as queries:
        assert member.get("/").status_code == 200
    assert [query for query in queries if "games_club" in query["sql"]] == []
