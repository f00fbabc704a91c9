from datetime import timedelta

import pytest
from django.utils import timezone

from games import bots, engine
from games.accounts.services import create_guest
from games.models import Pulse
from games.services.playing import computer, deadlines, play, seating
from games.services.tables import downtime, loading
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.tables import moved

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def table(settings):
    """`hard` is to move, and due."""
    settings.BOT_PAUSE = 0
    table = seating.create_table(create_guest("Ann"), TableOptions(bot="hard"))
    table = play.say_ready(table.id, table.user_ids[0])
    return table if table.computer_to_move else moved(table, "pass")


def test_one_server_claims_a_search(table):
    assert [bool(deadlines.fire(table.id)) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("found", [None, engine.parse_move("biggin")], ids=["late", "illegal"])
def test_medium_answers_for_a_failed_search_and_only_once(table, found):
    for _ in range(2):
        computer.play_found(table.id, table.version, found)
    loading.forget(table.id)
    state = state_for(loading.load_table(table.id), 0)
    assert (state.version, state.stand_in_moves) == (table.version + 1, 1)


def test_a_bot_that_raises_still_moves(table, monkeypatch):
    monkeypatch.setattr(bots, "choose", lambda *_: 1 / 0)
    computer.play_found(table.id, table.version, None)
    assert loading.load_table(table.id).version == table.version + 1


def test_downtime_does_not_put_off_the_computers_turn(table):
    long_ago = timezone.now() - timedelta(hours=1)
    Pulse.objects.create(pk=1, at=long_ago, next_at=long_ago)
    downtime.keep_pulse()
    assert deadlines.due_tables() == [table.id]
