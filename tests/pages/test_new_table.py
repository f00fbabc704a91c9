from dataclasses import replace

import pytest

from games.accounts.models import User
from games.engine import PRESETS, Rules
from games.models import Event, Match
from games.services.events.event import load_event
from games.services.tables.loading import load_table
from tests.support import events

pytestmark = pytest.mark.django_db


def submit(client, **changes):
    fields = Rules().as_dict() | {
        "name": "Anna",
        "preset": "classic",
        "shown_preset": "classic",
        "seat": "invite",
        "spectators": "anyone",
    }
    sent = {k: v for k, v in (fields | changes).items() if v is not None and v is not False}
    return client.post("/new/", sent)


def made(response):
    return load_table(response.url.split("/")[2])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_applies_even_if_the_script_did_not_fill_the_fields(client, preset):
    assert made(submit(client, preset=preset)).options.rules == PRESETS[preset]


def test_changed_rules_are_laid_over_the_preset(client):
    table = made(submit(client, preset="oklahoma", target=50, big_gin_bonus=0, open_pile=False))
    expected = replace(PRESETS["oklahoma"], target=50, big_gin_bonus=0, open_pile=False)
    assert table.options.rules == expected


def test_a_number_of_hands_may_be_chosen(client):
    assert made(submit(client, hands=5)).options.rules == Rules(hands=5)


@pytest.mark.parametrize(
    ("seat", "chosen", "clock"),
    [
        ("open", "", (45, None, True)),
        ("open", 3 * 86400, (None, 3, False)),
        ("invite", 30, (30, None, True)),
        ("invite", "", (None, None, False)),
    ],
)
def test_strangers_always_get_a_clock_and_one_in_seconds_allows_claims(client, seat, chosen, clock):
    options = made(submit(client, seat=seat, turn_seconds=chosen)).options
    assert (options.turn_seconds, options.turn_days, options.claims) == clock


def test_anyone_may_watch_an_open_table(client):
    options = made(submit(client, seat="open", spectators="nobody")).options
    assert (options.open, options.spectators) == (True, "anyone")


@pytest.mark.parametrize(("players", "format"), [(3, "three"), (4, "partners")])
def test_three_or_four_get_a_game_of_their_own(client, players, format):
    answer = submit(client, players=players, preset="bonuses", spectators="link", turn_seconds=30)
    event = load_event(answer.url.split("/")[2])
    assert answer.url == f"/e/{event.id}/"
    assert (event.options.format, event.options.rules) == (format, PRESETS["bonuses"])
    assert (event.options.spectators, event.options.turn_seconds) == ("link", 30)
    assert event.players[0].name == "Anna"


def test_a_link_for_partners_suggests_their_target(client):
    assert client.get("/new/?players=4").context["form"]["target"].value() == 125
    assert client.get("/new/?players=3").context["form"]["target"].value() == 100


def test_a_table_of_a_larger_game_leads_to_that_game(client):
    event = events.started()
    assert client.get(f"/t/{event.rounds[0][0].table}/").url == f"/e/{event.id}/"


def test_a_second_table_is_made_under_the_same_name(client):
    first, second = made(submit(client)), made(submit(client, name=None))
    assert first.players == second.players


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": " "}, "Your name: Enter a name."),
        ({"target": 0}, "Points to win: Enter a whole number from 1 to 1000."),
        ({"target": "9" * 5000}, "Points to win: Enter a whole number from 1 to 1000."),
        ({"knock_limit": "\0"}, "Knock limit: Enter a whole number from 0 to 10."),
        ({"hands": 51}, "Number of hands: Enter a whole number from 1 to 50."),
        ({"preset": "hollywood", "hands": 3}, "Number of hands: Hollywood is played to the points"),
        ({"players": 5}, "How many are playing: Select a valid choice."),
        ({"players": 3, "seat": "open"}, "Opponent: Three or four play by invitation"),
        ({"players": 4, "seat": "computer"}, "Opponent: Three or four play by invitation"),
        ({"players": 3, "rated": True}, "Rated: A game of three or four is never rated."),
        ({"players": 3, "preset": "hollywood"}, "Game: Hollywood is for two players."),
        ({"players": 4, "hollywood": True}, "Hollywood scoring: Hollywood is for two players."),
        ({"players": 4, "hands": 3}, "Number of hands: Three or four play to the points"),
        ({"players": 3, "next_dealer": "loser"}, "Next dealer: With three or four the game"),
        ({"preset": "poker"}, "Game: Select a valid choice."),
        ({"spectators": "cats"}, "Who may watch: Select a valid choice."),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_made(client, change, message):
    assert message in submit(client, **change).text
    assert not Match.objects.exists()
    assert not Event.objects.exists()
    assert not User.objects.exists()


def test_the_form_suggests_a_clock_for_an_open_table_only(client):
    suggested = [
        client.get(path).context["form"]["turn_seconds"].value() for path in ("/new/", "/new/?open")
    ]
    assert suggested == ["", 45]
