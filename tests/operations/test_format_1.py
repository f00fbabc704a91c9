"""Whatever migrations have come since, the first release's backup opens and plays on."""

import json

import pytest

from tests.operations.kept import BACKUP, FACTS
from tests.support.player import Player, play_match, seat_two
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow  # The quick run restores a backup in test_release.py.

# Sessions and chat run out with age. Nothing else in the backup depends on today's date.
RENEW = """
from datetime import timedelta
from django.contrib.sessions.models import Session
from django.utils import timezone
from games.models import ChatLine
ChatLine.objects.update(said_at=timezone.now())
Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
"""


@pytest.fixture(scope="module")
def restored(start_lasting_site):
    site = start_lasting_site(redis=False, start=False)
    site.manage("restore", BACKUP)
    site.manage("shell", "-c", RENEW)
    yield site.start()
    site.stop()


@pytest.fixture
def program(restored):
    return Player(restored.url, token=FACTS["token"])


def holds(now, then):
    """Later releases may add fields to a record."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def replayed(site, record):
    path = site.folder / "record.json"
    path.write_text(json.dumps(record))
    return json.loads(site.manage("replay", "--json", path))


def test_the_finished_match_keeps_its_record_score_and_chat(restored, program):
    match = FACTS["finished"]
    record = program.record(match)
    assert holds(record, match["record"])
    assert replayed(restored, record)["final"] == match["final"] == [104, 90]

    visitor = Visitor(restored.url)
    visitor.sign_in(**FACTS["account"])
    with visitor.connect(match) as socket:
        state = socket.state
        assert (state["seat"], state["status"], state["winner"]) == (1, "finished", 0)
        assert state["scores"] == match["scores"]
        assert socket.read("chat")["text"] == match["chat"]


def test_a_token_and_a_guests_cookie_play_the_unfinished_match_to_its_end(restored, program):
    match = FACTS["unfinished"]
    guest = Visitor(restored.url, session=FACTS["guest_session"])
    with program.connect(match) as north, guest.connect(match) as south:
        for seat, socket in enumerate((north, south)):
            assert socket.state["seat"] == seat
            assert sorted(socket.state["hand"]["cards"]) == sorted(match["cards"][seat])
            for key in ("version", "scores", "commitment"):
                assert socket.state[key] == match[key]
        assert south.read("chat")["text"] == match["chat"]
        end = play_match([north, south])
        assert all(seen.get("timeouts", [0, 0]) == [0, 0] for seen in north.seen)
    assert max(end["scores"]) >= 100
    assert replayed(restored, program.record(match))["scores"] == end["scores"]


def test_new_rows_get_new_ids(restored):
    table, _, friend = seat_two(restored.url)
    with friend.connect(table) as socket:
        assert [player["name"] for player in socket.state["players"]] == ["North", "South"]
