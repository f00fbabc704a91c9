"""Who is told of what, and when."""

import pytest

from games.accounts.services import create_guest
from games.models import Notice
from games.services.club import blocks, challenges, online
from games.services.events import entering
from games.services.notices import choices, queue
from games.services.playing import play, seating
from games.services.playing.rematch import want_rematch
from games.services.tables.options import TableOptions
from tests.notices.turns import my_turn, others_turn, whole_turn
from tests.support import events
from tests.support.events import present
from tests.support.ledger import won
from tests.support.player import cards_named
from tests.support.tables import moved, seated

pytestmark = pytest.mark.django_db(transaction=True)


def titles(notices):
    return [notice["title"] for notice in notices]


def test_one_notice_for_each_turn_of_a_slow_match(anna, boris, subscribe, told, service, later):
    subscribe(anna)
    table = others_turn(anna, boris)
    assert told() == []
    table = whole_turn(table)
    [notice] = told(quick=True)
    assert (notice["title"], notice["url"]) == ("Your turn", f"/t/{table.id}/")
    assert notice["body"] == "Boris (guest) is waiting for you. Time left: 3 days."
    assert not cards_named(service.received[0].text)
    table = moved(table, "stock")  # she came, drew, and left again
    later(hours=5)
    assert told() == []
    whole_turn(moved(table, f"discard {min(table.match.hand.discards())}"))
    assert titles(told()) == ["Your turn"]


def test_each_device_is_told_in_its_language(anna, boris, subscribe, told):
    subscribe(anna, "lv")
    subscribe(anna, "en")
    my_turn(anna, boris)
    assert sorted(titles(told())) == ["Jūsu gājiens", "Your turn"]


@pytest.mark.parametrize(
    ("days", "gone", "words"),
    [
        (1, 0, "1 diena"),
        (3, 0, "3 dienas"),
        (3, 150, "2 dienas 21 stunda"),
        (1, 10, "23 stundas 50 minūtes"),
    ],
)
def test_the_time_left_is_in_sound_latvian(anna, boris, subscribe, told, later, days, gone, words):
    subscribe(anna, "lv")
    my_turn(anna, boris, turn_days=days)
    later(minutes=gone)
    [notice] = told()
    assert notice["body"].endswith(f"Atlikušais laiks: {words}.")


def test_nobody_is_told_while_at_the_table(anna, boris, subscribe, told):
    subscribe(anna)
    table = my_turn(anna, boris)
    present(table, 0)
    assert told() == []
    present(table, 1)
    queue.store(queue.owed())
    present(table, 0, 1)  # it was only a reload
    assert told() == []
    present(table)
    assert titles(told()) == ["Your turn"]


def test_a_wait_that_is_over_by_the_time_of_sending_is_dropped(anna, boris, subscribe, told):
    subscribe(anna)
    table = my_turn(anna, boris)
    queue.store(queue.owed())
    play.resign(table.id, boris.pk)
    assert told() == []
    assert not Notice.objects.exists()


def test_with_no_clock_a_match_is_slow_after_two_minutes(anna, boris, subscribe, told, later):
    subscribe(anna)
    my_turn(anna, boris, turn_days=None)
    assert told() == []
    later(minutes=2)
    assert titles(told()) == ["Your turn"]
    later(days=29, hours=20)
    Notice.objects.all().delete()  # as the tidying does
    assert told() == []


@pytest.mark.parametrize(
    ("clock", "quiet", "then"),
    [
        ({"turn_days": 3}, {"hours": 59}, {"hours": 2}),
        ({"turn_days": None, "turn_seconds": 600}, {"seconds": 500}, {"seconds": 55}),
    ],
)
def test_a_warning_comes_once_before_the_time_is_up(
    anna, boris, subscribe, told, later, clock, quiet, then
):
    subscribe(anna)
    my_turn(anna, boris, **clock)
    assert titles(told()) == (["Your turn"] if clock["turn_days"] else [])
    later(**quiet)
    assert told() == []
    later(**then)
    assert titles(told(quick=not clock["turn_days"])) == ["Your time is nearly up"]
    assert told() == []


def test_the_host_hears_once_that_a_friend_sat_down(anna, boris, subscribe, told):
    subscribe(anna)
    subscribe(boris)
    table = seating.create_table(anna, TableOptions(turn_days=1))
    play.say_ready(table.id, anna.pk)
    assert told() == []
    seating.join_table(table.id, boris, table.invite)
    assert titles(told(quick=True)) == ["Boris (guest) has sat down"]
    play.say_ready(table.id, boris.pk)
    present(table, 1)
    assert told() == []  # whoever is first to play


