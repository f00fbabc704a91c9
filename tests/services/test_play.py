import itertools

import pytest
from django.db import connection

from games import engine, models
from games.accounts.services import create_account, create_guest, merge_guest, rename_guest
from games.refusals import Refusal
from games.services.history.chat_reports import close_report
from games.services.history.records import record_of
from games.services.members.leaving import delete_account
from games.services.playing import chat, lobby, play, seating
from games.services.playing.rematch import want_rematch
from games.services.tables import loading
from games.services.tables.news import outbox
from games.services.tables.options import TableOptions
from tests.support.tables import dealt, hand_played, match_played, moved, race, seated

pytestmark = pytest.mark.django_db(transaction=True)


def reloaded(table):
    loading.forget(table.id)
    return loading.load_table(table.id)


@pytest.mark.slow
def test_every_state_of_a_match_is_rebuilt_from_the_database():
    table = seated(rules=engine.Rules(target=60, box_bonus=25, next_dealer="loser"))
    while table.status != "finished":
        table = moved(table) if table.status == "playing" else dealt(table)
        assert reloaded(table) == table
    assert engine.replay(record_of(table)) == table.match
    seats = models.Seat.objects.filter(match=table.id).order_by("number")
    assert tuple(seat.final for seat in seats) == table.match.final


def test_either_seat_may_deal_first():
    assert {seated().match.dealer for _ in range(20)} == {0, 1}


def test_a_cached_table_that_is_behind_is_not_believed():
    old = dealt(seated())
    new = moved(old)
    loading.remember(old)  # as in a process that did not play that move
    with pytest.raises(Refusal, match="stale"):
        moved(old)
    loading.remember(old)
    assert moved(new).version == new.version + 1


def test_a_cached_table_catches_up_by_the_moves_that_it_lacks():
    old = table = dealt(seated(turn_seconds=45))
    for _ in range(3):
        table = moved(table)
        assert loading.with_later_moves(old) == table
    assert loading.with_later_moves(table) is None
    play.resign(table.id, table.user_ids[0])
    assert loading.with_later_moves(old) is None


@pytest.mark.parametrize("move", ["pass", "upcard"])
@pytest.mark.parametrize("queries_before", range(1, 5))
def test_a_move_in_the_middle_of_a_reading_counts_once(queries_before, move):
    table, after, queries = dealt(seated()), [], itertools.count()

    def interrupt(execute, *query):
        if next(queries) == queries_before:
            race(lambda: after.append(moved(table, move)))  # on a connection of its own
        return execute(*query)

    with connection.execute_wrapper(interrupt):
        assert [reloaded(table)] == after


def test_a_move_is_stored_before_anyone_hears_of_it(monkeypatch):
    table, heard = dealt(seated()), []

    def courier(news):
        heard.append((connection.in_atomic_block, models.Move.objects.count()))

    monkeypatch.setattr(outbox, "put", courier)
    moved(table)
    assert heard == [(False, 1)]


def test_two_draws_at_once_take_one_card():
    table = moved(moved(dealt(seated()), "pass"), "pass")
    codes = race(*[lambda: moved(table, "stock")] * 4)
    assert sorted(codes, key=str) == [None, "stale", "stale", "stale"]
    assert len(reloaded(table).match.hand.stock) == 30


def test_of_those_racing_for_a_seat_one_sits():
    table = seating.create_table(create_guest("Host"), TableOptions(open=True))
    rivals = [create_guest(f"Rival {number}") for number in range(4)]
    codes = race(*[lambda rival=rival: seating.join_table(table.id, rival) for rival in rivals])
    assert codes.count("table_full") == 3
    assert reloaded(table).user_ids[1] == rivals[codes.index(None)].pk


def test_the_first_entropy_stands_and_another_commitment_is_ignored():
    table = seated()
    north, south = table.user_ids
    play.say_ready(table.id, north, "aa", engine.commitment(table.secret))
    play.say_ready(table.id, north, "bb")
    assert play.say_ready(table.id, south, "cc", "0" * 64).status == "waiting"
    deck = engine.Shuffle(table.secret, ("aa", "dd")).deck()
    assert play.say_ready(table.id, south, "dd").match.hand.stock == deck[21:]


def test_the_record_holds_no_hand_in_play_until_the_match_ends():
    table = moved(dealt(hand_played(seated(target=1000))))
    assert len(record_of(table).hands) == 1
    table = play.resign(table.id, table.user_ids[0])
    record = record_of(reloaded(table))
    assert (len(record.hands), record.ended) == (2, engine.Ending("resign", 1))
    assert engine.replay(record) == table.match


def test_a_table_is_cancelled_only_by_its_players_and_before_the_deal():
    users = create_guest("North"), create_guest("South")
    waiting, begun = seated(users), dealt(seated(users))
    with pytest.raises(Refusal, match="not_seated"):
        seating.cancel_table(waiting.id, create_guest("Stranger"))
    with pytest.raises(Refusal, match="started"):
        seating.cancel_table(begun.id, users[0])
    seating.cancel_table(waiting.id, users[1])
    assert list(models.Match.objects.values_list("pk", flat=True)) == [begun.id]


def test_a_guest_who_signs_in_keeps_their_seats():
    guest, rival = create_guest("Guest"), create_guest("Rival")
    account = create_account("Account", "a long password")
    table, against_self = dealt(seated((guest, rival))), dealt(seated((guest, account)))
    merge_guest(guest, account)
    now = loading.load_table(table.id)
    assert (now.seat_of(account.pk), now.seat_of(guest.pk)) == (0, None)
    assert (now.match, now.version) == (table.match, table.version)
    assert loading.load_table(against_self.id).match.ended == engine.Ending("abandoned", None)


def test_a_table_follows_its_players_name():
    guest = create_guest("Before")
    table = seated((guest, create_guest("Rival")))
    rename_guest(guest, "After")
    assert loading.load_table(table.id).players[0].name == "After"


def test_my_matches_put_those_waiting_on_me_first():
    users = create_guest("North"), create_guest("South")
    finished = match_played(seated(users, target=1))
    mine, theirs = dealt(seated(users)), dealt(seated(users))
    if mine.match.turn != 0:
        moved(mine, "pass")
    if theirs.match.turn == 0:
        moved(theirs, "pass")
    matches = lobby.my_unfinished(users[0].pk) + lobby.my_results(users[0].pk)
    listed = [(match.id, match.waits_on_me) for match in matches]
    assert listed == [(mine.id, True), (theirs.id, False), (finished.id, False)]


def test_there_is_no_rematch_against_a_deleted_account():
    users = create_guest("Stays"), create_guest("Leaves")
    table = dealt(seated(users))
    delete_account(users[1])
    with pytest.raises(Refusal, match="illegal_move"):
        want_rematch(table.id, users[0].pk)


def test_a_line_reported_again_after_its_dismissal_reaches_the_staff_again():
    table = seated()
    author, reader = table.user_ids
    chat.say(table.id, author, "Rude")
    chat.report(table.id, reader, 1)
    assert close_report(models.Report.objects.get())
    chat.report(table.id, reader, 1)
    assert models.Report.objects.get().reviewed_at is None
