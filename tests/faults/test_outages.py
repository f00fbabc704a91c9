import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import httpx
import psutil
import psycopg
import pytest

from games.models import Pulse
from tests.support.player import deal, play_move, seat_two
from tests.support.postgres import PostgresServer
from tests.support.processes import wait_until


def health(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=15).status_code


def first_turn(*sockets):
    """Deal, and give the version and the socket that is to move."""
    deal(sockets)
    return sockets[0].state["version"], sockets[sockets[0].state["hand"]["turn"]]


@contextmanager
def frozen(postgres):
    parent = psutil.Process(postgres.process.pid)
    parent.suspend()
    children = parent.children()
    try:
        for child in children:
            child.suspend()
        yield
    finally:
        for process in [*children, parent]:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@pytest.mark.slow
def test_two_servers_play_on_while_redis_is_dead_or_frozen(start_site, redis_server):
    one = start_site(redis=redis_server.url)
    two = start_site(beside=one)
    table, host, friend = seat_two(one.url, rules={"knock_limit": 0})

    def both_listen():
        with redis_server.client() as client:
            return client.pubsub_numsub("ginrummy.0.__group__tables")[0][1] == 2

    with host.connect(table) as north, friend.connect(table, two.url) as south:
        deal([north, south])
        redis_server.kill()
        play_move([north, south], "pass")
        with friend.connect(table, two.url) as arriving:
            play_move([north, south, arriving], "pass")
        redis_server.start()
        wait_until(both_listen, "both servers to subscribe again")

        redis_server.process.send_signal(signal.SIGSTOP)
        try:
            play_move([north, south], "stock")
        finally:
            redis_server.process.send_signal(signal.SIGCONT)
        wait_until(both_listen, "both servers to subscribe again")
        assert play_move([north, south])["hand"]["stock"] == 30
    assert "Redis is back" in one.log
    assert "Traceback" not in one.log + two.log


@pytest.mark.needs("PostgreSQL")
def test_without_the_database_a_move_is_told_to_try_again(start_site):
    with PostgresServer() as postgres:
        site = start_site(redis=False, env={"DATABASE_URL": postgres.new_database()})
        table, host, friend = seat_two(site.url)

        with host.connect(table) as north, friend.connect(table) as south:
            version, mover = first_turn(north, south)
            postgres.stop()
            mover.send("move", version=version, move="pass")
            assert mover.read("error")["code"] == "try_again"
            assert health(site) == 503
            postgres.start()
            wait_until(lambda: health(site) == 200, "the site to be healthy")
            assert play_move([north, south], "pass")["version"] == version + 1
        site.stop()
    assert "Traceback" not in site.log


@pytest.mark.needs("PostgreSQL")
def test_a_frozen_database_is_given_up_on(start_site):
    with PostgresServer() as postgres:
        site = start_site(redis=False, env={"DATABASE_URL": postgres.new_database()})
        table, host, friend = seat_two(site.url)
        with host.connect(table) as north, friend.connect(table) as south:
            version, mover = first_turn(north, south)
            with ThreadPoolExecutor(8) as crowd:  # With spare connections, a call hangs on one.
                assert set(crowd.map(health, [site] * 16)) == {200}
            with frozen(postgres):
                mover.send("move", version=version, move="pass")
                assert health(site) == 503
                assert mover.read("error", timeout=15)["code"] == "try_again"
            wait_until(lambda: health(site) == 200, "the site to be healthy")
            # The thawed server may yet have run the first attempt. Either way it is played once.
            mover.send("move", version=version, move="pass")
            mover.send("ping")
            while (answer := mover.read("pong", "error"))["type"] == "error":
                assert answer["code"] == "stale"
            for socket in (north, south):
                assert len(socket.reach(version + 1)["hand"]["log"]) == 1
        with frozen(postgres):
            assert site.stop() == 0
    assert "Traceback" not in site.log


@pytest.mark.needs("PostgreSQL")
def test_a_slow_query_runs_on_but_cannot_hold_up_a_stop(start_site):
    with PostgresServer() as postgres:
        url = postgres.new_database()
        site = start_site(redis=False, env={"DATABASE_URL": url})
        with psycopg.connect(url) as holder, psycopg.connect(postgres.url()) as operator:
            operator.autocommit = True
            # The probe is now refused, as by a full server. That is still an answer.
            operator.execute(f"ALTER DATABASE {holder.info.dbname} ALLOW_CONNECTIONS false")
            holder.execute("LOCK TABLE games_pulse")
            waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            wait_until(lambda: operator.execute(waiting).fetchone(), "a query to wait")
            assert site.stop() == 0
    # Had the query been given up on, nothing would have been left at the deadline.
    assert "Stopping without the work that is unfinished" in site.log


@pytest.mark.slow
def test_while_another_program_locks_sqlite_a_move_is_told_to_try_again(start_site):
    site = start_site(redis=False, env={"DATABASE_URL": ""})
    table, host, friend = seat_two(site.url, turn_seconds=60)
    with host.connect(table) as north, friend.connect(table) as south:
        version, mover = first_turn(north, south)
        with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            mover.send("move", version=version, move="pass")
            assert mover.read("error", timeout=10)["code"] == "try_again"
            wait_until(lambda: health(site) == 503, "the site to be unhealthy")
        assert health(site) == 200
        assert play_move([north, south], "pass")["version"] == version + 1
    assert "Traceback" not in site.log


@pytest.mark.slow
def test_a_late_pulse_alone_is_no_sign_of_ill_health(client, db):
    long_ago = "2020-01-01T00:00Z"
    Pulse.objects.update_or_create(pk=1, defaults={"at": long_ago, "next_at": long_ago})
    assert client.get("/healthz").status_code == 200


@pytest.mark.slow
def test_a_clock_waits_out_a_crash_and_then_fires_once_on_two_servers(start_site):
    one = start_site()
    table, host, friend = seat_two(one.url, turn_seconds=5)
    with host.connect(table) as north, friend.connect(table) as south:
        deal([north, south])
        dealt = north.state
        # Frozen, the server holds its sockets but keeps no time. A whole turn really passes.
        one.process.send_signal(signal.SIGSTOP)
        with pytest.raises(TimeoutError):
            north.until(lambda state: state["version"] != dealt["version"], timeout=6)
        one.kill()
    one.start()
    with host.connect(table) as north:
        # The socket may be let in just before the first pulse gives the time back.
        resumed = north.until(lambda state: state["clock"]["left"] > 0)
        assert resumed["version"] == dealt["version"]
        two = start_site(beside=one)
        with friend.connect(table, two.url) as south:
            state = south.until(lambda state: len(state["hand"]["log"]) >= 2)
    first = dealt["hand"]["turn"]
    passes = [(action["seat"], action["kind"]) for action in state["hand"]["log"][:2]]
    assert passes == [(first, "pass"), (1 - first, "pass")]
    forfeits = int(state["status"] == "finished")  # if the second server took five turns to start
    assert state["version"] - dealt["version"] == len(state["hand"]["log"]) + forfeits
