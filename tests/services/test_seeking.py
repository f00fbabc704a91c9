import random
from collections import Counter
from functools import partial

import pytest

from games.accounts.services import create_guest, merge_guest
from games.engine import Rules
from games.models import Match, Seek, Server, Standing
from games.services.club import blocks
from games.services.members.leaving import delete_account
from games.services.playing import play, presence, seating, seeking
from games.services.tables.loading import load_table
from games.services.tables.options import TableOptions
from tests.support.ledger import accounts
from tests.support.tables import dealt, race, refused

pytestmark = pytest.mark.django_db(transaction=True)


def connected(table_id, *seats):
    Server.objects.get_or_create(pk="here", seen_at="2999-01-01T00:00Z")
    presence.report("here", {table_id: Counter(seats)})
    seeking.tend()
    return table_id


def tap(user):
    return seeking.seek(user).match_id


def place_of(user):
    seek = seeking.carry_on(user)
    return seek and seek.match_id


def test_two_taps_meet_at_a_table_with_a_clock_and_claims():
    anna, boris = accounts("Anna", "Boris")
    table_id = tap(anna)
    assert [tap(anna), tap(boris), tap(boris), tap(anna)] == [table_id] * 4
    table = load_table(table_id)
    assert table.user_ids == [anna.pk, boris.pk]
    assert (table.options.turn_seconds, table.options.claims) == (45, True)
    dealt(table)
    assert seeking.seek_of(anna.pk) is None
    assert tap(anna) != table_id


def test_a_crowd_that_taps_twice_at_one_instant_is_seated_in_pairs(wait):
    users = accounts(*"ABCDEFG")
    calls = [partial(tap, user) for user in users * 2]
    random.Random(1).shuffle(calls)
    assert race(*calls) == [None] * 14
    tables = [load_table(match.pk) for match in Match.objects.all()]
    assert sorted(table.is_full for table in tables) == [False, True, True, True]
    for user in users:
        assert [table.id for table in tables if user.pk in table.user_ids] == [place_of(user)]


def test_nobody_is_paired_with_a_closed_tab(wait):
    closed, never_opened, late = accounts("Closed", "Never", "Late")
    connected(connected(tap(closed), 0))
    tap(never_opened)
    wait(seconds=seeking.ARRIVES_WITHIN.seconds)
    connected(tap(late), 0)
    assert Match.objects.count() == 3
    wait(seconds=seeking.LAPSES_AFTER.seconds)
    seeking.tend()
    assert [match.pk for match in Match.objects.all()] == [place_of(late)]
    assert place_of(closed) is None


def test_two_who_missed_each_other_are_brought_together_once(wait):
    anna, boris = accounts("Anna", "Boris")
    asleep = connected(connected(tap(anna), 0))
    connected(tap(boris), 0)
    presence.report("here", {asleep: Counter([0])})
    assert race(*[seeking.tend] * 3) == [None] * 3
    assert place_of(anna) == place_of(boris) == Match.objects.get().pk


def test_the_nearest_in_rating_is_chosen_among_tables_with_the_usual_terms():
    me, *hosts = accounts("Me", "Weak", "Near", "Odd rules", "No claims", "Blocker", "Blocked")
    terms = [seeking.TERMS] * 6
    terms[2] = TableOptions(Rules(target=1000), True, turn_seconds=45, claims=True)
    terms[3] = TableOptions(open=True, turn_seconds=45)
    for user, mu in zip([me, *hosts], [30, 20, 33, 30, 30, 30, 30], strict=True):
        Standing.objects.create(user=user, mu=mu, sigma=1)
    blocks.block(hosts[4].pk, me.pk)
    blocks.block(me.pk, hosts[5].pk)
    tables = [
        connected(seating.create_table(*each).id, 0) for each in zip(hosts, terms, strict=True)
    ]
    assert tap(me) == tables[1]


@pytest.mark.parametrize("is_ignoring_the_call", [True, False])
def test_whoever_is_stood_up_goes_on_looking(wait, is_ignoring_the_call):
    absent, keen = accounts("Absent", "Keen")
    table_id = tap(absent)
    tap(keen)
    if is_ignoring_the_call:
        play.say_ready(table_id, keen.pk)
    connected(table_id, *([0, 1] if is_ignoring_the_call else [1]))
    assert place_of(absent) == table_id
    wait(seconds=seeking.COMES_WITHIN.seconds + 1)
    seeking.tend()
    assert place_of(absent) is None
    assert place_of(keen) == Match.objects.get().pk != table_id


def test_someone_who_joins_from_the_lobby_is_not_left_waiting_either(wait):
    absent, keen = accounts("Absent", "Keen")
    table_id = seating.join_table(tap(absent), keen).id
    connected(table_id, 1)
    wait(seconds=seeking.COMES_WITHIN.seconds + 1)
    seeking.tend()
    assert not Match.objects.exists()


@pytest.mark.parametrize("way", ["stop", "cancel", "delete"])
def test_when_one_backs_out_the_other_goes_on_looking(way):
    anna, boris = accounts("Anna", "Boris")
    table_id = tap(anna)
    tap(boris)
    cancel = partial(seating.cancel_table, table_id)
    {"stop": seeking.stop, "cancel": cancel, "delete": delete_account}[way](anna)
    assert place_of(boris) == Match.objects.get().pk != table_id
    assert Seek.objects.get().user == boris


def test_a_guest_who_signs_in_keeps_their_place_and_limits_hold(settings):
    guest, (account, busy) = create_guest("Guest"), accounts("Anna", "Busy")
    table_id = tap(guest)
    merge_guest(guest, account)
    assert place_of(account) == table_id
    settings.TABLES_PER_PLAYER = 1
    seating.create_table(busy, TableOptions())
    assert refused(tap, busy) == "too_many_tables"
