"""Slow clocks, and what keeps a player who stalls or leaves from spoiling a match."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import engine
from games.services.club import ledger, profiles
from games.services.playing import attendance, play, seating
from games.services.tables import downtime, loading
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.events import played_out, present, refused
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import dealt, moved, race, seated, turn_played

pytestmark = pytest.mark.django_db(transaction=True)


def drawing(**options):
    """A table at which both have passed."""
    return moved(moved(dealt(seated(target=1000, **options)), "pass"), "pass")


def left_by(table, seat):
    present(table, 1 - seat)
    return attendance.follow(table.id)


def test_a_slow_match_times_out_and_is_dealt_in_days(wait):
    table = drawing(turn_days=3)
    seat, state = table.match.turn, state_for(table, 1 - table.match.turn)
    assert (state.turn_days, state.clock.left, state.abandon_at) == (3, 3 * 86400, None)
    assert wait(table, days=2, hours=23).timeouts == (0, 0)
    table = wait(table, hours=1)
    assert table.timeouts[seat] == 1
    while table.status == "playing":
        table = moved(table)
    play.say_ready(table.id, table.user_ids[0])
    assert wait(table, days=2, hours=23).status == "between_hands"
    assert wait(table, hours=1).status == "playing"


def test_the_sixth_timeout_of_a_match_forfeits_it(wait):
    table = drawing(turn_seconds=45)
    staller = table.match.turn
    for turn in range(7):
        table = turn_played(table) if turn % 3 == 2 else wait(table, seconds=45)
        table = turn_played(table)
    assert state_for(table, None).timeouts_total[staller] == 5
    assert table.timeouts[staller] == 1
    table = wait(table, seconds=45)
    assert table.match.ended == engine.Ending("forfeit", 1 - staller)
    assert table.timeouts_total[staller] == 6


def test_a_match_can_be_claimed_after_waiting_a_minute_on_someone_who_has_gone(wait):
    table = dealt(seated(turn_seconds=600, claims=True))
    stayer = table.match.turn
    who = (table.id, table.user_ids[stayer])
    table = left_by(table, 1 - stayer)
    assert state_for(wait(table, seconds=100), stayer).claim_at is None  # it is their own turn
    table = turn_played(table)
    assert state_for(table, stayer).claim_at == timezone.now() + timedelta(seconds=60)
    assert state_for(table, 1 - stayer).claim_at is None
    assert state_for(wait(table, seconds=59), stayer).claim_clock.left == 1
    assert refused(attendance.claim, *who) == "illegal_move"
    wait(seconds=1)
    assert attendance.claim(*who).match.ended == engine.Ending("forfeit", stayer)


def test_the_clock_playing_for_someone_does_not_restart_their_minute(wait):
    table = drawing(turn_seconds=45, claims=True)
    stayer = 1 - table.match.turn
    table = turn_played(wait(left_by(table, 1 - stayer), seconds=45))
    assert state_for(table, stayer).claim_clock.left == 15


@pytest.mark.parametrize("is_noticed", [True, False])
def test_coming_back_ends_the_claim(wait, is_noticed):
    table = drawing(turn_seconds=600, claims=True)
    stayer = 1 - table.match.turn
    wait(left_by(table, 1 - stayer), seconds=61)
    present(table, 0, 1)
    if is_noticed:
        assert state_for(attendance.follow(table.id), stayer).claim_at is None
        assert state_for(left_by(table, 1 - stayer), stayer).claim_clock.left == 60
    assert refused(attendance.claim, table.id, table.user_ids[stayer]) == "illegal_move"


def test_a_claim_also_runs_between_hands_and_not_while_the_site_is_down(wait):
    table = played_out(seated(target=1000, turn_seconds=600, claims=True))
    left_by(table, 1)
    downtime.keep_pulse()
    wait(seconds=20, fire=False)
    downtime.keep_pulse()
    assert state_for(loading.load_table(table.id), 0).claim_clock.left == 60


def test_nothing_can_be_claimed_without_claims_or_before_the_first_deal(wait):
    for table in (drawing(turn_seconds=600), seated(turn_seconds=600, claims=True)):
        gone = table.match.turn or 0
        table = wait(left_by(table, gone), seconds=61)
        assert refused(attendance.claim, table.id, table.user_ids[1 - gone]) == "illegal_move"


def test_only_three_rated_matches_a_day_between_the_same_two_move_ratings(wait, client):
    farmer, second, third = accounts("Farmer", "Second", "Third")
    for _ in range(2):
        won(farmer, second, **RATED)
    at_once = [seated((second, farmer), **RATED) for _ in range(3)]
    race(*[lambda table=table: dealt(table) for table in at_once])
    tables = [loading.load_table(table.id) for table in at_once]
    assert sorted(state_for(table, 0).rating_capped for table in tables) == [False, True, True]
    for table in tables:
        play.resign(table.id, second.pk)
    standing = profiles.standing_of(farmer)
    assert (standing.wins, standing.rated_matches) == (5, 3)

    fourth = seating.create_table(farmer, TableOptions(**RATED))
    for user, is_told in ((second, True), (third, False)):
        client.force_login(user)
        page = client.get(f"/t/{fourth.id}/join/{fourth.invite}/").text
        assert ("This match changes no rating." in page) == is_told
    client.force_login(farmer)
    assert client.get(f"/t/{tables[0].id}/tally/").json()["rematch_capped"]
    ledger.recompute()
    assert profiles.standing_of(farmer).mu == standing.mu
    wait(hours=24, fire=False)
    won(farmer, second, **RATED)
    assert profiles.standing_of(farmer).mu > standing.mu


def test_a_place_on_the_leaderboard_takes_three_different_opponents(wait, client):
    farmer, second, honest, *others = accounts("Farmer", "Second", "Honest", "A", "B", "C")
    for _ in range(6):
        won(farmer, second, **RATED)
        wait(days=1, fire=False)
    tables = [won(other, honest, **RATED) for other in (*others[:2], *others)]
    assert profiles.leaders()[0].user == honest
    assert client.get("/leaderboard/").text.count('class="place"') == 1
    won(others[0], honest, **RATED)
    ledger.annul([tables[-1].id])
    assert 'class="place"' not in client.get("/leaderboard/").text
