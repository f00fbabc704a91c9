"""What goes wrong on a host's machine: a damaged or lost file, slow clients, too many of them."""

import resource
import select
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, suppress

import httpx
import psutil
import pytest

from tests.support.player import Player, deal, play_move, seat_two
from tests.support.processes import wait_until

pytestmark = pytest.mark.slow

ON_SQLITE = {"DATABASE_URL": ""}


def health(site):
    return httpx.get(f"{site.url}/healthz", trust_env=False, timeout=30).status_code


def test_a_damaged_page_fails_the_health_check_and_the_log_says_what_to_do(start_site):
    site = start_site(redis=False, env=ON_SQLITE)
    table, host, friend = seat_two(site.url)
    with host.connect(table) as north, friend.connect(table) as south:
        deal([north, south])
        mover = (host, friend)[north.state["hand"]["turn"]]
    site.stop()
    path = site.data_dir / "db.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        where = "SELECT rootpage FROM sqlite_master WHERE name = 'games_move'"
        [(page,)], [(size,)] = database.execute(where), database.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    site.start()
    assert health(site) == 503
    with mover.connect(table) as seat:
        seat.send("move", version=seat.state["version"], move="pass")
        assert seat.read("error")["code"] == "try_again"
    assert health(site) == 503
    assert site.log.count("is damaged") == 1
    assert "restore a backup" in site.log
    assert "Traceback" not in site.log


def test_a_lost_database_is_not_taken_for_a_new_site(start_site, tmp_path):
    site = start_site(redis=False, env=ON_SQLITE)
    program = Player(site.url)
    site.stop()
    site.manage("backup", tmp_path / "backup")
    for file in site.data_dir.glob("db.sqlite3*"):
        file.unlink()
    (log := site.data_dir / "db.sqlite3-wal").write_text("the last moves")
    assert "is missing or empty" in site.refusal("serve", "--port", 0)
    assert log.read_text() == "the last moves"
    assert "holds no site" in site.refusal("backup", tmp_path / "another")  # It writes a header.
    assert "is missing or empty" in site.refusal("migrate")
    site.manage("restore", tmp_path / "backup")
    site.start()
    assert program.make_table()["id"]


def test_a_redis_user_with_no_right_to_channels_is_refused(start_site, redis_server):
    url = redis_server.url.replace("//", "//club:only-for-tests@")
    site = start_site(redis=url, start=False)
    with redis_server.client() as redis:
        redis.execute_command("ACL SETUSER club on >only-for-tests +@all resetchannels")
        line = site.refusal("serve", "--port", 0)
        assert "only-for-tests" not in line
        advice = line.partition("ACL SETUSER NAME")[2].replace("'", "").split()
        redis.execute_command("ACL", "SETUSER", "club", "-@all", *advice)
    table, host, friend = seat_two(site.start().url)
    with host.connect(table) as north, friend.connect(table) as south:
        deal([north, south])
        play_move([north, south], "pass")
    assert "Redis is away" not in site.log


def test_a_client_that_trickles_is_dropped_and_one_that_waits_is_not(start_site):
    site = start_site(redis=False, env={"GINRUMMY_REQUEST_SECONDS": "2"})
    table, host, friend = seat_two(site.url)
    whole = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    headers = b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: "
    body = b"POST /api/v1/guests HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n"
    with ExitStack() as stack:
        players = [stack.enter_context(each.connect(table)) for each in (host, friend)]
        slow = []
        for start in headers, body, whole + headers:
            slow.append(stack.enter_context(socket.create_connection(("127.0.0.1", site.port))))
            slow[-1].sendall(start)

        def all_are_dropped():
            for client in slow[:]:
                with suppress(ConnectionError):
                    client.sendall(b"x")
                    if not select.select([client], [], [], 0)[0] or client.recv(9000):
                        continue
                slow.remove(client)
            return not slow

        wait_until(all_are_dropped, "the slow clients to be dropped", every=0.1)
        deal(players)
    assert "Traceback" not in site.log


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process.")
def test_running_out_of_file_descriptors_is_logged_once(start_site):
    site = start_site(redis=False)
    assert health(site) == 200
    server = psutil.Process(site.process.pid)
    most = server.num_fds() + 20
    server.rlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as stack:
        for _ in range(60):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
        assert last.recv(1) == b""
    wait_until(lambda: server.num_fds() < most - 10, "the connections to close")
    assert health(site) == 200
    assert site.log.count("Out of file descriptors") == 1
