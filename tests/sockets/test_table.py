"""The table's socket, against a real server on Redis."""

import json

import pytest
import redis
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games import engine
from tests.support.player import (
    Player,
    Socket,
    cards_named,
    deal,
    play_hand,
    play_match,
    play_move,
    seat_two,
)


@pytest.fixture
def sockets(site):
    """Both seats and a spectator at a table, just dealt."""
    table, host, friend = seat_two(site.url, rules={"target": 125})  # more than any one hand
    with host.connect(table) as one, friend.connect(table) as two:
        deal([one, two])
        with Socket(site.url, table["id"]) as spectator:
            yield [one, two, spectator]


def test_a_match_shows_each_socket_its_own_view_and_replays_to_the_same_score(site, sockets):
    end = play_match(sockets)
    written = Player(site.url).record({"id": end["id"]})
    record = engine.read_record(json.dumps(written).encode())
    replayed = engine.summary(engine.replay(record))
    assert [replayed[key] for key in ("scores", "winner", "final")] == [
        end[key] for key in ("scores", "winner", "final")
    ]
    knocks = [move for hand in written["hands"] for move in hand["moves"] if "knock" in move]
    assert knocks
    assert all(":" in move for move in knocks)

    truth = {(m.hands_dealt, len(m.hand.log)): m.hand for m in engine.positions(record) if m.hand}
    for seat, socket in zip((0, 1, None), sockets, strict=True):
        states = [s for s in socket.seen if s["type"] == "state" and s["status"] == "playing"]
        assert len(states) > 10
        for state in states:
            number = state["hand"]["number"]
            hand = truth[number, len(state["hand"]["log"])]
            own = set() if seat is None else set(hand.held[seat])
            assert (state["seat"], set(state["hand"]["cards"])) == (seat, own)
            public = set(hand.pile) | {action.card for action in hand.log}
            assert cards_named(json.dumps(state)) <= own | public
            secret = record.hands[number - 1].shuffle.secret
            assert state["commitment"] == engine.commitment(secret)
            assert secret not in json.dumps(state) + site.log


def test_refusals_come_coded_and_in_order_and_change_nothing(sockets):
    state = sockets[0].state
    version, turn = state["version"], state["hand"]["turn"]
    mover, waiter, spectator = sockets[turn], sockets[1 - turn], sockets[2]

    def move(text, at=version):
        return json.dumps({"type": "move", "version": at, "move": text})

    for socket, text, code in [
        (mover, "{", "bad_message"),
        (mover, "[]", "bad_message"),
        (mover, b"\x00", "bad_message"),
        (mover, '{"type": "cheat"}', "bad_message"),
        (mover, '{"type": "ready", "entropy": "xyz"}', "bad_message"),
        (mover, '{"type": "ready", "entropy": "ab\\n"}', "bad_message"),
        (mover, '{"type": "resign", "x": ' + "[" * 3000, "bad_message"),
        (mover, move("pass", True), "bad_message"),
        (mover, move("pass" + " " * 8192), "bad_message"),
        (spectator, move("fold", 0), "bad_message"),
        (spectator, move("pass", 0), "not_seated"),
        (spectator, '{"type": "resign"}', "not_seated"),
        (waiter, move("stock", version - 1), "stale"),
        (mover, move("pass", 10**30), "stale"),
        (waiter, move("stock"), "not_your_turn"),
        (mover, move("stock"), "illegal_move"),
    ]:
        socket.ws.send(text)
        error = socket.read("error")
        assert (error["code"], bool(error["message"])) == (code, True), text
        if code == "stale":
            assert socket.read("state")["version"] == version
    assert play_move(sockets, "pass")["version"] == version + 1


def test_a_message_over_64_kb_closes_the_socket(sockets):
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - either call may notice it
        sockets[0].ws.send("x" * 66_000)
        sockets[0].read("error")


def test_two_tabs_drawing_at_once_take_one_card(site):
    table, *players = seat_two(site.url)
    with players[0].connect(table) as one, players[1].connect(table) as two:
        deal([one, two])
        play_move([one, two], "pass")
        state = play_move([one, two], "pass")
        turn = state["hand"]["turn"]
        with players[turn].connect(table) as tab, players[turn].connect(table) as other:
            for socket in (tab, other):
                socket.send("move", version=state["version"], move="stock")
                socket.send("ping")
            for socket in (tab, other):
                while socket.read("pong", "error")["type"] != "pong":
                    pass
                hand = socket.reach(state["version"] + 1)["hand"]
                assert (len(hand["cards"]), hand["stock"]) == (11, 30)
            assert [m["code"] for m in tab.seen + other.seen if m["type"] == "error"] == ["stale"]


@pytest.mark.slow
def test_after_15_idle_seconds_the_next_move_still_comes_through_redis(site, sockets):
    # Real time must pass. A server that stalls moves its deadlines, and sends the same version.
    version = sockets[2].state["version"]
    with pytest.raises(TimeoutError):
        sockets[2].until(lambda state: state["version"] != version, timeout=15)
    with redis.from_url(site.env["REDIS_URL"]) as client, client.pubsub() as listener:
        channel = "ginrummy.0.__group__tables"
        assert client.pubsub_numsub(channel)[0][1] == 1
        listener.subscribe(channel)
        assert listener.get_message(timeout=5)["type"] == "subscribe"
        play_move(sockets, "pass")
        news = iter(lambda: listener.get_message(timeout=5), None)
        assert any(sockets[0].table_id.encode() in message["data"] for message in news)


def test_without_redis_a_hand_is_played_and_a_restart_keeps_the_cards(start_site):
    site = start_site(redis=False)
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    with host.connect(table) as one, friend.connect(table) as two:
        play_hand([one, two])
        deal([one, two])
        play_move([one, two], "upcard")
    site.kill()
    site.start()
    with host.connect(table) as again, friend.connect(table) as other:
        assert (again.state, other.state) == (one.state, two.state)


def test_resigning_ends_the_match_for_everyone(sockets):
    sockets[1].send("resign")
    for socket in sockets:
        state = socket.until(lambda state: state["status"] == "finished")
        assert (state["winner"], state["ended"]) == (0, {"by": "resign", "winner": 0})
        assert (state["hand"]["legal"], state["final"]) == ([], None)


def test_a_watcher_who_sits_down_gets_the_seats_view(site):
    host, friend = Player(site.url), Player(site.url)
    table = host.make_table()
    with friend.connect(table) as watcher, host.connect(table) as maker:
        assert watcher.state["seat"] is None
        friend.join(table)
        watcher.until(lambda state: state["seat"] == 1)
        deal([maker, watcher])
        assert len(watcher.state["hand"]["cards"]) == 10


def test_presence_follows_sockets(sockets):
    def wait_for(seats, watchers):
        wanted = {"type": "presence", "seats": seats, "watchers": watchers}
        while [m for m in sockets[0].seen if m["type"] == "presence"][-1:] != [wanted]:
            sockets[0].read("presence")
        return True

    assert wait_for([True, True], 1)
    sockets[1].close()
    sockets[2].close()
    assert wait_for([True, False], 0)


def test_a_private_table_a_missing_one_and_a_bad_token_are_turned_away(site):
    table, host, _ = seat_two(site.url, spectators="nobody")
    host.connect(table).close()
    for table_id, headers in [
        (table["id"], None),
        (table["id"], Player(site.url).headers),
        ("missing", host.headers),
        ("%00", host.headers),
        ("a/b", host.headers),
        (host.make_table()["id"], {"Authorization": "Bearer wrong"}),
    ]:
        with pytest.raises(InvalidStatus, match="403"):
            Socket(site.url, table_id, headers)
