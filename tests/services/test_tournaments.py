from datetime import timedelta

import pytest
from django.utils import timezone

from games import engine, models
from games.accounts.models import User
from games.accounts.services import create_guest, merge_guest
from games.engine import Rules
from games.formats.swiss import pair_afresh
from games.services.events import advancing, entering, organising
from games.services.events.event import load_event
from games.services.events.following import tables_in_play
from games.services.events.options import parse_event
from games.services.history import reviews
from games.services.history.records import record_of
from games.services.history.stuck_events import annul_matches
from games.services.members.leaving import delete_account
from games.services.playing import attendance, play
from games.services.tables import downtime, loading, states
from tests.support.events import (
    advanced,
    dealt_in,
    finished,
    present,
    ranks,
    refused,
    round_played,
    tables_of,
    tournament,
    user_at,
    view,
)
from tests.support.tables import race

pytestmark = pytest.mark.django_db(transaction=True)


def accounts(count):
    return [User.objects.create(username=f"Member {number}") for number in range(count)]


def points(event):
    return {each["player"]: each["points"] for each in view(event)["standings"]}


def resigned(table, seat=1):
    return play.resign(dealt_in(table).id, table.user_ids[seat])


def round_resigned(event):
    for table in tables_of(event):
        resigned(table)
    return advanced(event)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "options", "rounds", "tables"),
    [
        ("swiss", {}, 3, 6),
        ("round_robin", {"rules": Rules(hands=1)}, 5, 10),
        ("round_robin", {"all_at_once": True}, 1, 10),
        ("knockout", {}, 3, 4),
    ],
)
def test_five_play_to_the_end_and_the_points_equal_a_recount(format, options, rounds, tables):
    event = finished(tournament(format, 5, **options))
    recount = dict.fromkeys(range(5), 0)
    for pairing in (each for pairings in view(event)["rounds"] for each in pairings):
        if pairing["table"] is None:
            assert (pairing["result"], pairing["players"][1]) == ("bye", None)
            recount[pairing["players"][0]] += 2 * (format == "swiss")
            continue
        match = engine.replay(record_of(loading.load_table(pairing["table"])))
        assert pairing["scores"] == match.scores
        for seat, player in enumerate(pairing["players"]):
            recount[player] += 1 if match.is_draw else 2 * (match.winner == seat)
    assert points(event) == recount
    assert (len(event.rounds), models.Match.objects.count()) == (rounds, tables)
    assert (view(event)["ended"], advancing.due_events()) == (None, [])


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 13}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"format": "knockout", "rounds": 2}, "rounds"),
        ({"all_at_once": True}, "all_at_once"),
        ({"wait_seconds": 4}, "wait_seconds"),
        ({"wait_seconds": 90 * 86400 + 1}, "wait_seconds"),
        ({"format": "knockout", "rules": {"hands": 3}}, "rules"),
        ({"computers": ["easy"]}, "computers"),
        ({"play": "no"}, "play"),
        ({"rated": True}, "rated"),
        ({"turn_days": 2, "turn_seconds": 30}, "turn_days"),
        ({"turn_days": 2, "claims": True}, "claims"),
        ({"open": True, "spectators": "link"}, "spectators"),
        ({"format": "three", "play": False}, "play"),
        ({"format": "three", "wait_seconds": 60}, "wait_seconds"),
    ],
)
def test_a_bad_field_is_named(given, field):
    with pytest.raises(entering.BadField) as refusal:
        entering.create_event(create_guest("A"), *parse_event({"format": "swiss"} | given))
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("given", "seconds", "wait"),
    [({}, 60, 300), ({"turn_days": 2}, None, 2 * 86400), ({"all_at_once": True}, 60, 42 * 86400)],
)
def test_a_tournament_always_has_a_clock_and_a_wait(given, seconds, wait):
    options = tournament("round_robin", 0, start=False, **given).options
    assert (options.turn_seconds, options.wait_seconds) == (seconds, wait)


