"""Games of three and four over two servers, one of which is killed again and again."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException

from games import engine
from tests.support.event_players import enter_event, follow
from tests.support.player import sensible_move
from tests.support.processes import wait_until

KILLS = 5
NAMES = ["North", "East", "South", "West"]
COUNT_TABLES = "import json; print(json.dumps(list(Match.objects.values_list('pk', flat=True))))"


def keep_playing(player, event, url, stop):
    """As a page does: after any fault it connects again, and answers whatever it then sees."""
    while not stop.is_set():
        with suppress(OSError, WebSocketException), follow(player, event, url) as following:
            while not stop.is_set():
                state = following.until(lambda s: s["tables"] or s["status"] == "finished", 2)
                if not state["tables"]:
                    return
                with player.connect({"id": state["tables"][0]}, url) as table:
                    play_table(table)
                following.until(lambda later, state=state: later["tables"] != state["tables"], 2)
        stop.wait(0.2)


def play_table(socket):
    while (state := socket.state)["status"] != "finished":
        if state["status"] == "waiting":
            socket.send("ready")
        elif state["hand"]["legal"]:
            socket.send("move", version=state["version"], move=sensible_move(state))
        while socket.state["version"] == state["version"]:
            socket.read("state", "error", timeout=2)


def recount(player, state):
    """From the records alone. Also checks who met whom, and who dealt."""
    points, last = [0] * state["places"], None
    for pairings in state["rounds"]:
        gained = [0] * state["places"]
        for pairing in pairings:
            record = engine.read_record(
                json.dumps(player.record({"id": pairing["table"]})).encode()
            )
            assert list(record.players) == [NAMES[number] for number in pairing["players"]]
            for number, score in zip(pairing["players"], engine.replay(record).scores, strict=True):
                gained[number] += score
        if state["format"] == "partners":
            net = gained[0] - gained[1] + gained[2] - gained[3]
            gained = [max(net, 0), max(-net, 0)] * 2
            assert last is None or last[0]["players"] != pairings[0]["players"]
        elif last and last[0]["winner"] is not None:
            assert set(last[0]["players"]) & set(pairings[0]["players"]) == {last[0]["winner"]}
        if pairings[0]["result"] != "none":
            points = [total + more for total, more in zip(points, gained, strict=True)]
        last = pairings
    return points


@pytest.mark.slow
def test_no_round_is_laid_twice_or_lost(start_site):
    steady = start_site()
    victim = start_site(beside=steady)
    games = [
        enter_event(steady.url, NAMES[:places], format=format, rules={"target": 1000})
        for format, places in [("three", 3), ("partners", 4)] * 2
    ]
    stop = threading.Event()

    def states():
        for future in playing:
            if future.done():
                future.result()
        return [players[0].get(f"events/{event['id']}").json() for event, players in games]

    def rounds_go_on():
        before = sum(len(state["rounds"]) for state in states())
        more = before + len(games)
        wait_until(lambda: sum(len(s["rounds"]) for s in states()) >= more, "rounds", 120, 0.2)

    with ThreadPoolExecutor(14) as threads:
        playing = [
            threads.submit(keep_playing, player, event, (steady, victim)[number % 2].url, stop)
            for event, players in games
            for number, player in enumerate(players)
        ]
        try:
            for _ in range(KILLS):
                rounds_go_on()
                victim.kill()
                victim.start()
            before = [len(state["rounds"]) for state in states()]
            wait_until(
                lambda: all(
                    len(state["rounds"]) > count or state["status"] == "finished"
                    for state, count in zip(states(), before, strict=True)
                ),
                "every game to go on",
                120,
                0.2,
            )
            for event, players in games:
                players[0].post(f"events/{event['id']}/withdraw").raise_for_status()
            wait_until(lambda: all(future.done() for future in playing), "all to hear of the end")
        finally:
            stop.set()
    tables = []
    for (_, players), state in zip(games, states(), strict=True):
        standings = {each["player"]: each["points"] for each in state["standings"]}
        assert standings == dict(enumerate(recount(players[0], state)))
        tables += [pairing["table"] for pairings in state["rounds"] for pairing in pairings]
    assert sorted(tables) == sorted(json.loads(steady.manage("shell", "-v0", "-c", COUNT_TABLES)))
    assert "Traceback" not in steady.log + victim.log
