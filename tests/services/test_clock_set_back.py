"""The system clock jumps, and the monotonic one does not."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.models import Server
from games.services.playing import deadlines, presence
from games.services.tables import downtime, loading
from games.services.tables.states import state_for
from tests.support.tables import dealt, moved, race, seated

pytestmark = pytest.mark.django_db(transaction=True)


class Clocks:
    def __init__(self):
        self.wall, self.monotonic = timezone.now(), 0.0

    def run(self, seconds):
        """With a server that keeps time."""
        for _ in range(int(seconds * 2)):
            self.stall(0.5)
            downtime.keep_pulse()

    def stall(self, seconds):
        self.wall += timedelta(seconds=seconds)
        self.monotonic += seconds

    def set_back(self, seconds):
        self.wall -= timedelta(seconds=seconds)

    def start_server(self):
        return downtime.OwnClock(self.wall.timestamp(), self.monotonic, has_kept_time=False)


@pytest.fixture
def clocks(monkeypatch):
    clocks = Clocks()
    time = SimpleNamespace(time=lambda: clocks.wall.timestamp(), monotonic=lambda: clocks.monotonic)
    monkeypatch.setattr(timezone, "now", lambda: clocks.wall)
    monkeypatch.setattr(downtime, "time", time)
    monkeypatch.setattr(downtime, "shared_now", timezone.now)
    monkeypatch.setattr(downtime, "_last_look", clocks.start_server())
    return clocks


def timed():
    return moved(moved(dealt(seated(turn_seconds=45)), "pass"), "pass")


def left(table):
    loading.forget(table.id)
    return state_for(loading.load_table(table.id), 0).clock.left


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [3, 40, 3600])
def test_a_turn_keeps_the_time_that_it_had_however_many_notice(clocks, seconds):
    table, untimed = timed(), dealt(seated())
    clocks.run(20)
    clocks.set_back(seconds)
    race(*[downtime.keep_pulse] * 3)
    assert left(table) == 25
    assert loading.load_table(untimed.id).due_at < clocks.wall + timedelta(days=30)
    clocks.run(24.5)
    assert deadlines.due_tables() == []
    clocks.run(0.5)
    assert deadlines.due_tables() == [table.id]


def test_moves_made_before_the_jump_is_noticed(clocks):
    new_turn, same_turn = dealt(seated(turn_seconds=45)), timed()
    clocks.run(20)
    clocks.set_back(3600)
    moved(new_turn, "pass")
    moved(same_turn, "stock")
    downtime.keep_pulse()
    assert (left(new_turn), left(same_turn)) == (45, 25)


def test_only_the_databases_clock_is_set_back(clocks, monkeypatch):
    monkeypatch.setattr(downtime, "connection", SimpleNamespace(vendor="postgresql"))
    table = timed()
    clocks.run(20)
    monkeypatch.setattr(downtime, "shared_now", lambda: clocks.wall - timedelta(hours=1))
    clocks.run(1)
    assert left(table) == 24


def test_only_this_machines_clock_is_set_back(clocks, monkeypatch):
    table = timed()
    clocks.run(20)
    clocks.set_back(3600)
    monkeypatch.setattr(downtime, "shared_now", lambda: clocks.wall + timedelta(hours=1))
    downtime.keep_pulse()
    assert left(table) == 45


def test_a_dead_server_is_still_found_out(clocks):
    presence.heartbeat("dead")
    clocks.run(1)
    clocks.set_back(3600)
    clocks.run(11)
    presence.heartbeat("alive")
    assert [server.pk for server in Server.objects.all()] == ["alive"]


def test_the_log_calls_only_downtime_by_that_name(clocks, caplog, monkeypatch):
    table = timed()
    clocks.run(1)
    for seconds in 2, 8:
        clocks.stall(seconds)
        downtime.keep_pulse()
    clocks.stall(30)
    monkeypatch.setattr(downtime, "_last_look", clocks.start_server())
    downtime.keep_pulse()
    stalled, down = caplog.messages
    assert stalled.startswith("The turn clocks stood still for 8 s")
    assert down.startswith("The site was down for 30 s")
    assert left(table) == 44