def test_only_the_organiser_starts_it_once_enough_have_joined():
    event = tournament("round_robin", 2, start=False)
    assert refused(entering.start_event, event.id, event.organiser_id) == "too_few_players"
    for number in range(2, 20):
        entering.join_event(event.id, create_guest(str(number)), event.invite)
    late = create_guest("Late")
    assert refused(entering.join_event, event.id, late, event.invite) == "event_full"
    assert refused(entering.start_event, event.id, user_at(event, 0).pk) == "not_organiser"
    entering.withdraw(event.id, user_at(event, 1).pk)
    assert race(*[lambda: entering.start_event(event.id, event.organiser_id)] * 3) == [None] * 3
    assert (models.Match.objects.count(), view(event)["players"][1]) == (9, None)
    assert refused(entering.join_event, event.id, late, event.invite) == "event_started"
    assert entering.join_event(event.id, user_at(event, 0)).place_of(user_at(event, 0).pk) == 0


def test_a_latecomer_joins_a_swiss_until_half_its_rounds_have_begun():
    event = tournament(players=6, spectators="nobody")
    table, late = tables_of(event)[0], create_guest("Late")
    assert refused(loading.load_to_watch, table.id, late.pk) == "private"
    event = entering.join_event(event.id, late, event.invite)
    assert loading.load_to_watch(table.id, late.pk).seat_of(late.pk) is None
    event = round_resigned(event)
    assert sorted(n for pairing in event.rounds[1] for n in pairing.players) == list(range(7))
    assert (
        refused(entering.join_event, event.id, create_guest("A"), event.invite) == "event_started"
    )


def test_the_first_deal_waits_until_both_are_ready_and_connected():
    table = tables_of(tournament())[0]
    for user_id in table.user_ids:
        play.say_ready(table.id, user_id)
    present(table, 0)
    assert attendance.follow(table.id).status == "waiting"
    assert tables_in_play(table.event.id)[table.id].connected == (True, False)
    present(table, 0, 1)
    assert attendance.follow(table.id).status == "playing"


def test_a_slow_table_is_dealt_once_both_are_ready():
    table = tables_of(tournament(turn_days=1))[0]
    play.say_ready(table.id, table.user_ids[0])
    assert play.say_ready(table.id, table.user_ids[1]).status == "playing"


def test_a_no_show_loses_by_walkover_and_is_withdrawn_until_they_come_back(wait):
    event = tournament(players=accounts(8), rated=True, rounds=4)
    one, both, neither, played = tables_of(event)
    resigned(played)
    wait(seconds=200)
    for table, seat in ((one, 1), (both, 0), (both, 1)):
        play.say_ready(table.id, table.user_ids[seat])
    wait(seconds=99)
    assert states.state_for(loading.load_table(one.id), 0).wait.left == 1
    wait(seconds=1)
    after = advanced(event)
    endings = [loading.load_table(table.id).match.ended for table in (one, both, neither)]
    assert endings == [engine.Ending("forfeit", 1), *[engine.Ending("abandoned", None)] * 2]
    assert [each.result for each in after.rounds[0]] == ["walkover", "none", "none", "win"]
    assert list(models.Match.objects.filter(rated=True).exclude(finished_at=None)) == [
        models.Match.objects.get(pk=played.id)
    ]
    absent = {event.rounds[0][0].players[0], *event.rounds[0][2].players}
    assert {n for n, each in enumerate(view(event)["players"]) if each["withdrawn"]} == absent
    assert absent.isdisjoint(n for pairing in after.rounds[1] for n in pairing.players)
    back = absent.pop()
    entering.join_event(event.id, user_at(event, back))
    assert back in [n for pairing in round_resigned(after).rounds[2] for n in pairing.players]


def test_downtime_counts_against_no_wait_and_no_pause(wait):
    waiting, paused = tournament(wait_seconds=60), tournament()
    organising.pause(paused.id, paused.organiser_id)
    paused = round_resigned(paused)
    downtime.keep_pulse()
    wait(seconds=45)
    downtime.keep_pulse()
    assert states.state_for(tables_of(waiting)[0], 0).wait.left == 60
    assert load_event(paused.id).resume_at == timezone.now() + timedelta(minutes=30)


@pytest.mark.parametrize("leave", ["withdraw", "delete", "remove"])
def test_whoever_leaves_a_round_robin_loses_what_is_left(leave):
    event = tournament("round_robin", accounts(4), rated=True, target=1000)
    own, other = tables_of(event)
    dealt_in(own)
    player = event.rounds[0][0].players[0]
    if leave == "withdraw":
        entering.withdraw(event.id, own.user_ids[0])
    elif leave == "delete":
        delete_account(user_at(event, player))
    else:
        organising.remove_player(event.id, event.organiser_id, player)
    assert models.Match.objects.get(pk=own.id).rated == (leave != "remove")
    resigned(other)
    while (event := advanced(event)).status == "playing":
        (pairing,) = event.in_play
        resigned(loading.load_table(pairing.table))
    theirs = [one for each in event.rounds for one in each if player in one.players]
    assert [each.result for each in theirs] == ["win", "walkover", "walkover"]
    assert (points(event)[player], sum(points(event).values())) == (0, 12)


