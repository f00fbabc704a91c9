import pytest

from games import engine
from games.accounts.services import create_guest
from games.services import computer, deadlines, play, seating, tables
from games.services.options import TableOptions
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
    assert tables.load_table(table.id).version == table.version + 1
