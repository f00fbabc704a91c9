import pytest

from games import engine, models
from games.accounts.models import User
from games.accounts.services import create_account, create_guest, merge_guest
from games.services.events import advancing, entering
from games.services.events.event import NoEvent, load_event, load_to_watch
from games.services.history import reviews
from games.services.history.records import record_of
from games.services.history.stuck_events import annul_event, end_event
from games.services.members.leaving import delete_account
from games.services.playing import computer, onlookers, play, rematch, seating
from games.services.tables import loading, states
from games.services.tables.options import TableOptions
from tests.support.events import (
    advanced,
    dealt_in,
    finished,
    played_out,
    ranks,
    refused,
    round_played,
    started,
    tables_of,
    user_at,
    view,
    waiting,
)
from tests.support.tables import race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "computers"), [("three", []), ("three", ["easy"]), ("partners", ["easy", "medium"])]
)
def test_the_standings_equal_a_recount_from_the_records(format, computers):
    event = finished(started(format, computers=computers, target=40))
    points = [0] * event.format.places
    for pairings in event.rounds:
        gained = [0] * event.format.places
        for pairing in pairings:
            record = record_of(loading.load_table(pairing.table))
            assert record.hands[0].dealer == pairing.dealer
            for player, score in zip(pairing.players, engine.replay(record).scores, strict=True):
                gained[player] += score
        if format == "partners":
            net = gained[0] + gained[2] - gained[1] - gained[3]
            gained = [max(net, 0), max(-net, 0)] * 2
        points = [total + more for total, more in zip(points, gained, strict=True)]
    shown = view(event)
    assert {each["player"]: each["points"] for each in shown["standings"]} == dict(
        enumerate(points)
    )
    assert (max(points) >= 40, shown["ended"], shown["status"]) == (True, None, "finished")
    assert models.Match.objects.count() == sum(map(len, event.rounds))
    standing = models.Standing.objects.get(user=user_at(event, 0))
    sat_at = sum(0 in pairing.players for pairings in event.rounds for pairing in pairings)
    assert (standing.wins, standing.losses, standing.hands) == (0, 0, sat_at)


def test_of_many_servers_one_lays_the_next_round():
    event = started("partners", target=1000)
    race(*[lambda table=table: played_out(table) for table in tables_of(event)])
    assert models.Match.objects.count() == 2  # a table that ends only marks its event
    assert race(*[lambda: advancing.advance(event.id)] * 4) == [None] * 4
    assert (len(load_event(event.id).rounds), models.Match.objects.count()) == (2, 4)
    assert advancing.due_events() == []


def test_of_two_who_take_the_last_place_one_gets_it():
    event = waiting(computers=["easy"])
    guests = [create_guest("A"), create_guest("B")]
    codes = race(*[lambda g=g: entering.join_event(event.id, g, event.invite) for g in guests])
    assert (sorted(codes, key=str), models.Match.objects.count()) == ([None, "event_full"], 1)


def test_a_resignation_ends_both_tables_and_the_round_counts_nothing():
    event = round_played(started("partners", target=1000))
    before = [
        each["points"] for each in sorted(view(event)["standings"], key=lambda s: s["player"])
    ]
    leader = before.index(max(before))
    own, other = sorted(
        tables_of(event), key=lambda table: user_at(event, leader).pk not in table.user_ids
    )
    dealt_in(other)
    play.resign(own.id, user_at(event, leader).pk)  # before its deal, as between hands
    shown = view(advanced(event))
    assert loading.load_table(other.id).match.ended == engine.Ending("abandoned", None)
    assert shown["ended"] == {"by": "resign", "players": (leader,)}
    assert [pairing["result"] for pairing in shown["rounds"][-1]] == ["none", "none"]
    assert {(s["player"], s["points"], s["final"]) for s in shown["standings"]} == {
        (player, points, None) for player, points in enumerate(before)
    }
    assert ranks(event) == {n: 3 if n % 2 == leader % 2 else 1 for n in range(4)}


