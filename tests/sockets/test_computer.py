"""The computer's seat, on a real server."""

import json
import subprocess
import sys

import psutil
import pytest

from games import engine
from tests.support.player import Player, deal, seat_two
from tests.support.processes import has_ended, wait_until
from tests.support.site import CHECKOUT


@pytest.fixture(scope="module")
def quick(start_lasting_site):
    site = start_lasting_site(redis=False, env={"GINRUMMY_BOT_PAUSE": "0"})
    yield site
    site.stop()


def my_turn(socket):
    return socket.until(lambda state: state["status"] != "playing" or state["hand"]["legal"])


@pytest.mark.slow
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_match_against_each_level_replays_to_its_score(quick, level):
    player = Player(quick.url)
    table = player.make_table(bot=level, rules={"target": 30}, turn_seconds=60)
    with player.connect(table) as socket:
        assert socket.state["players"][1]["bot"] == level
        while (state := my_turn(socket))["status"] != "finished":
            socket.move() if state["status"] == "playing" else deal([socket])
        socket.send("rematch")
        again = socket.until(lambda state: state["rematch"]["table"])["rematch"]["table"]
    record = engine.read_record(json.dumps(player.record(table)).encode())
    assert list(engine.replay(record).final) == state["final"]
    with player.connect({"id": again}) as socket:
        deal([socket])
        assert my_turn(socket)["players"][1]["bot"] == level
    assert "ERROR" not in quick.log


def test_hints_are_legal_and_only_against_the_computer(quick):
    player = Player(quick.url)
    with player.connect(player.make_table(bot="easy")) as socket:
        deal([socket])
        while (state := my_turn(socket))["status"] != "playing":  # The computer knocked at once.
            deal([socket])
        socket.send("hint")
        hint = socket.read("hint")
        assert hint["version"] == state["version"]
        assert socket.move(hint["move"])["version"] > state["version"]
    table, host, _ = seat_two(quick.url)
    with host.connect(table) as socket:
        socket.send("hint")
        assert socket.read("error")["code"] == "no_hints"


@pytest.mark.slow
def test_a_crash_strands_neither_the_turn_nor_the_search_process(start_site):
    site = start_site(redis=False, env={"GINRUMMY_BOT_PAUSE": "60"})
    player = Player(site.url)
    table = player.make_table(bot="hard")
    with player.connect(table) as socket:
        deal([socket])
        if socket.state["hand"]["legal"]:
            socket.move("pass")
        server = psutil.Process(site.process.pid)
        wait_until(
            lambda: any(child.nice() > server.nice() for child in server.children()),
            "a search process",
        )
        children = server.children()
        assert not [file for file in server.memory_maps() if "llvmlite" in file.path]
        site.process.kill()
    wait_until(lambda: all(map(has_ended, children)), "the search process to follow")
    site.kill()
    site.manage(
        "shell",
        "-c",
        "Match.objects.update(due_at='2020-01-01T00:00Z'); Pulse.objects.all().delete()",
    )
    site.env["GINRUMMY_BOT_PAUSE"] = "0"
    with player.connect(table, site.start().url) as socket:
        assert my_turn(socket)["hand"]["log"][-1]["seat"] == 1


def run_example(*arguments):
    return subprocess.run(
        [sys.executable, CHECKOUT / "docs" / "example_bot.py", *arguments],
        capture_output=True,
        text=True,
        timeout=120,
        env={"no_proxy": "*"},
    )


def test_the_example_client_plays_with_the_arena_s_kind_of_function(quick, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def first(state): return legal(state)[0]\n"
        "def legal(state): return state['hand']['legal']\n"
        "def wrong(state): return 'biggin'\n"
    )
    assert "Final score:" in run_example(quick.url, f"{tmp_path}/mine.py:first").stdout
    assert "refused the move" in run_example(quick.url, f"{tmp_path}/mine.py:wrong").stderr
    assert "no function 'other'" in run_example(quick.url, f"{tmp_path}/mine.py:other").stderr


def test_the_example_bot_plays_a_match(quick):
    ended = run_example(quick.url)
    assert ended.returncode == 0, ended.stderr
    assert max(json.loads(ended.stdout.partition("Final score:")[2])) >= 100
