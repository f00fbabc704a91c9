from collections import Counter
from dataclasses import replace
from datetime import timedelta

import msgspec
import pytest

from games import engine, models
from games.accounts.services import create_guest
from games.refusals import Refusal
from games.services.history.records import record_of
from games.services.playing import deadlines, play, presence, rematch, seating
from games.services.tables import downtime, loading
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.hands import played, stacked
from tests.support.races import just_before
from tests.support.tables import dealt, hand_played, moved, race, seated

pytestmark = pytest.mark.django_db(transaction=True)


def drawing():
    """A timed table at which both have passed."""
    return moved(moved(dealt(seated(target=1000, turn_seconds=45)), "pass"), "pass")


def test_one_clock_covers_the_draw_and_the_discard(wait):
    table = moved(wait(drawing(), seconds=30), "stock")
    assert state_for(table, None).clock.left == 15
    seat, least = table.match.turn, min(table.match.hand.discards().values())
    assert wait(table, seconds=14).version == table.version
    after = wait(table, seconds=1)
    assert engine.deadwood(after.match.hand.held[seat]) == least
    assert (after.timed_out, after.timeouts[seat], after.match.turn) == (seat, 1, 1 - seat)
    assert state_for(after, None).clock.left == 45


def test_the_clock_throws_the_card_that_it_drew_however_many_servers_fire(wait):
    table = drawing()
    wait(seconds=45, fire=False)
    race(*[lambda: deadlines.fire(table.id)] * 4)
    by_clock = models.Move.objects.filter(by_clock=True).order_by("version")
    top = table.match.hand.stock[0]
    assert [move.text for move in by_clock] == ["stock", f"discard {top}"]


def test_the_clock_goes_out_only_when_it_must():
    deck = stacked("As 2s 3s 7c 7d 7h Jh Qh Kh 9c", "6s 8s Tc Qd Ks 2c 4d 5h 9d Jc", "Th")
    hand = played(deck, "upcard").hand
    assert str(engine.timeout_move(hand, False)) == "discard 9c"
    assert str(engine.timeout_move(replace(hand, phase="go_out"), False)) == "knock 9c"


def test_three_timeouts_in_a_row_forfeit_and_a_turn_of_ones_own_resets_the_count(wait):
    def own_turn(table):
        table = moved(table, "stock")
        return moved(table, f"discard {table.match.hand.drawn}")

    table = drawing()
    idler = table.match.turn
    for _ in range(2):
        table = own_turn(wait(table, seconds=45))
    table = own_turn(own_turn(table))
    for _ in range(2):
        table = own_turn(wait(table, seconds=45))
    assert table.status == "playing"
    table = wait(moved(table, "stock"), seconds=45)
    assert (table.match.ended, table.due_at) == (engine.Ending("forfeit", 1 - idler), None)
    assert engine.replay(record_of(table)) == table.match


def test_a_timed_table_deals_after_30_seconds_whoever_is_ready(wait):
    table = wait(hand_played(seated(target=1000, turn_seconds=45)), seconds=29)
    play.say_ready(table.id, table.user_ids[1], "abc")
    after = wait(table, seconds=1)
    assert after.match.hand.stock == engine.Shuffle(table.secret, ("", "abc")).deck()[21:]


def test_only_the_player_kept_waiting_for_a_day_may_abandon(wait):
    table = dealt(seated())
    slow, kept = (table.user_ids[seat] for seat in (table.match.turn, 1 - table.match.turn))
    for hours, user_id in ((23, kept), (1, slow)):
        wait(hours=hours)
        with pytest.raises(Refusal, match="illegal_move"):
            play.abandon(table.id, user_id)
    assert play.abandon(table.id, kept).match.ended == engine.Ending("abandoned", None)


def test_unjoined_tables_expire_and_idle_matches_are_abandoned_but_kept(wait):
    unjoined = seating.create_table(create_guest("Host"), TableOptions(turn_seconds=45))
    idle = moved(dealt(seated()))
    assert wait(unjoined, days=6).status == "waiting"
    with pytest.raises(loading.NoTable):
        wait(unjoined, days=1)
    assert wait(idle, days=22).status == "playing"
    assert record_of(wait(idle, days=1)).ended == engine.Ending("abandoned", None)