def test_a_challenge_is_left_to_an_open_page_for_a_minute(anna, boris, subscribe, told, later):
    won(anna, boris)
    subscribe(anna)
    online.report("server", online.Visitors.of([anna.pk]))
    table = challenges.challenge(boris, anna.pk, TableOptions())
    assert told() == []
    later(minutes=1)
    online.report("server", online.Visitors.of([anna.pk]))
    [notice] = told(quick=True)
    assert (notice["title"], notice["url"]) == ("Boris (guest) challenges you", f"/t/{table.id}/")


def test_a_rematch_is_told_once_however_often_it_is_offered(anna, boris, subscribe, told):
    subscribe(anna)
    table = won(anna, boris)
    want_rematch(table.id, boris.pk)
    assert titles(told(quick=True)) == ["Boris (guest) wants to play again"]
    want_rematch(table.id, boris.pk, False)
    want_rematch(table.id, boris.pk)
    assert told() == []


def test_each_round_of_a_tournament_and_its_walkover(anna, boris, subscribe, told, later):
    subscribe(anna)
    players = [anna, boris, create_guest("Cilda"), create_guest("Dace")]
    event = events.tournament("round_robin", players, name="Cup")
    for _ in range(2):
        [table] = [each for each in events.tables_of(event) if anna.pk in each.user_ids]
        [notice] = told(quick=True)
        assert (notice["title"], notice["url"]) == ("Your round has begun · Cup", f"/t/{table.id}/")
        event = events.round_played(event)
    told()
    later(minutes=4)
    assert titles(told(quick=True)) == ["Your time is nearly up · Cup"]


def test_a_league_begins_with_one_notice_for_all_its_tables(anna, boris, subscribe, told):
    subscribe(anna)
    players = [anna, boris, create_guest("Cilda"), create_guest("Dace")]
    event = events.tournament("round_robin", players, all_at_once=True, turn_days=2)
    [notice] = told()
    assert (notice["body"], notice["url"]) == ("Your matches are ready.", f"/e/{event.id}/")


def test_the_next_hand_of_three_does_not_call_those_on_their_way(anna, boris, subscribe, told):
    users = [anna, boris, create_guest("Cilda")]
    event = events.round_played(events.started(users=users, target=500))
    for user in users:
        subscribe(user)
    events.round_played(event)
    online.report("server", online.Visitors.of([user.pk for user in users]))
    assert told() == []
    online.report("server", online.NOBODY)
    assert titles(told()) == ["Your turn"] * 2


def test_a_game_that_is_played_again_calls_its_players(anna, boris, subscribe, told):
    cilda = create_guest("Cilda")
    event = events.finished(events.started(users=[boris, anna, cilda], target=1))
    subscribe(anna)
    subscribe(cilda)
    blocks.block(cilda.pk, boris.pk)
    entering.play_again(event.id, boris)
    [notice] = told(quick=True)
    assert notice["title"] == "Boris (guest) wants to play again"


def test_a_player_chooses_the_kinds(anna, boris, subscribe, told):
    subscribe(anna)
    choices.choose(anna, {"push": ["sat_down"]})
    my_turn(anna, boris)
    assert told() == []
    seated((anna, boris))
    assert titles(told()) == ["Boris (guest) has sat down"]


def test_a_blocked_player_reaches_nobody(anna, boris, subscribe, told, later):
    subscribe(anna)
    over = won(anna, boris)
    my_turn(anna, boris)
    seated((anna, boris))
    queue.store(queue.owed())
    assert Notice.objects.count() == 2  # already on their way
    blocks.block(anna.pk, boris.pk)
    want_rematch(over.id, boris.pk)
    challenges.challenge(boris, anna.pk, TableOptions())
    assert told() == []
    later(hours=61)
    [warning] = told()  # A block must not lose her the match.
    assert warning["title"] == "Your time is nearly up"
    assert "Boris" not in warning["body"]


def test_an_idle_site_pays_one_query(anna, boris, subscribe, later, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert queue.glance() == (False, False, False)
    subscribe(anna)
    others_turn(anna, boris)
    later(minutes=2)
    with django_assert_num_queries(1):
        assert queue.glance() == (True, False, False)
