"""An open table with a clock in days does not need its host to sit and watch it."""

import pytest
from django.urls import reverse

from games.accounts.models import User
from games.services.club import blocks
from games.services.playing import lobby, seating
from games.services.tables.options import TableOptions
from tests.support.events import present
from tests.support.ledger import accounts

pytestmark = pytest.mark.django_db

SLOW, QUICK = TableOptions(open=True, turn_days=3), TableOptions(open=True, turn_seconds=45)


def listed():
    return [table.id for table in lobby.open_tables()]


def test_it_is_listed_with_its_host_away_after_those_who_are_there():
    anna, boris, cilda = accounts("Anna", "Boris", "Cilda")
    slow, quick = seating.create_table(anna, SLOW), seating.create_table(boris, QUICK)
    seating.create_table(cilda, TableOptions(turn_days=3))
    assert listed() == [slow.id]
    present(quick, 0)
    assert listed() == [quick.id, slow.id]
    assert lobby.open_hosts() == {anna.pk, boris.pk}
    before = lobby.open_fingerprint()
    seating.join_table(slow.id, cilda)
    assert listed() == [quick.id]
    assert lobby.open_fingerprint() != before


def test_a_host_who_is_away_has_one_listed_at_a_time():
    anna, boris = accounts("Anna", "Boris")
    for _ in range(3):
        seating.create_table(anna, SLOW)
    [first] = listed()
    seating.join_table(first, boris)
    [second] = listed()
    assert second != first
    User.objects.filter(pk=anna.pk).update(is_active=False)
    assert listed() == []


def test_a_block_hides_it(client, sign_in):
    anna, pest = accounts("Anna", "Pest")
    table = seating.create_table(anna, SLOW)
    sign_in(pest)
    assert table.id in client.get("/").text
    blocks.block(anna.pk, pest.pk)
    assert table.id not in client.get("/").text


@pytest.mark.parametrize("options", [SLOW, QUICK, TableOptions(turn_days=3)])
def test_only_a_slow_tables_host_is_told_to_go_and_offered_a_notice(client, sign_in, options):
    [anna] = accounts("Anna")
    sign_in(anna)
    page = client.get(f"/t/{seating.create_table(anna, options).id}/").text
    is_slow = bool(options.turn_days)
    assert ("You need not wait here" in page) == ("data-notice-offer" in page) == is_slow


@pytest.mark.parametrize(
    ("options", "is_promised"), [(SLOW, True), (TableOptions(), True), (QUICK, False)]
)
def test_a_seat_is_promised_only_where_play_anyone_cannot_give_it_up(
    client, sign_in, host, options, is_promised
):
    table = seating.create_table(host, options)
    sign_in(host)
    page = client.get(reverse("table", args=[table.id])).text
    assert ("Your seat is kept if you leave" in page) == is_promised