def test_a_swiss_ends_when_too_few_are_left_to_pair():
    event = tournament(players=4)
    for player in event.rounds[0][0].players:
        entering.withdraw(event.id, user_at(event, player).pk)
        assert refused(entering.join_event, event.id, user_at(event, player)) == "event_started"
    resigned(tables_of(event)[1])
    assert view(advanced(event))["ended"] == {"by": "no_pairing", "players": ()}


def test_of_many_servers_one_lays_a_swiss_round_and_a_stale_pairing_none():
    event = tournament(players=6)
    for table in tables_of(event):
        resigned(table)
    stale = advancing.advance(event.id).progress
    entering.withdraw(event.id, user_at(event, 0).pk)
    advancing.lay_round(event.id, stale, pair_afresh(stale))
    assert (models.Match.objects.count(), advancing.due_events()) == (3, [event.id])
    fresh = advancing.advance(event.id).progress
    race(*[lambda: advancing.lay_round(event.id, fresh, pair_afresh(fresh))] * 4)
    assert (models.Match.objects.count(), advancing.due_events()) == (5, [])


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_pause_holds_the_next_round_back_until_it_is_lifted_or_lapses(format, wait):
    event = tournament(format, 8)
    for rounds, go_on in enumerate((organising.resume, lambda *_: wait(minutes=1)), 1):
        organising.pause(event.id, event.organiser_id)
        round_resigned(event)
        wait(minutes=29)
        assert (len(advanced(event).rounds), view(event)["paused"]) == (rounds, True)
        go_on(event.id, event.organiser_id)
        event = advanced(event)
        assert (len(event.rounds), "paused" in view(event)) == (rounds + 1, False)
    organising.pause(event.id, event.organiser_id)
    assert round_resigned(event).status == "finished"


def test_the_organiser_gives_time_and_ends_a_table_unrated(wait):
    event = tournament(players=accounts(4), rated=True)
    who, (live, waiting) = (event.id, event.organiser_id), tables_of(event)
    dealt_in(live)
    organising.give_time(*who, 120, None)
    assert states.state_for(loading.load_table(waiting.id), 0).wait.left == 420
    assert states.state_for(loading.load_table(live.id), 0).clock.left == 60
    organising.give_time(*who, 600, live.id)
    wait(seconds=400)
    assert [table.timeouts_total for table in tables_of(event)] == [(0, 0)] * 2
    winner = event.rounds[0][0].players[1]
    assert refused(organising.end_table, *who, live.id, 99) == "bad_field"
    for _ in range(2):
        organising.end_table(*who, live.id, winner)
    assert refused(organising.end_table, *who, live.id, None) == "table_over"
    assert points(event)[winner] == 2
    assert not models.Standing.objects.filter(mu__isnull=False).exists()


def test_ending_early_keeps_the_finished_matches_and_closes_the_rest():
    event = tournament(players=6)
    done, live, _waiting = tables_of(event)
    resigned(done)
    dealt_in(live)
    for _ in range(2):
        organising.end_early(event.id, event.organiser_id)
    shown = view(event)
    assert [each["result"] for each in shown["rounds"][0]] == ["win", "none", "none"]
    assert (shown["status"], shown["ended"]["by"]) == ("finished", "organiser")
    assert not any(each["withdrawn"] for each in shown["players"])
    assert not models.Match.objects.filter(finished_at=None).exists()


