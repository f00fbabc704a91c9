import json

import pytest
from django.core.cache import cache

from games.accounts.services import create_guest, merge_guest
from games.engine import Rules
from games.models import Block, Match, Regular
from games.services.club import blocks, online, regulars
from games.services.members.leaving import delete_account
from games.services.members.personal_data import export
from games.services.tables.loading import load_table
from tests.support.ledger import RATED, accounts, won


@pytest.fixture
def anna(db, sign_in):
    cache.clear()
    (anna,) = accounts("Anna")
    sign_in(anna)
    return anna


def listed(client):
    return [(it.user.name, it.is_online) for it in client.get("/regulars/").context["regulars"]]


def act(client, what, other):
    return client.post(f"/players/{other.pk}/lists/", {"act": what}, follow=True)


def test_opponents_join_the_list_and_stay_off_it_once_removed(client, anna, friend):
    (stranger,) = accounts("Zane")
    won(anna, friend)
    act(client, "add", stranger)
    online.report("here", online.Visitors.of([stranger.pk]))
    assert listed(client) == [("Zane", True), ("Jānis", False)]
    assert f"/players/{stranger.pk}/challenge/again/" in client.get("/").text
    act(client, "remove", friend)
    won(anna, friend)
    assert listed(client) == [("Zane", True)]
    act(client, "add", friend)
    assert len(listed(client)) == 2


def test_who_hides_or_has_blocked_me_is_never_online(client, anna):
    others = hidden, blocker, _seen = accounts("Hidden", "Blocker", "Seen")
    for other in others:
        regulars.add(anna, other)
    online.report("here", online.Visitors.of([other.pk for other in others]))
    before = regulars.online_fingerprints([anna.pk])
    regulars.take_challenges(hidden, False)
    blocks.block(blocker.pk, anna.pk)
    assert listed(client) == [("Seen", True), ("Blocker", False), ("Hidden", False)]
    assert regulars.online_fingerprints([anna.pk]) != before


def test_a_challenge_in_one_tap_repeats_the_last_terms(client, anna):
    rival, stranger = accounts("Rival", "Stranger")
    last = won(rival, anna, rules=Rules(target=60), **RATED)
    sent = client.post(f"/players/{rival.pk}/challenge/again/").url
    assert load_table(sent.split("/")[2]).options == last.options
    assert client.post(f"/players/{rival.pk}/challenge/again/").url == sent
    sent = client.post(f"/players/{stranger.pk}/challenge/again/").url
    assert Match.objects.get(pk=sent.split("/")[2]).turn_days == 3


def test_an_account_is_found_by_name_unless_it_takes_no_challenges(client, anna, friend, sign_in):
    _longer, janis = accounts("Jānis Bērziņš", "JĀNIS")

    def found():
        return [user.name for user in client.get("/regulars/?name=janis").context["found"]]

    assert found() == ["JĀNIS", "Jānis Bērziņš"]
    sign_in(janis)
    client.post("/regulars/", {"takes_challenges": "no"})
    sign_in(anna)
    assert found() == ["Jānis Bērziņš"]
    answer = client.post(f"/players/{janis.pk}/challenge/again/")
    assert (answer.status_code, "takes no challenges" in answer.text) == (403, True)


def test_look_ups_refuse_junk_and_floods(client, anna, settings):
    settings.LOOK_UPS_PER_MINUTE = 2
    for junk in ("", "%20", "x" * 31):
        assert client.get(f"/regulars/?name={junk}").context["form"].errors
    answers = [client.get("/regulars/", {"name": "(.*[\0"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert "2 a minute" in answers[2].text


def test_on_a_full_list_only_those_added_by_hand_hold_their_place(client, anna, settings):
    settings.REGULARS_PER_PLAYER = 2
    played, *added = accounts("Played", "A", "B", "C")
    won(anna, played)
    assert listed(client) == [("Played", False)]
    assert [act(client, "add", each).status_code for each in added] == [200, 200, 429]
    assert listed(client) == [("A", False), ("B", False)]


def test_a_block_is_made_on_a_profile_and_undone_on_ones_own_page(client, anna, friend, host):
    won(anna, friend, spectators="nobody")
    assert "You have blocked this player." in act(client, "block", friend).text
    assert listed(client) == []
    assert "Jānis" in client.get("/blocked/").text
    act(client, "unblock", friend)
    assert not Block.objects.exists()
    for what in ("add", "block", "unblock", "remove"):  # a guest unknown to her stays nameless
        assert act(client, what, host).status_code == 404


def test_the_lists_are_exported_merged_and_deleted(client, anna, friend, admin_client):
    guest, (pest, account) = create_guest("Guest"), accounts("Pest", "Jānis")
    won(guest, friend)
    regulars.note_opponents(guest)
    regulars.note_opponents(friend)
    blocks.block(guest.pk, pest.pk)
    merge_guest(guest, anna)
    merge_guest(friend, account)
    data = json.loads("".join(export(anna)))
    assert [(each["name"], each["guest"]) for each in data["regulars"]] == [("Jānis", False)]
    assert [each["name"] for each in data["blocked"]] == ["Pest"]
    assert "Anna" not in "".join(export(pest))
    assert [each.user for each in regulars.regulars_of(account.pk)] == [anna]
    assert "Anna" in admin_client.get("/admin/games/block/?q=pest").text
    delete_account(anna)
    assert not Block.objects.exists()
    assert not Regular.objects.exists()
