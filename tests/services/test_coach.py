"""The review's API, a hand's lesson, a second try, and a player's progress."""

import json
import re

import pytest
from django.template.loader import render_to_string

from games.accounts.services import create_guest, issue_token
from games.models import Review
from games.pages.coach.panels import Panel
from games.review import Decision, HandReview, Option, Reason, Split
from games.services.coach import levels, progress
from games.services.history import reviews
from games.services.history.records import record_of
from games.services.playing import computer, play
from games.services.tables import loading
from games.services.tables.changes import change
from tests.support import events
from tests.support.coaching import against_computer, lost_badly, reviewed, work_through_the_queue
from tests.support.tables import hand_played, moved, refused, seated

pytestmark = pytest.mark.django_db


def api(client, table, method="get", user=None):
    headers = {"Authorization": f"Bearer {issue_token(user or create_guest('Reader'))}"}
    fields = {"data": "{}", "content_type": "application/json"} if method == "post" else {}
    return getattr(client, method)(f"/api/v1/tables/{table.id}/review", headers=headers, **fields)


def position_in(page):
    return json.loads(re.search(r'id="position"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.slow
def test_a_match_with_the_computer_is_reviewed_as_it_goes(client):
    table = against_computer()
    assert api(client, table, "post").json()["code"] == "no_review"
    table = lost_badly(table)
    assert api(client, table).json() == {"status": "none", "hands": []}
    asked = api(client, table, "post")
    assert (asked.status_code, asked.json()) == (202, {"status": "queued"})
    work_through_the_queue()

    table = play.say_ready(table.id, table.user_ids[0])  # The hand in play is in no review.
    told = api(client, table).json()
    (hand,), moves = told["hands"], record_of(table).hands[0].moves
    assert (told["status"], hand["number"]) == ("done", 1)
    assert all(one["move"] == str(moves[one["index"]]) for one in hand["decisions"])
    knock = hand["decisions"][-1]
    assert knock.keys() == {"index", "seat", "move", "grade", "options"}
    assert knock["options"][0].keys() == {"move", "points", "win", "gin", "undercut"}
    assert client.get(f"/t/{table.id}/hands/2/lesson/").status_code == 404

    table = lost_badly(table)
    assert api(client, table).json() == told | {"status": "none"}
    api(client, table, "post")
    assert reviews.work_left(reviews.claim_next())[1] == [2]
    assert client.post(f"/api/v1/tables/{table.id}/review").status_code == 401
    assert client.put(f"/api/v1/tables/{table.id}/review")["Allow"] == "GET, POST"


def test_a_hand_that_ends_during_a_review_is_not_left_out():
    table = lost_badly(against_computer())
    reviews.ask(table.id, None, "")
    claim = reviews.claim_next()
    reviews.store(claim, HandReview(1))
    reviews.ask(lost_badly(table).id, None, "")
    reviews.close(claim)
    assert reviews.work_left(reviews.claim_next())[1] == [2]


@pytest.mark.slow
def test_a_review_of_the_first_edition_stays_until_it_is_redone(client):
    table = reviewed(lost_badly(against_computer(hands=1)))
    row = Review.objects.get()
    del row.hands[0]["edition"]
    for decision in row.hands[0]["decisions"]:
        for key in "options", "merit", "danger", "answers":
            del decision[key]
    row.save()
    assert "with odds" in client.get(f"/t/{table.id}/review/?format=json").json()["panel"]
    assert client.get(f"/t/{table.id}/hands/1/lesson/").status_code == 200
    assert api(client, table, "post").json() == {"status": "queued"}
    (old,) = api(client, table).json()["hands"]
    assert not any("options" in decision for decision in old["decisions"])
    work_through_the_queue()
    assert "options" in api(client, table).json()["hands"][0]["decisions"][-1]


@pytest.mark.parametrize("kind", ["people", "three with computers"])
def test_no_route_coaches_in_a_match_between_people_or_in_an_event(client, kind):
    if kind == "people":
        table = hand_played(seated(target=1000))
    else:
        event = events.started(target=1000)
        table = events.played_out(events.tables_of(event)[0])
    user_id = next(filter(None, table.user_ids))
    for method in "get", "post":
        answer = api(client, table, method)
        assert (answer.status_code, answer.json()["code"]) == (409, "in_play")
        assert getattr(client, method)(f"/t/{table.id}/hands/1/lesson/").status_code == 409
    for path in "lesson/?ready", "moves/1/", "moves/1/?show", "moves/1/?move=pass":
        assert client.get(f"/t/{table.id}/hands/1/{path}").status_code == 409
    assert refused(reviews.ask_in_practice, table.id, user_id, "") == "no_review"
    assert not Review.objects.exists()


def test_a_mistake_opens_as_it_was_faced_and_keeps_its_answer_back(client):
    table = reviewed(lost_badly(against_computer()))
    (hand,) = reviews.progress_of(table).hands
    loss = max((each for each in hand.decisions if each.seat == 0), key=lambda each: each.cost)
    address = f"/t/{table.id}/hands/1/moves/{loss.index + 1}/"
    page = client.get(address)
    view = position_in(page)["hand"]
    assert position_in(client.get(f"/t/{table.id}/hands/1/lesson/"))["hand"] == view
    assert (len(view["log"]), loss.move in view["legal"]) == (loss.index, True)
    named = set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(view)))
    assert named <= {*view["cards"], *view["pile"], *(each["card"] for each in view["log"])}
    assert 'data-advised=""' in page.text
    assert "Not the best" in client.get(address, {"move": loss.move}).text
    for query in {"move": loss.better}, {"show": ""}:
        assert f'data-advised="{loss.better}"' in client.get(address, query).text
    for move in "stock", "nonsense", "":
        assert client.get(address, {"move": move}).status_code == 400
    assert client.get(f"/t/{table.id}/hands/1/moves/999/").status_code == 404


