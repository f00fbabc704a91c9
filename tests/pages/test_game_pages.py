"""The invite to a game of three or four, the forms on its page, and the replay of its hands."""

import pytest
from django.urls import reverse

from games.accounts.services import create_guest
from games.services.events import entering
from games.services.events.event import load_event
from tests.support import events

pytestmark = pytest.mark.django_db


def invite_of(event):
    return reverse("event-invite", args=[event.id, event.invite])


def names_in(event):
    return [player and player.name for player in load_event(event.id).players]


def test_fetching_the_invite_seats_nobody_and_posting_takes_the_side_chosen(client):
    event = events.waiting("partners")
    page = client.get(invite_of(event)).text
    assert "With North (guest)" in page
    assert "Against North (guest)" in page
    assert names_in(event) == ["North", None, None, None]
    answer = client.post(invite_of(event), {"name": "Ilze", "side": "0"})
    assert answer.url == reverse("event", args=[event.id])
    assert names_in(event) == ["North", None, "Ilze", None]


def test_a_side_that_filled_up_meanwhile_is_refused_and_the_name_kept(client):
    event = events.waiting("partners")
    entering.join_event(event.id, create_guest("South"), event.invite, 2)
    page = client.post(invite_of(event), {"name": "Ilze", "side": "0"}).text
    assert "That side has no free place any more." in page
    assert 'value="Ilze"' in page
    assert names_in(event) == ["North", None, "South", None]


@pytest.mark.parametrize("spectators", ["link", "nobody"])
def test_a_full_game_or_a_wrong_invite_says_so_and_offers_watching_if_allowed(client, spectators):
    event = events.started(spectators=spectators)
    wrong = reverse("event-invite", args=[event.id, "wrong"])
    for address, status, words in (
        (invite_of(event), 409, "All the places are taken"),
        (wrong, 403, "This invite does not fit"),
    ):
        answer = client.get(address)
        assert (answer.status_code, words in answer.text) == (status, True)
        assert (f'href="/e/{event.id}/"' in answer.text) == (spectators == "link")


@pytest.mark.parametrize(
    ("form", "fields", "words"),
    [
        ("event-place", {"place": "two"}, "whole number"),
        ("event-place", {"place": "4"}, "from 0 to 3"),
        ("event-computers", {"level": "genius"}, "easy"),
        ("event-computers", {"level": "easy"}, "Too many computers"),
    ],
)
def test_bad_input_in_the_waiting_room_names_its_cause(client, sign_in, host, form, fields, words):
    event = events.waiting("partners", organiser=host)
    sign_in(host)
    answer = client.post(reverse(form, args=[event.id]), fields)
    assert answer.status_code == 400
    assert words in answer.json()["message"]
    assert load_event(event.id) == event


@pytest.mark.parametrize("form", ["place", "computers", "withdraw", "cancel", "again"])
def test_a_stranger_changes_nothing(client, sign_in, friend, form):
    event = events.started()
    sign_in(friend)
    answer = client.post(reverse(f"event-{form}", args=[event.id]), {"place": 1, "level": "easy"})
    assert answer.status_code == 403
    assert load_event(event.id) == event


@pytest.mark.parametrize("form", ["event-leave", "event-cancel"])
def test_the_waiting_rooms_buttons_end_no_game_that_has_just_begun(client, sign_in, host, form):
    event = events.started(users=[host])
    sign_in(host)
    assert client.post(reverse(form, args=[event.id])).url == reverse("event", args=[event.id])
    assert load_event(event.id) == event


@pytest.mark.slow
def test_a_replay_knows_its_place_in_the_game(client):
    event = events.round_played(events.round_played(events.started("partners", target=1000)))
    (_, before), (hand, after), _ = event.rounds
    first, second = event.format.sheet(event.progress)
    context = client.get(reverse("replay", args=[hand.table, 1])).context
    assert context["back_url"] == reverse("event", args=[event.id])
    assert context["in_game"] == {
        "id": event.id,
        "number": 2,
        "target": 1000,
        "before": [first[0], first[1]],
        "after": [first[0] + second[0], first[1] + second[1]],
        "ordinals": [0, 0],
        "previous": reverse("replay", args=[before.table, 1]),
        "next": reverse("replay", args=[after.table, 1]),
    }
