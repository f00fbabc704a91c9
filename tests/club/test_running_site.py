"""Two real processes follow what staff set: for sockets, for the name, and for backups."""

import json
import signal
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.runtime.backups import NICENESS
from games.sockets.routing import socket_routes
from ginrummy import data_folder
from tests.operations.kept import tables_of
from tests.support.club import Host
from tests.support.player import PATIENCE, Player
from tests.support.processes import wait_until
from tests.support.visitor import Visitor


def open_socket(site, path, visitor, origin=None):
    headers = {"Cookie": visitor.cookie_header}
    return connect(
        f"{site.ws_url}/{path}", origin=origin or site.url, additional_headers=headers, proxy=None
    )


def until_closed(socket):
    heard = []
    try:
        while True:
            heard.append(json.loads(socket.recv(PATIENCE)))
    except ConnectionClosed as closed:
        return [message.get("code") for message in heard], closed.rcvd.code


def socket_paths(table, event):
    """Every route but the last, which turns everyone away."""
    for route in socket_routes(None).routes[:-1]:
        path = str(route.pattern).replace("<str:table_id>", table["id"])
        yield path.replace("<str:event_id>", event["id"])


@pytest.mark.slow
def test_outsiders_sockets_are_closed_and_none_opens(start_site):
    site = start_site(redis=False)
    host, player, outsider = Host(site), Player(site.url, "Zelma"), Visitor(site.url)
    table, event = (
        player.make_table(open=True),
        player.post("events", format="swiss", rounds=3).json(),
    )
    paths = list(socket_paths(table, event))
    with ExitStack() as stack:
        seat = stack.enter_context(player.connect(table))
        watching = [stack.enter_context(open_socket(site, path, outsider)) for path in paths]
        for socket in watching:
            assert json.loads(socket.recv(PATIENCE))["type"] != "error"
        host.set(members_only="on")
        for socket in watching:
            codes, closed_with = until_closed(socket)
            assert (codes[-1], closed_with) == ("members_only", 4404)

        for path in paths:
            with open_socket(site, path, outsider) as socket:
                assert until_closed(socket) == (["members_only"], 4404)
            with pytest.raises(InvalidStatus, match="403"):
                stack.enter_context(connect(f"{site.ws_url}/{path}", proxy=None))

        outsider.request("GET", f"/?club={host.key}")
        with pytest.raises(InvalidStatus, match="403"):
            stack.enter_context(open_socket(site, paths[0], outsider, "http://elsewhere.test"))
        with open_socket(site, paths[0], outsider) as socket:
            assert json.loads(socket.recv(PATIENCE))["type"] == "state"
            host.do("replace_link")
            assert until_closed(socket)[0][-1] == "members_only"
        seat.send("ping")
        seat.read("pong")


@pytest.mark.slow
def test_settings_and_status_reach_across_processes(start_site, redis_server):
    first = start_site(redis=redis_server.url)
    second, host = start_site(beside=first), Host(first)
    player, outsider = Player(second.url, "Zelma"), Visitor(second.url)
    host.set(name="Rīgas klubs", members_only="on")
    wait_until(lambda: outsider.request("GET", "/").status_code == 403, "the door to shut")
    assert "Rīgas klubs" in outsider.request("GET", "/").text

    with player.connect(player.make_table()):
        wait_until(lambda: "Zelma" in host.status("online"), "Zelma to be online")
    wait_until(lambda: "Zelma" not in host.status("online"), "Zelma to be gone")
    assert "It answers." in host.status("redis")
    redis_server.stop()
    assert "It does not answer." in host.status("redis")


@pytest.mark.slow
def test_two_processes_make_one_backup_and_it_restores(start_site):
    first = start_site(
        env={"GINRUMMY_BACKUP_DELAY_SECONDS": "0", "GINRUMMY_BACKUP_RESERVE_MB": "1"}
    )
    second = start_site(beside=first)
    Player(first.url, "Zelma")
    host = Host(first)
    wait_until(lambda: "scheduled-" in host.status("backup"), "a backup", timeout=120)
    (made,) = first.data_dir.glob("backups/scheduled-*")
    assert "Zelma" in {user["name"] for user in tables_of(made)["accounts.user"]}
    assert (first.log + second.log).count("Backed up into") == 1

    host.set(name="Rīgas klubs", backups_kept=1)
    host.do("back_up")
    wait_until(lambda: not made.exists(), "the older backup to go", timeout=120)
    restored = start_site(redis=False, start=False)
    restored.manage("restore", *first.data_dir.glob("backups/scheduled-*"))
    assert "Rīgas klubs" in Visitor(restored.start().url).request("GET", "/").text


@pytest.mark.slow
def test_a_backup_with_no_room_is_logged_and_shown(start_site):
    site = start_site(redis=False, env={"GINRUMMY_BACKUP_RESERVE_MB": str(10**12)})
    host = Host(site)
    assert "too little" in host.status("disk")
    host.do("back_up")
    wait_until(lambda: "Make room" in host.status("backup"), "the failure", timeout=120)
    assert "The scheduled backup failed" in site.log
    assert [path.name for path in (site.data_dir / "backups").iterdir()] == [".backups.lock"]


@pytest.mark.slow
def test_a_backup_ends_with_its_server_and_is_taken_up_again(start_site):
    site = start_site(redis=False, env={"GINRUMMY_BACKUP_RESERVE_MB": "1"})
    host, folder = Host(site), site.data_dir / "backups"
    folder.mkdir()
    with data_folder.locked(folder, "backups"):  # which keeps the child at work
        host.do("back_up")
        wait_until(lambda: site.workers, "the child")
        (child,) = site.workers
        wait_until(lambda: child.nice() >= NICENESS, "a low priority")
        site.stop(signal.SIGKILL)
        wait_until(lambda: has_ended(child), "the child to end", timeout=120)
    lapse = "Club.objects.update(backup_busy_at='2020-01-01T00:00Z')"
    site.manage("shell", "-c", lapse)
    site.start()
    wait_until(lambda: "scheduled-" in host.status("backup"), "a backup", timeout=120)
    assert len(list(folder.glob("*scheduled-*"))) == 1


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
