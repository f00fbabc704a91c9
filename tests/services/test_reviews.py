import pickle
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import get_args

import pytest
from django.utils import timezone, translation

from games.models import Review
from games.pages.history.review_words import reason_in_words
from games.refusals import Refusal
from games.review import HandReview, Reason, review_hand
from games.review.positions import situations_of
from games.review.report import Code
from games.services.history import reviews
from games.services.history.stuck_events import end_event
from games.services.playing import computer, play
from tests.support import events
from tests.support.coaching import against_computer, lost_badly
from tests.support.tables import dealt, hand_played, race, seated

pytestmark = pytest.mark.django_db


def finished(hands=1, **options):
    table = seated(target=1000, **options)
    for _ in range(hands):
        table = hand_played(table)
    return play.resign(table.id, table.user_ids[0])


def asked(network="10.0.0.1", **options):
    table = finished(**options)
    reviews.ask(table.id, None, network)
    return table


def refusal_of(table, user_id=None, network="10.0.0.1"):
    with pytest.raises(Refusal) as refused:
        reviews.ask(table.id, user_id, network)
    return refused.value.code


def test_only_a_finished_match_is_reviewed_and_only_for_those_who_may_watch(client):
    going_on, private = hand_played(seated(target=1000)), finished(spectators="nobody")
    unplayed = dealt(seated())
    unplayed = play.resign(unplayed.id, unplayed.user_ids[0])
    assert refusal_of(going_on, going_on.user_ids[0]) == "in_play"
    assert refusal_of(unplayed) == "no_review"
    assert refusal_of(private) == "private"
    assert not Review.objects.exists()
    reviews.ask(private.id, private.user_ids[1], "10.0.0.1")
    for table, status in (going_on, 409), (private, 403):
        for request in client.get, client.post:
            assert request(f"/t/{table.id}/review/?format=json").status_code == status


def test_the_queue_is_bounded_and_one_network_cannot_fill_it(monkeypatch, client):
    monkeypatch.setattr(reviews, "MOST_WAITING", 3)
    monkeypatch.setattr(reviews, "MOST_FROM_ONE_NETWORK", 2)
    first, _, late = asked(), asked(), finished()
    assert refusal_of(late) == "too_many_reviews"
    reviews.ask(first.id, None, "10.0.0.1")  # it is in the queue already
    assert reviews.progress_of(asked("10.0.0.2")).ahead == 2
    answer = client.post(f"/t/{late.id}/review/?format=json")
    assert answer.status_code == 429
    assert "The queue of reviews is full" in answer.json()["panel"]

    claim = reviews.claim_next()
    reviews.store(claim, HandReview(1))
    reviews.close(claim)
    assert Review.objects.get(pk=first.id).network == ""
    reviews.ask(late.id, None, "10.0.0.1")
    assert reviews.progress_of(late).stage == "queued"


@pytest.mark.django_db(transaction=True)
def test_servers_at_once_keep_the_bound_and_never_share_a_review(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WAITING", 2)
    asking = [partial(reviews.ask, finished().id, None, f"10.0.0.{n}") for n in range(4)]
    assert race(*asking).count("queue_full") == 2
    claims = []
    race(*[lambda: claims.append(reviews.claim_next())] * 4)
    claimed = sorted(claim.table_id for claim in claims if claim)
    assert claimed == sorted(Review.objects.values_list("pk", flat=True))


def test_a_silent_servers_review_goes_on_elsewhere_from_its_last_hand():
    table = asked(hands=2)
    silent = reviews.claim_next()
    assert reviews.store(silent, HandReview(1))
    lapsed = {"claimed_until": timezone.now() - timedelta(seconds=1)}
    Review.objects.update(**lapsed)
    reviews.renew(silent)
    assert reviews.claim_next() is None
    Review.objects.update(**lapsed)
    heir = reviews.claim_next()
    assert list(reviews.work_left(heir)[1]) == [2]

    assert not reviews.store(silent, HandReview(2))
    reviews.close(silent, failed=True)
    assert reviews.progress_of(table) == reviews.Progress("running", (HandReview(1),))


def test_a_failure_shows_and_can_be_retried(client):
    address = f"/t/{asked().id}/review/?format=json"
    reviews.close(reviews.claim_next(), failed=True)
    assert reviews.claim_next() is None
    assert "could not be finished" in client.get(address).json()["panel"]
    assert client.post(address).json()["stage"] == "queued"
    assert reviews.claim_next()


@pytest.mark.parametrize("code", get_args(Code))
def test_every_reason_has_words_in_both_languages(code):
    reason = Reason(code, "Td", ("8d", "9d"), 12, 34)
    english = reason_in_words(reason)
    with translation.override("lv"):
        latvian = reason_in_words(reason)
    assert english != latvian
    for value in "10♦", "8♦", "9♦", "12", "34", "%":
        assert (value in english) == (value in latvian)


def test_a_hand_of_a_longer_game_is_judged_by_the_score_before_it(monkeypatch):
    event = events.round_played(events.started(target=1000))
    points = event.format.sheet(event.progress)[0]
    table = events.played_out(events.tables_of(event)[0])
    judged = set()
    monkeypatch.setattr("games.review.hands.luck", lambda *_: (0, (0, 0)))
    monkeypatch.setattr(
        "games.review.hands.grade",
        lambda seen, *_: judged.add((seen.rules.hands, seen.rules.target, seen.scores)),
    )
    end_event(event.id)
    review_hand(pickle.loads(pickle.dumps(reviews.record_to_review(table))), 1)
    assert judged == {(None, 1000, tuple(points[player] for player in event.rounds[1][0].players))}


def test_the_odds_know_the_computers_level_but_take_nobodys_name_for_it():
    def levels_met(table):
        record = pickle.loads(pickle.dumps(reviews.record_to_review(table)))
        return {(seen.seat, seen.opponent_level) for seen in situations_of(record, 1)}

    table = against_computer(level="hard")
    assert computer.to_move(table).opponent_level == "hard"  # for a hint
    assert levels_met(lost_badly(table)) == {(0, "hard"), (1, None)}
    people = finished()
    namesake = replace(people.players[1], name=table.players[1].name)
    assert levels_met(replace(people, players=(people.players[0], namesake))) == {
        (0, None),
        (1, None),
    }


def test_the_odds_know_the_computers_level_in_a_game_of_partners():
    event = events.started("partners", computers=["easy", "easy"])
    records = map(reviews.record_to_review, events.tables_of(event))
    assert [level for record in records for level in record.levels if level] == ["easy", "easy"]
