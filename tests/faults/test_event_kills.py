"""Events over two servers, one of which is killed again and again."""

import json
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException

from games import engine
from tests.support.event_players import enter_event, follow
from tests.support.player import sensible_move
from tests.support.processes import wait_until

KILLS = 5
QUIET = 5  # seconds after which a program connects again
NAMES = ["North", "East", "South", "West"]
COUNT_TABLES = "import json; print(json.dumps(list(Match.objects.values_list('pk', flat=True))))"


def keep_playing(player, event, url, stop):
    """As a page does: after any fault it connects again, and answers whatever it then sees."""
    while not stop.is_set():
        with suppress(OSError, WebSocketException), follow(player, event, url) as following:
            while not stop.is_set():
                state = following.until(lambda s: s["tables"] or s["status"] == "finished", QUIET)
                if not state["tables"]:
                    return
                with player.connect({"id": state["tables"][0]}, url) as table:
                    play_table(table)
                following.until(
                    lambda later, state=state: later["tables"] != state["tables"], QUIET
                )
        stop.wait(0.2)


def play_table(socket):
    while (state := socket.state)["status"] != "finished":
        if state["status"] == "waiting":
            socket.send("ready")
        elif state["hand"]["legal"]:
            socket.send("move", version=state["version"], move=sensible_move(state))
        while socket.state["version"] == state["version"]:
            socket.read("state", "error", timeout=QUIET)


def replayed(player, pairing):
    record = engine.read_record(json.dumps(player.record({"id": pairing["table"]})).encode())
    return list(record.players), engine.replay(record)


def recount(player, state):
    """From the records alone. Also checks who met whom, and who dealt."""
    points, last = [0] * state["places"], None
    for pairings in state["rounds"]:
        gained = [0] * state["places"]
        for pairing in pairings:
            names, match = replayed(player, pairing)
            assert names == [NAMES[number] for number in pairing["players"]]
            for number, score in zip(pairing["players"], match.scores, strict=True):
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


@pytest.mark.slow
def test_64_programs_finish_a_swiss_through_kills_and_a_restart_of_redis(start_site, redis_server):
    steady = start_site(redis=redis_server.url)
    victim = start_site(beside=steady)
    names = [f"Program {number}" for number in range(64)]
    terms = {"rounds": 4, "rules": {"hands": 1}, "turn_seconds": 600, "wait_seconds": 3600}
    event, players = enter_event(steady.url, names, format="swiss", **terms)
    players[0].post(f"events/{event['id']}/start").raise_for_status()
    stop = threading.Event()

    def state():
        for future in playing:
            if future.done():
                future.result()
        return players[0].get(f"events/{event['id']}").json()

    def results():
        return sum(bool(each["result"]) for pairings in state()["rounds"] for each in pairings)

    with ThreadPoolExecutor(len(players)) as threads:
        playing = [
            threads.submit(keep_playing, player, event, (steady, victim)[number % 2].url, stop)
            for number, player in enumerate(players)
        ]
        try:
            # In the middle of a round, as one is paired, and with Redis away for a whole one.
            for count in (16, 32, 48, 100):
                wait_until(lambda count=count: results() >= count, f"{count} results", 240, 0.5)
                victim.kill()
                if count == 100:
                    redis_server.start()
                victim.start()
                if count == 48:
                    redis_server.kill()
            wait_until(lambda: all(future.done() for future in playing), "the end", 480, 0.5)
        finally:
            stop.set()
    end = state()
    pairings = [pairing for each in end["rounds"] for pairing in each]
    assert (end["status"], [len(each) for each in end["rounds"]]) == ("finished", [32] * 4)
    assert len({frozenset(pairing["players"]) for pairing in pairings}) == len(pairings)
    points, difference, opponents = Counter(), Counter(), {name: [] for name in names}
    for pairing in pairings:
        seated, match = replayed(players[0], pairing)
        assert match.ended is None
        for seat, name in enumerate(seated):
            points[name] += 1 if match.is_draw else 2 * (match.winner == seat)
            difference[name] += match.scores[seat] - match.scores[1 - seat]
            opponents[name].append(seated[1 - seat])
    merits = {
        name: (points[name], sum(points[other] for other in opponents[name]), difference[name])
        for name in names
    }
    assert {names[each["player"]]: (each["rank"], each["points"]) for each in end["standings"]} == {
        name: (1 + sum(other > merit for other in merits.values()), merit[0])
        for name, merit in merits.items()
    }
    stored = json.loads(steady.manage("shell", "-v0", "-c", COUNT_TABLES))
    assert sorted(stored) == sorted(pairing["table"] for pairing in pairings)
    assert "Traceback" not in steady.log + victim.log