def test_downtime_is_given_back_to_a_clock_that_had_only_just_started(wait):
    downtime.keep_pulse()
    wait(seconds=5)
    table = drawing()
    wait(seconds=50, fire=False)
    downtime.keep_pulse()
    assert state_for(wait(table, seconds=0), 0).clock.left == 45


def test_downtime_is_given_back_when_a_draw_is_the_first_write_after_it(wait):
    table = drawing()
    downtime.keep_pulse()
    wait(seconds=50, fire=False)
    moved(table, "stock")
    downtime.keep_pulse()
    assert state_for(wait(table, seconds=0), 0).clock.left == 45


def test_downtime_is_given_back_once_and_uptime_is_not(wait):
    timed, untimed = drawing(), dealt(seated())
    for _ in range(20):
        downtime.keep_pulse()
        wait(seconds=0.5)
    downtime.keep_pulse()
    wait(days=40, fire=False)
    race(*[downtime.keep_pulse] * 3)
    after = wait(timed, seconds=0)
    assert (state_for(after, 0).clock.left, after.version) == (35, timed.version)
    assert wait(untimed, seconds=0).due_at == untimed.due_at + timedelta(days=40)


@pytest.mark.parametrize("stalled", [downtime.keep_pulse, downtime.quicken_pulse])
def test_one_servers_stall_is_not_downtime_while_another_runs(wait, stalled):
    table = drawing()
    downtime.keep_pulse()

    def another_server_runs_on():
        for _ in range(10):
            wait(seconds=0.5)
            downtime.keep_pulse()

    with just_before(models.Pulse, another_server_runs_on):
        stalled()
    downtime.keep_pulse()
    assert state_for(wait(table, seconds=0), 0).clock.left == 40


def test_the_clocks_moves_are_marked_in_the_log_and_no_others(wait):
    table = wait(moved(drawing(), "stock"), seconds=45)
    for seat in 0, 1, None:
        log = msgspec.to_builtins(state_for(table, seat))["hand"]["log"]
        assert [action.get("by_clock", "absent") for action in log] == [*["absent"] * 3, True]


def test_an_offer_of_a_rematch_stands_only_while_its_maker_is_connected(wait):
    table = dealt(seated())
    play.resign(table.id, table.user_ids[0])

    def connected(*seats):
        presence.heartbeat("here")
        presence.report("here", {table.id: Counter(seats)})

    connected(0, 1)
    rematch.want_rematch(table.id, table.user_ids[0])
    assert wait(table, seconds=6).rematch.wanted == (True, False)
    connected(1)  # a reload
    assert wait(table, seconds=4).rematch.wanted == (True, False)
    connected(0, 1)
    assert wait(table, seconds=6).rematch.wanted == (True, False)
    connected(1)
    after = wait(table, seconds=5)
    assert (after.rematch.wanted, after.due_at) == ((False, False), None)
    connected(0)
    rematch.want_rematch(table.id, table.user_ids[0])
    assert wait(table, seconds=6).rematch.wanted == (True, False)
    assert wait(table, seconds=30).rematch.wanted == (False, False)  # the server has died


def test_a_match_still_open_after_300_hands_is_abandoned():
    table = seated(target=1000)
    hand = models.Hand.objects.get(match=table.id)
    void = {"match_id": table.id, "dealer": hand.dealer, "outcome": "void", "deck": "dealt"}
    models.Hand.objects.filter(pk=hand.pk).update(number=299)
    models.Hand.objects.bulk_create(models.Hand(number=n, **void) for n in range(1, 299))
    table = replace(table, match=replace(table.match, sheet=(engine.Line("void", None, 0),) * 298))
    loading.remember(table)
    table = hand_played(table)
    assert (len(table.match.sheet), table.status) == (299, "between_hands")
    hand_played(table)
    table = loading.load_table(table.id)
    assert (len(table.match.sheet), table.match.ended) == (300, engine.Ending("abandoned", None))
    assert models.Hand.objects.filter(match=table.id).count() == 300