@pytest.mark.parametrize("leave", ["withdraw", "delete", "deactivate"])
@pytest.mark.parametrize("is_playing", [True, False])
def test_whoever_leaves_ends_the_event_and_comes_last(leave, is_playing):
    event = started()
    dealt_in(*tables_of(event))
    place = next(n for n in range(3) if (n in event.rounds[0][0].players) == is_playing)
    user = user_at(event, place)
    if leave == "withdraw":
        for _ in range(2):
            entering.withdraw(event.id, user.pk)
    elif leave == "delete":
        delete_account(user)
    else:
        user.is_active = False
        user.save()
    shown = view(advanced(event))
    assert (shown["status"], shown["ended"]["by"]) == ("finished", "withdrawal")
    assert [player["withdrawn"] for player in shown["players"]] == [n == place for n in range(3)]
    assert ranks(event) == {n: 3 if n == place else 1 for n in range(3)}
    assert not models.Match.objects.filter(finished_at=None).exists()


def test_leaving_just_after_the_winning_hand_takes_nothing_away():
    event = started(target=1)
    while played_out(*tables_of(event)).match.winner is None:
        event = advanced(event)
    entering.withdraw(event.id, user_at(event, 0).pk)
    shown = view(event)
    assert (shown["ended"], shown["standings"][0]["final"] > 0) == (None, True)


def test_a_later_table_is_dealt_by_the_clock_and_timeouts_carry_over(wait):
    event = started("partners", target=1000, turn_seconds=45)
    wait(hours=1)
    assert [table.status for table in tables_of(event)] == ["waiting"] * 2
    played_out(tables_of(event)[1])
    table = played_out(tables_of(event)[0])
    models.Seat.objects.filter(match=table.id, number=1).update(timeouts=2)  # player 1's
    event = advanced(event)
    table = next(table for table in tables_of(event) if table.timeouts == (0, 2))
    assert table.user_ids == [user_at(event, 2).pk, user_at(event, 1).pk]
    assert states.state_for(table, 0).clock.left == 30
    wait(seconds=30)
    assert [table.status for table in tables_of(event)] == ["playing"] * 2
    for _ in range(2):
        wait(seconds=45)
    assert view(advanced(event))["ended"] == {"by": "forfeit", "players": (1,)}


def test_a_player_kept_waiting_for_a_later_deal_may_abandon(wait):
    event = round_played(started(target=1000))
    (table,) = tables_of(event)
    play.say_ready(table.id, table.user_ids[0])
    assert refused(play.abandon, table.id, table.user_ids[0]) == "illegal_move"
    wait(hours=24)
    play.abandon(table.id, table.user_ids[0])
    assert view(advanced(event))["ended"] == {"by": "abandoned", "players": ()}


def test_its_tables_give_no_help_and_cannot_be_cancelled_or_played_again():
    event = started("partners", computers=["easy", "easy"], target=1000, spectators="nobody")
    table, me, partner = tables_of(event)[0], user_at(event, 0), user_at(event, 2)
    assert refused(seating.cancel_table, table.id, me) == "in_event"
    assert refused(play.resign, table.id, me.pk) == "illegal_move"
    assert refused(onlookers.invite_onlooker, table.id, me.pk) == "in_event"
    assert refused(computer.table_for_hint, table.id, me.pk) == "no_hints"
    stranger = create_guest("Stranger").pk
    assert refused(loading.load_to_watch, table.id, stranger) == "private"
    assert refused(load_to_watch, event.id, stranger) == "private"
    assert loading.load_to_watch(table.id, partner.pk).seat_of(partner.pk) is None
    event = round_played(event)
    assert refused(rematch.want_rematch, table.id, me.pk) == "in_event"
    assert refused(reviews.ask, table.id, me.pk, "") == "in_play"
    assert end_event(event.id)
    reviews.ask(table.id, me.pk, "")


def test_the_computer_plays_to_the_events_score():
    event = started("partners", computers=["easy", "easy"], target=1000)
    while not any(each["points"] for each in view(event)["standings"]):
        event = round_played(event)
    seen = computer.to_move(dealt_in(tables_of(event)[1]))
    points = {each["player"]: each["points"] for each in view(event)["standings"]}
    assert (seen.rules.target, seen.rules.hands, seen.scores) == (
        1000,
        None,
        (points[0], points[1]),
    )


def test_two_of_one_name_are_told_apart_in_the_event_and_at_its_tables():
    users = [create_guest(name) for name in ("Anna", "anna", "Anna 2", "Anna")]
    event = started("partners", users)
    names = ["Anna", "anna 3", "Anna 2", "Anna 4"]
    assert [player["name"] for player in view(event)["players"]] == names
    assert [player.name for table in tables_of(event) for player in table.players] == names


