"""Whoever signs in, leaves or is shut out, everyone still has a way on."""

from html import unescape

import pytest
from django.template.loader import render_to_string

from games.accounts import services as accounts
from games.accounts.models import User
from games.accounts.services import merge_guest
from games.models import Match
from games.services.club import challenges
from games.services.members.leaving import delete_account
from games.services.playing import onlookers, rematch
from games.services.playing.seating import create_table
from games.services.tables.loading import load_table
from games.services.tables.options import TableOptions
from tests.support.ledger import RATED, won
from tests.support.tables import dealt, seated

PASSWORD = "ten low cards"


@pytest.fixture
def boris(db):
    return User.objects.create_superuser("Boris")


@pytest.mark.parametrize("is_guest", [False, True])
@pytest.mark.parametrize("page", ["", "join/", "join/{invite}/"])
def test_a_rated_table_leads_through_signing_up_and_back(
    page, is_guest, client, sign_in, boris, friend
):
    table = create_table(boris, TableOptions(**RATED | {"open": True}))
    path = f"/t/{table.id}/{page.format(invite=table.invite)}"
    if is_guest:
        sign_in(friend)
    text = client.get(path).text
    assert "Sit down" not in text
    assert f'wide" href="/accounts/sign-up/?next={path}"' in text
    assert f'wide" href="/accounts/sign-in/?next={path}"' in text
    fields = {"username": "Ilze", "password1": PASSWORD, "password2": PASSWORD}
    assert "Sit down" in client.post(f"/accounts/sign-up/?next={path}", fields, follow=True).text


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_query_survives_signing_in(is_guest, client, sign_in, friend):
    User.objects.create_user("Ilze", password=PASSWORD)
    if is_guest:
        sign_in(friend)
    link = "/accounts/sign-in/?next=/new/%3Fopen"
    assert f'"{link}"' in unescape(client.get("/new/?open").text)
    assert client.post(link, {"username": "Ilze", "password": PASSWORD}).url == "/new/?open"


def looking_on(user, table, seat=0):
    key = onlookers.invite_onlooker(table.id, table.user_ids[seat]).shoulders[seat].key
    return onlookers.look_over_shoulder(table.id, user, key)


def test_an_onlooker_who_signs_in_keeps_the_view(friend, boris):
    table = looking_on(friend, dealt(seated()))
    merge_guest(friend, boris)
    assert load_table(table.id).onlooker_ids == [boris.pk, None]


def test_signing_in_never_shows_both_hands(friend, host, boris):
    opposite = looking_on(friend, dealt(seated((host, boris))))
    gains_the_seat = looking_on(boris, dealt(seated((host, friend))))
    behind_both = looking_on(boris, looking_on(friend, dealt(seated())), seat=1)
    merge_guest(friend, boris)
    views = [load_table(each.id).onlooker_ids for each in (opposite, gains_the_seat, behind_both)]
    assert views == [[None, None], [None, None], [None, boris.pk]]


@pytest.mark.parametrize("way", ["deleted", "deactivated", "unticked"])
def test_a_player_who_is_gone_strands_nobody(way, client, sign_in, host, friend, boris):
    quiet, offered = won(host, friend), won(host, friend)
    offered = rematch.want_rematch(offered.id, friend.pk)
    playing = dealt(seated((host, friend)))
    create_table(host, TableOptions())
    challenges.challenge(friend, host.pk, TableOptions())

    if way == "deleted":
        delete_account(host)
    elif way == "deactivated":
        accounts.deactivate(host, by=boris)
    else:
        sign_in(boris)
        client.post(
            f"/admin/accounts/user/{host.pk}/change/",
            {
                "name": host.name,
                "tokens-TOTAL_FORMS": 0,
                "tokens-INITIAL_FORMS": 0,
            },
        )

    assert not Match.objects.filter(finished_at=None).exists()
    assert load_table(playing.id).match.winner == 1
    assert load_table(offered.id).rematch.wanted == (False, False)
    assert load_table(quiet.id).revision > quiet.revision


def test_my_results_lead_to_the_replay_and_mark_an_annulled_match(client, sign_in, host, friend):
    table = won(host, friend)
    Match.objects.update(annulled=True)
    sign_in(host)
    for path in ("/", f"/players/{host.pk}/"):
        text = client.get(path).text
        assert f'href="/t/{table.id}/hands/"' in text
        assert "Annulled" in text


def test_a_seat_that_was_never_filled_is_not_anonymous():
    assert "Empty seat" in render_to_string("_player.html", {"player": None})