def test_a_lesson_gives_the_odds_of_the_move_that_was_made(client):
    table = lost_badly(against_computer())
    odds = {"knock Ad": 5, "discard Ad": 4.5, "discard 2d": 4.2}
    options = tuple(Option(move, points, 0.5, 0.1, 0.1) for move, points in odds.items())
    waited = Decision(1, 0, 0, "discard 2d", "best", options=options)
    Review.objects.create(match_id=table.id, hands=[HandReview(1, (waited,)).as_dict()])
    lesson = client.get(f"/t/{table.id}/hands/1/lesson/").text
    assert "a knock scores +5.0, and playing on +4.2." in lesson


@pytest.mark.parametrize(("points", "is_said"), [(15.1, True), (7.4, False)])
def test_the_odds_say_why_the_best_move_may_score_less(points, is_said):
    options = Option("knock 3s", 7.2, 0.92, 0, 0.08), Option("discard 3s", points, 0.6, 0.3, 0)
    said = render_to_string("coach/_panel.html", {"panel": Panel(options=options)})
    assert ("counts for more than the points" in said) is is_said


def test_the_odds_name_a_knocks_melds_only_to_tell_two_knocks_apart():
    def spelt_out(*moves):
        rows = Panel(options=[Option(move, 0, 0, 0, 0) for move in moves]).rows
        return [label.startswith("Knock with") for label, _mark, _figures in rows]

    laid = "knock Kh:Ac Ad Ah/7c 7d 7h 7s"
    assert spelt_out("discard Kh", laid) == [False, False]
    assert spelt_out("knock Kh", laid) == [False, True]


def test_progress_says_when_it_is_too_early_and_then_names_the_commonest_leak(client):
    anna = create_guest("Anna")
    table = against_computer(anna)
    feeds = Decision(1, 0, 0, "discard 8h", "mistake", "discard Kd", 6, Reason("feeds_pickup"))
    waits = Decision(1, 2, 0, "discard Ad", "small_loss", "knock Ad", 2, Reason("missed_knock"))
    theirs = Decision(1, 1, 1, "stock", "mistake", "upcard", 9, Reason("upcard_gin"))
    split = Split.of(0, 0, (0, 0), (0, 0))
    hands = [(feeds, theirs)] * 5 + [(waits,)] * 3 + [()] * 2
    stored = [HandReview(n, each, split).as_dict() for n, each in enumerate(hands, 1)]
    Review.objects.create(match_id=table.id, hands=stored[:9])
    assert progress.progress_of(anna.pk) == progress.Progress(9)

    Review.objects.update(hands=stored)
    found = progress.progress_of(anna.pk)
    assert [each.lost for each in found.periods] == [
        {"draw": 0, "discard": 6, "knock": 0},
        {"draw": 0, "discard": 0, "knock": 1.2},
    ]
    assert (found.leak, found.leaked) == ("feeds", 5)
    play.resign(hand_played(seated((anna, create_guest("Boris")), target=1000)).id, anna.pk)
    assert "Your progress" not in client.get(f"/players/{anna.pk}/").content.decode()
    client.force_login(anna)
    assert "Watch what they pick up" in client.get(f"/players/{anna.pk}/").text


def test_a_run_of_wins_suggests_the_next_level():
    anna = create_guest("Anna")

    def after(winner, level="easy"):
        table = against_computer(anna, level)
        return levels.next_level(change(table.id, lambda now: play.given_up(now, 1 - winner)))

    assert [after(winner) for winner in (0, 1, 0, 0, 0)] == [None] * 4 + [("medium", 3)]
    assert [after(0, "hard") for _ in range(3)] == [None] * 3


def test_hurrying_cuts_only_the_computers_pause(settings):
    settings.BOT_PAUSE = 5
    table = against_computer()
    who = table.id, table.user_ids[0]
    assert not computer.hurry(*who, table.version)  # It is the player's own turn.
    table = moved(table, "pass")
    assert not computer.hurry(*who, table.version - 1)
    assert refused(computer.hurry, table.id, None, table.version) == "not_seated"
    assert computer.hurry(*who, table.version)
    assert computer.claim(loading.load_table(table.id))
    loading.forget(table.id)
    assert not computer.hurry(*who, table.version)  # It would start a second search.


def test_the_home_page_keeps_the_level_and_deals_one_hand(client):
    table_id = client.post("/computer/", {"level": "hard", "hands": "1"}).url.split("/")[2]
    assert loading.load_table(table_id).options.rules.hands == 1
    assert 'value="hard" checked' in client.get("/").text
    options = loading.load_table(client.post("/computer/").url.split("/")[2]).options
    assert (options.bot, options.rules.hands) == ("hard", None)