def test_a_guest_who_signs_up_or_in_midway_keeps_their_place():
    event = started(target=1000, spectators="nobody")
    place = next(n for n in range(3) if n not in event.rounds[0][0].players)
    tables_of(event)  # so that it is cached
    account = User.objects.create(username="Marta")
    merge_guest(user_at(event, place), account)
    assert view(event, account.pk)["player"] == place
    assert loading.load_to_watch(event.rounds[0][0].table, account.pk)
    version = view(event)["version"]
    create_account("Boris", "a password", guest=user_at(event, (place + 1) % 3))
    shown = view(event)
    assert shown["players"][(place + 1) % 3] == {
        "name": "Boris",
        "guest": False,
        "withdrawn": False,
    }
    assert shown["version"] > version
    assert round_played(load_event(event.id)).status == "playing"


def test_a_guest_who_signs_in_as_another_of_its_players_withdraws():
    account = User.objects.create(username="Marta")
    event = started(users=[account])
    merge_guest(user_at(event, 1), account)
    shown = view(advanced(event), account.pk)
    assert (shown["player"], shown["ended"]) == (0, {"by": "withdrawal", "players": (1,)})


@pytest.mark.parametrize(
    ("format", "places", "seated"),
    [
        ("three", [2], "North 2 *"),
        ("partners", [1], "North * 1 *"),
        ("partners", [1, 2], "North 1 2 *"),
        ("partners", [1, 3], "1 North 3 *"),
        ("partners", [2, 3], "North 3 2 *"),
    ],
)
def test_the_computer_fills_the_free_places_and_partners_stay_partners(format, places, seated):
    event = waiting(format)
    organiser = event.organiser_id
    assert refused(entering.seat_computers, event.id, organiser, "easy") == "too_many_computers"
    for place in places:
        entering.join_event(event.id, create_guest(str(place)), event.invite, place)
    event = entering.seat_computers(event.id, organiser, "easy")
    assert " ".join("*" if each.bot else each.name for each in event.players) == seated
    assert event.status == "playing"


def test_an_event_counts_as_one_table_and_expires_like_one(settings, wait):
    settings.TABLES_PER_PLAYER = 2
    event = round_played(started("partners", target=1000))
    me = user_at(event, 0)
    unjoined = waiting(organiser=me)
    assert refused(seating.create_table, me, TableOptions()) == "too_many_tables"
    assert refused(waiting, "three", (), me) == "too_many_tables"
    assert round_played(event).status == "playing"  # laying a table never meets the limit
    wait(days=7)
    advanced(event)
    with pytest.raises(NoEvent):
        load_event(unjoined.id)
    wait(days=23)
    assert view(advanced(event))["ended"]["by"] == "abandoned"


def test_an_event_that_has_yet_to_start_outlives_its_organiser_but_not_its_last_player():
    event = waiting()
    friend = create_guest("Friend")
    entering.join_event(event.id, friend, event.invite)
    delete_account(user_at(event, 0))
    shown = view(event, friend.pk)
    assert (shown["organiser"], shown["players"][0], shown["player"]) == (True, None, 1)
    delete_account(friend)
    assert not models.Event.objects.exists()


def test_one_rematch_seats_the_whole_group_as_before():
    event = finished(started("partners", computers=["easy"], target=1, name="Sunday"))
    people = [user_at(event, place) for place in (2, 0, 1)]
    assert race(
        *[lambda user=user: entering.play_again(event.id, user) for user in people[:2]]
    ) == [None, None]
    assert entering.play_again(event.id, people[0]).status == "waiting"
    assert view(event)["rematch"]["players"] == (0, 2, 3)
    again = entering.play_again(event.id, people[2])
    assert (again.status, again.players, again.options) == ("playing", event.players, event.options)
    assert view(event)["rematch"] == {"event": again.id, "players": (0, 1, 2, 3), "started": True}


def test_staff_end_an_event_and_annul_its_hands():
    event = round_played(started(target=1000))
    assert not annul_event(event.id)
    assert (end_event(event.id), end_event(event.id)) == (True, False)
    assert view(event)["ended"]["by"] == "admin"
    assert any(models.Standing.objects.values_list("hands", flat=True))
    assert (annul_event(event.id), annul_event(event.id)) == (True, False)
    assert view(event)["annulled"]
    assert not any(models.Standing.objects.values_list("hands", flat=True))
