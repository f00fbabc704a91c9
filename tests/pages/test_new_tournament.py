"""The form that makes a tournament, and the plan that it suggests."""

from datetime import timedelta

import pytest

from games.accounts.models import User
from games.engine import Rules
from games.models import Event
from games.pages.playing.planning import Wishes, suggest, takes

pytestmark = pytest.mark.django_db

ANSWERS = {
    **{"name": "Anna", "title": "Friday", "when": "evening", "people": 24, "hours": 10800},
    **{"weeks": 42 * 86400, "preset": "classic", "clock": 60, "spectators": "anyone"},
}


def send(client, **changes):
    return client.post("/new/tournament/", ANSWERS | changes)


@pytest.mark.parametrize("time", [timedelta(hours=n) for n in (2, 3, 6, 24 * 14, 24 * 84)])
def test_any_number_of_people_gets_a_plan_that_takes_them_and_fits(time):
    for people in (*range(2, 34), 64, 129, 200):
        plan = suggest(Wishes(people, time, Rules()))
        assert takes(plan.format, people)
        assert plan.duration <= time


def test_a_guest_makes_the_suggested_evening_without_playing(client):
    answer = send(client)
    event = Event.objects.get()
    assert answer.url == f"/e/{event.pk}/"
    assert (event.format, event.name, event.organiser.name) == ("swiss", "Friday", "Anna")
    assert (event.rounds_asked, event.turn_seconds, event.wait_seconds) == (5, 60, 300)
    assert event.claims
    assert not event.entrants.exists()


def test_a_few_people_with_weeks_get_a_league(client):
    send(client, when="weeks", people=6, play="on", clock=86400, length="hands-2", format="league")
    event = Event.objects.get()
    assert (event.all_at_once, event.wait_seconds, event.rules["hands"]) == (True, 42 * 86400, 2)
    assert (event.turn_days, event.turn_seconds, event.claims) == (1, None, False)
    assert event.entrants.count() == 1


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("people", {"people": 201}),
        ("format", {"format": "round_robin"}),
        ("rounds", {"rounds": 13}),
        ("length", {"format": "knockout", "length": "hands-2"}),
        ("length", {"preset": "hollywood", "length": "hands-2"}),
        ("clock", {"clock": 86400}),
        ("spectators", {"open": "on", "spectators": "link"}),
        ("title", {"title": "two\nlines"}),
    ],
)
def test_a_refusal_stands_at_its_field_and_makes_nothing(client, field, changes):
    assert list(send(client, **changes).context["form"].errors) == [field]
    assert not Event.objects.exists()
    assert not User.objects.exists()


def test_the_time_is_worked_out_with_no_script(client):
    page = send(client, name="", estimate="", people=4, hours=3600, length="to-250").text
    assert "That is more time than you have." in page
    assert "errorlist" not in page
    assert not Event.objects.exists()
    advice = client.get("/new/tournament/plan/", ANSWERS | {"people": 4}).json()
    assert advice["labels"]["format"] == "Round robin (suggested)"