def test_a_correction_moves_the_standings_and_nothing_else():
    event = round_resigned(tournament(players=accounts(4), rated=True))
    pairing, who = event.rounds[0][0], (event.id, event.organiser_id)
    ratings = list(models.Standing.objects.order_by("pk").values())
    for _ in range(2):
        organising.correct(*who, pairing.table, "win", pairing.players[1], [3, 100])
    shown = view(event)
    assert shown["rounds"][0][0] == {
        "table": pairing.table,
        "players": pairing.players,
        "result": "win",
        "winner": pairing.players[1],
        "scores": (3, 100),
        "corrected": True,
    }
    assert [points(event)[player] for player in pairing.players] == [0, 2]
    assert [each["before"]["winner"] for each in shown["corrections"]] == [pairing.players[0]]
    assert load_event(event.id).rounds[1] == event.rounds[1]
    assert list(models.Standing.objects.order_by("pk").values()) == ratings
    assert record_of(loading.load_table(pairing.table)).ended.winner == 0
    assert refused(organising.correct, *who, event.rounds[1][0].table, "none") == "in_play"
    for bad in (["bye"], ["win"], ["draw", pairing.players[0]], ["none", None, [1, -1]]):
        assert refused(organising.correct, *who, pairing.table, *bad) == "bad_field"


def test_a_correction_in_a_knockout_changes_who_goes_on_only_before_the_next_round():
    event = tournament("knockout")
    who, (first, second) = (event.id, event.organiser_id), event.rounds[0]
    resigned(tables_of(event)[0])
    advanced(event)
    organising.correct(*who, first.table, "win", first.players[1])
    resigned(tables_of(event)[1])
    event = advanced(event)
    organising.correct(*who, second.table, "win", second.players[1])
    assert event.rounds[1][0].players == (first.players[1], second.players[0])
    assert ranks(round_resigned(event)) == {
        first.players[1]: 1,
        second.players[0]: 2,
        first.players[0]: 3,
        second.players[1]: 3,
    }


@pytest.mark.parametrize(
    ("act", "arguments"),
    [
        (organising.pause, []),
        (organising.resume, []),
        (organising.end_early, []),
        (organising.remove_player, [1]),
        (organising.give_time, [60, None]),
        (organising.end_table, ["table", None]),
        (organising.correct, ["table", "none"]),
    ],
)
def test_a_player_cannot_act_as_the_organiser(act, arguments):
    event = tournament()
    assert refused(act, event.id, user_at(event, 0).pk, *arguments) == "not_organiser"


def test_a_knockout_is_seeded_by_rating():
    users = accounts(5)
    for user, mu in zip(users[1:4], (20.0, 30.0, 25.0), strict=True):
        models.Standing.objects.create(user=user, mu=mu, sigma=5)
    event = tournament("knockout", users)
    assert event.seeds[:3] == (2, 3, 1)
    assert {each.winner for each in event.rounds[0] if each.result == "bye"} == {1, 2, 3}


def test_its_matches_count_as_matches_and_an_annulled_one_gives_no_points():
    event = finished(tournament(players=accounts(4), rated=True))
    standing = models.Standing.objects.get(user=user_at(event, 0))
    assert (standing.wins + standing.losses, standing.rated_matches) == (2, 2)
    annul_matches([event.rounds[0][0].table])
    assert (sum(points(event).values()), view(event)["rounds"][0][0]["result"]) == (6, "none")


def test_a_match_can_be_reviewed_while_its_tournament_goes_on():
    event = tournament()
    table = tables_of(event)[0]
    assert round_played(event).status == "playing"
    assert reviews.can_be_reviewed(loading.load_table(table.id))


def test_it_runs_on_without_its_organiser_and_a_guest_keeps_their_place_on_signing_in():
    event = tournament()
    account = User.objects.create(username="Marta")
    merge_guest(user_at(event, 2), account)
    delete_account(User.objects.get(pk=event.organiser_id))
    assert len(view(event, account.pk)["tables"]) == 1
    assert finished(load_event(event.id)).ended_by == "rounds"


def test_the_organiser_runs_it_again_and_its_players_come_along():
    event = finished(tournament("knockout", 2, name="Friday"))
    assert refused(entering.play_again, event.id, user_at(event, 1)) == "not_organiser"
    organiser = User.objects.get(pk=event.organiser_id)
    again = entering.play_again(event.id, organiser)
    assert entering.play_again(event.id, organiser) == again
    assert (again.options, again.player_count) == (event.options, 0)
    assert entering.play_again(event.id, user_at(event, 1)).players[0] == event.players[1]


def test_a_rated_tournament_takes_accounts_and_an_open_one_needs_no_invite():
    event = tournament(players=0, start=False, rated=True, open=True)
    assert refused(entering.join_event, event.id, create_guest("A")) == "account_needed"
    assert entering.join_event(event.id, accounts(1)[0]).player_count == 1
