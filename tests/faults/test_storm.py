"""Twenty matches over two servers, while the servers, Redis and PostgreSQL are killed."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException

from games import engine
from tests.support.player import seat_two, sensible_move
from tests.support.postgres import PostgresServer
from tests.support.processes import wait_until


class Stubborn:
    """Plays as a page does: connects again after any fault, and resends until it sees an answer."""

    def __init__(self, player, table, url, calm, give_up):
        self.player, self.table, self.url = player, table, url
        self.calm, self.give_up = calm, give_up
        self.states = []

    def play(self):
        while not self.give_up.is_set():
            with (
                suppress(OSError, WebSocketException),
                self.player.connect(self.table, self.url) as s,
            ):
                while self.see(s.state) != "finished" and not self.give_up.is_set():
                    self.answer(s)
                    self.listen(s)
                return
            self.give_up.wait(0.3)  # A page, too, pauses before it connects again.

    def listen(self, socket):
        """Until there is cause to send: a new version, "try again", or silence.

        A stale move gets two messages. Answering both would double the stale moves at each step.
        """
        version = socket.state["version"]
        with suppress(TimeoutError):
            while socket.state["version"] == version:
                message = socket.read("state", "error", timeout=2)
                if message.get("code") == "try_again":
                    return
                assert message.get("code") in (None, "stale"), message

    def see(self, state):
        assert not self.states or state["version"] >= self.states[-1]["version"]
        self.states.append(state)
        return state["status"]

    def answer(self, socket):
        state = socket.state
        if state["status"] != "playing":
            socket.send("ready")
        elif state["hand"]["legal"]:
            # Until the last fault nobody knocks, so that every match lives through them all.
            calm = self.calm.wait(0.1)  # the player's time to think
            legal = [move for move in state["hand"]["legal"] if calm or "knock" not in move]
            move = sensible_move({"hand": state["hand"] | {"legal": legal}})
            socket.send("move", version=state["version"], move=move)


def check(pair):
    written = pair[0].player.record(pair[0].table)
    record = engine.read_record(json.dumps(written).encode())
    logs = {match.hands_dealt: match.hand.log for match in engine.positions(record) if match.hand}
    replayed = engine.summary(engine.replay(record))
    for client in pair:
        end = client.states[-1]
        assert (end["scores"], end["final"]) == (replayed["scores"], replayed["final"])
        assert end["sheet"] == replayed["hands"]
        for hand in filter(None, (state["hand"] for state in client.states)):
            seen = tuple(engine.Action(**action) for action in hand["log"])
            assert seen == logs[hand["number"]][: len(seen)]
        # One version for the join, two for each deal and one for each move: none doubled or lost.
        assert end["version"] == 1 + sum(2 + len(hand.moves) for hand in record.hands)


@pytest.mark.needs("PostgreSQL")
def test_every_match_finishes_with_every_move_that_was_seen(start_site, redis_server):
    calm, give_up = threading.Event(), threading.Event()
    with PostgresServer() as postgres, ThreadPoolExecutor(40) as threads:
        one = start_site(redis=redis_server.url, env={"DATABASE_URL": postgres.new_database()})
        two = start_site(beside=one)
        pairs = []
        for _ in range(20):
            table, host, friend = seat_two(one.url, rules={"target": 10})
            sides = ((host, one), (friend, two))
            pairs.append([Stubborn(who, table, site.url, calm, give_up) for who, site in sides])
        playing = [threads.submit(client.play) for pair in pairs for client in pair]

        def everyone_moves_on():
            def versions():
                for done in (future for future in playing if future.done()):
                    done.result()
                return [pair[0].states[-1]["version"] if pair[0].states else 0 for pair in pairs]

            before = versions()
            wait_until(
                lambda: all(now >= then + 4 for now, then in zip(versions(), before, strict=True)),
                "every match to move on",
                timeout=90,
            )

        try:
            for victim in (one, redis_server, two, postgres):
                everyone_moves_on()
                victim.kill()
                if victim is redis_server:
                    everyone_moves_on()
                victim.start()
            everyone_moves_on()
            calm.set()
            wait_until(lambda: all(future.done() for future in playing), "the matches", timeout=180)
        finally:
            give_up.set()
        for future in playing:
            future.result()
        for pair in pairs:
            check(pair)
        assert "Traceback" not in one.log + two.log
        one.stop()
        two.stop()
