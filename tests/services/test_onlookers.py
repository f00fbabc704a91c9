from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.services import create_guest, merge_guest
from games.models import ChatLine, Report
from games.refusals import Refusal
from games.services.members.leaving import delete_account
from games.services.playing import chat, onlookers, seating
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.tables import dealt, seated

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_link_serves_one_onlooker_and_never_a_player():
    north, south, friend, other = map(create_guest, ("North", "South", "Friend", "Other"))
    before = dealt(seated((north, south)))
    onlookers.invite_onlooker(before.id, south.pk)
    table = onlookers.invite_onlooker(before.id, north.pk)
    key, souths_key = (state_for(table, seat).onlooker_key for seat in (0, 1))
    assert state_for(table, None).onlooker_key is None
    table = onlookers.look_over_shoulder(table.id, friend, key)
    assert (table.version, table.due_at) == (before.version, before.due_at)
    for user, link, code in [
        (south, key, "already_here"),
        (friend, souths_key, "already_here"),
        (other, key, "link_used"),
        (other, "", "wrong_invite"),
    ]:
        with pytest.raises(Refusal, match=code):
            onlookers.look_over_shoulder(table.id, user, link)
    onlookers.withdraw_onlooker(table.id, north.pk)
    with pytest.raises(Refusal, match="wrong_invite"):
        onlookers.look_over_shoulder(table.id, friend, key)


def test_an_onlooker_who_takes_the_free_seat_stops_looking():
    host, friend = create_guest("Host"), create_guest("Friend")
    table = seating.create_table(host, TableOptions(open=True))
    key = onlookers.invite_onlooker(table.id, host.pk).shoulders[0].key
    onlookers.look_over_shoulder(table.id, friend, key)
    assert seating.join_table(table.id, friend).onlooker_ids == [None, None]


@pytest.mark.parametrize("signs_in", [True, False])
def test_a_used_link_goes_with_its_onlooker(signs_in):
    table, friend = dealt(seated()), create_guest("Friend")
    key = onlookers.invite_onlooker(table.id, table.user_ids[0]).shoulders[0].key
    onlookers.look_over_shoulder(table.id, friend, key)
    merge_guest(friend, create_guest("Same friend")) if signs_in else delete_account(friend)
    with pytest.raises(Refusal, match="link_used" if signs_in else "wrong_invite"):
        onlookers.look_over_shoulder(table.id, create_guest("Next holder"), key)


def test_a_private_table_has_no_onlookers():
    table = seated(spectators="nobody")
    with pytest.raises(Refusal, match="private"):
        onlookers.invite_onlooker(table.id, table.user_ids[0])


def test_a_report_needs_a_line_that_was_heard_and_outlives_it():
    table, fan = dealt(seated()), create_guest("Fan")
    north, south = table.user_ids
    chat.say(table.id, north, "rude")
    chat.say(table.id, north, "recent")
    for user_id, number in ((fan.pk, 1), (south, 10**30)):
        with pytest.raises(Refusal, match="bad_message"):
            chat.report(table.id, user_id, number)
    chat.report(table.id, south, 1)
    ChatLine.objects.filter(number=1).update(said_at=timezone.now() - timedelta(days=31))
    chat.forget_old_lines()
    assert ChatLine.objects.get().text == "recent"
    assert (Report.objects.get().text, Report.objects.get().author_id) == ("rude", north)
