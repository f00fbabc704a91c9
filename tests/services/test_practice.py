"""The day's puzzle, the endless ones, and a player's own mistakes."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.services import create_account, create_guest, merge_guest
from games.models import Attempt, Hand, Puzzle
from games.review import find_puzzle, review_hand
from games.review.summary import losses
from games.services.coach import practice, supply
from games.services.history.reviews import record_to_review
from games.services.members.leaving import delete_account
from games.services.members.personal_data import export
from tests.support.coaching import against_computer, lost_badly, reviewed
from tests.support.tables import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    def wait(**time):
        later = timezone.now() + timedelta(**time)
        monkeypatch.setattr(timezone, "now", lambda: later)
        monkeypatch.setattr(Attempt._meta.get_field("made_at"), "get_default", lambda: later)

    return wait


def move_of(puzzle, is_right):
    answers = practice.solution_of(puzzle).answers
    return next(each.option.move for each in answers if each.is_right == is_right)


def answer(client, puzzle, is_right):
    return client.post(f"/puzzles/{puzzle.pk}/", {"move": move_of(puzzle, is_right)}).text


@pytest.mark.django_db(transaction=True)
def test_a_new_site_has_one_puzzle_of_the_day_for_all_who_ask_at_once():
    assert supply.theme_in_demand() is None  # Nobody wants one, so none is searched for.
    found = []
    race(*[lambda: found.append(practice.of_the_day(practice.today()).pk)] * 4)
    assert found == [Puzzle.objects.get(served_at__isnull=False).pk] * 4


def test_a_puzzles_page_has_neither_its_answer_nor_a_hidden_card(client):
    for theme in Puzzle.Theme.values:
        page = client.get(f"/practice/{theme}/", follow=True)
        state = json.loads(re.search(r'id="position"[^>]*>(.*?)</script>', page.text)[1])
        view = state["hand"]
        shown = {*view["cards"], *view["pile"], *(each["card"] for each in view["log"])}
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(state))) <= shown
        assert not re.search('data-advised|is_right|deck"', page.text)
    unseen = Puzzle.objects.filter(served_at=None).first()
    tomorrow = practice.today() + timedelta(days=1)
    for path in (
        f"puzzles/{unseen.pk}",
        f"puzzles/daily/{tomorrow}",
        "puzzles/daily/x",
        "practice/x",
    ):
        assert client.get(f"/{path}/").status_code == 404
    assert client.get(f"/puzzles/{10**30}/").status_code == 404


def test_a_streak_takes_a_right_first_answer_on_each_day(client, wait):
    def daily(*answers):
        puzzle = practice.of_the_day(practice.today())
        said = [answer(client, puzzle, is_right) for is_right in answers]
        wait(days=1)
        return puzzle, said[-1]

    first, said = daily(True, False, True)
    assert "Your streak: 1 day<" in said
    assert "Your streak: 2 days" in daily(True)[1]
    user_id = Attempt.objects.first().user_id
    assert practice.streak_of(user_id) == 2  # Today's is still to come.
    assert "streak" not in daily(False, True)[1]
    missed = practice.of_the_day(practice.today())
    wait(days=1)
    answer(client, missed, True)
    assert "Your streak: 1 day<" in daily(True)[1]
    assert client.get(f"/puzzles/daily/{first.day}/").status_code == 200
    assert client.post(f"/puzzles/{first.pk}/", {"move": "biggin"}).status_code == 400


@pytest.mark.parametrize("is_right", [True, False])
def test_the_days_puzzle_stays_solved_for_whoever_solved_it(client, is_right):
    answer(client, practice.of_the_day(practice.today()), is_right)
    address = f"/puzzles/daily/{practice.today()}/"
    page = client.get(address).text
    assert ("You have solved this puzzle." in page) is ("Your streak: 1 day<" in page) is is_right
    client.cookies.clear()
    assert "data-advised" not in client.get(address).text


@pytest.mark.parametrize("gives_up", [True, False])
def test_the_days_puzzle_keeps_its_answer_once_a_miss_has_led_to_it(client, gives_up):
    puzzle = practice.of_the_day(practice.today())
    address = f"/puzzles/daily/{puzzle.day}/"
    answer(client, puzzle, False)
    assert "data-advised" not in client.get(address).text
    client.post(f"/puzzles/{puzzle.pk}/", {} if gives_up else {"move": move_of(puzzle, True)})
    page = client.get(address).text
    assert f'data-advised="{move_of(puzzle, True)}"' in page
    assert not re.search("You have solved|Your streak", page)


def test_odds_of_nothing_are_explained_as_a_void_hand(client):
    supply.lay_in_starters()
    Puzzle.objects.update(served_at=timezone.now())
    explained = set()
    for puzzle in Puzzle.objects.all():
        if "A row of zeros is a void hand" in client.post(f"/puzzles/{puzzle.pk}/").text:
            explained.add(puzzle)
    assert explained
    assert all(puzzle.position["hand"]["stock"] <= 3 for puzzle in explained)


def test_of_many_right_moves_the_odds_show_the_first_three_and_the_answer(client):
    puzzle = practice.next_of("discard", None)
    *right, _wrong = puzzle.solution["answers"]
    for each in right:
        each["is_right"] = True
    puzzle.save(update_fields=["solution"])
    said = client.post(f"/puzzles/{puzzle.pk}/", {"move": right[-1]["option"]["move"]}).text
    rows = re.findall('<th scope="row">.*', said)
    assert ["your answer" in row for row in rows] == [False, False, False, True, False]


def test_the_supply_keeps_ahead_of_whoever_is_furthest_and_never_runs_dry():
    user, seen = create_guest("Anna"), []
    for _ in range(12):
        seen.append(practice.next_of("knock", user.pk))
        practice.note_answer(seen[-1], user.pk, True)
    assert len(set(seen)) == 12
    assert practice.next_of("knock", user.pk, after=seen[3].pk) == seen[4]
    assert supply.theme_in_demand() == "knock"
    supply.add("a seed", find_puzzle("knock", "a seed"))
    assert practice.next_of("knock", user.pk, after=seen[3].pk).source == "a seed"


@pytest.mark.slow
def test_a_mistake_comes_back_until_it_is_right_at_the_first_try(client, wait):
    anna = create_guest("Anna")
    reviewed(reviewed(lost_badly(against_computer(anna))))
    total = practice.mistakes_of(anna.pk).due
    assert total == Puzzle.objects.count() >= 1
    mistake = practice.next_mistake(anna.pk)
    for request in client.get, client.post:
        assert request(f"/puzzles/{mistake.pk}/").status_code == 404
    client.force_login(anna)
    assert client.get("/practice/mistakes/").url == f"/puzzles/{mistake.pk}/"
    for is_right in False, True:
        assert "It will come back later" in answer(client, mistake, is_right)
    assert practice.next_mistake(anna.pk) != mistake
    wait(minutes=11)
    assert practice.next_mistake(anna.pk) == mistake
    for _twice in range(2):
        assert "You have put this mistake right" in answer(client, mistake, True)
    assert practice.mistakes_of(anna.pk) == practice.Mistakes(total - 1, 0, 1)


@pytest.mark.slow
def test_the_two_dearest_mistakes_with_a_clear_answer_come_back_dearest_first():
    table = lost_badly(against_computer())
    record, owner = record_to_review(table), table.user_ids[0]
    hand = review_hand(record, 1)
    supply.collect_mistakes(table.id, record, hand)
    tried, clear = [], find_puzzle("knock", "a seed").solution
    while mistake := supply.mistake_to_solve():
        tried.append(mistake[3])
        supply.settle(mistake[0], clear if len(tried) > 2 else None)
    assert tried == [loss.index for loss in losses(hand.decisions, 0)[:4]]
    assert sorted(Puzzle.objects.values_list("index", flat=True)) == sorted(tried[2:])
    assert practice.next_mistake(owner).index == tried[2]


def test_only_a_mistake_that_is_kept_pushes_out_the_oldest(monkeypatch):
    monkeypatch.setattr(supply, "MOST_MISTAKES", 1)
    owner, clear = create_guest("Anna"), practice.solution_of(practice.next_of("draw", None))
    old, unclear, new = (
        Puzzle.objects.create(source=str(hand), position={}, owner=owner, hand=hand).pk
        for hand in range(3)
    )
    kept = Puzzle.objects.filter(owner=owner, solution__isnull=False).values_list("pk", flat=True)
    for key, solution, expected in (old, clear, old), (unclear, None, old), (new, clear, new):
        supply.settle(key, solution)
        assert list(kept.all()) == [expected]


def test_a_damaged_match_does_not_hold_up_the_other_mistakes():
    sound, damaged = (lost_badly(against_computer()) for _ in range(2))
    for table in sound, damaged:
        place = {"match_id": table.id, "hand": 1, "index": 0}
        Puzzle.objects.create(source=table.id, position={}, owner_id=table.user_ids[0], **place)
    Hand.objects.filter(match=damaged.id).update(deck="no cards")
    assert supply.mistake_to_solve()[0] == Puzzle.objects.get().pk
    assert Puzzle.objects.get().match_id == sound.id


@pytest.mark.slow
def test_practice_follows_a_guest_into_an_account_its_export_and_its_end():
    guest, account = create_guest("Anna"), create_account("Anna", "ten low cards")
    reviewed(lost_badly(against_computer(guest)))
    both, one = (practice.next_of(theme, None) for theme in ("draw", "knock"))
    for puzzle, user, is_right in (both, guest, True), (both, account, False), (one, guest, True):
        practice.note_answer(puzzle, user.pk, is_right)
    merge_guest(guest, account)
    data = json.loads("".join(export(account)))
    assert {each["puzzle"]: each["right"] for each in data["puzzle_answers"]} == {
        both.pk: False,
        one.pk: True,
    }
    assert len(data["mistakes"]) == practice.mistakes_of(account.pk).due >= 1
    delete_account(account)
    assert not Puzzle.objects.filter(match__isnull=False).exists()
