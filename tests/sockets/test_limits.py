"""Each limit refuses with its code, while another table plays on."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.player import Player, Socket, deal, play_move, seat_two

LIMITS = {
    "GINRUMMY_CHAT_LINES_PER_MINUTE": "3",
    "GINRUMMY_REFUSALS_PER_MINUTE": "5",
    "GINRUMMY_TABLES_PER_PLAYER": "2",
    "GINRUMMY_SOCKETS_PER_PLAYER": "2",
    "GINRUMMY_SOCKETS_PER_ADDRESS": "3",
    "GINRUMMY_SPECTATORS_PER_TABLE": "2",
}


@pytest.fixture(scope="module")
def strict(start_lasting_site):
    site = start_lasting_site(env=LIMITS)
    yield site
    site.stop()


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def begin(strict, opened):
    def begin():
        table, *players = seat_two(strict.url)
        sockets = [opened(player.connect(table)) for player in players]
        deal(sockets)
        return table, players, sockets

    _, _, other_table = begin()
    yield begin
    assert play_move(other_table, "pass")["hand"]["log"]


def turned_away(site, path, headers=None):
    with connect(site.ws_url + path, additional_headers=headers, proxy=None) as socket:
        error = socket.recv(15)
        with pytest.raises(ConnectionClosed, match="4429"):
            socket.recv(15)
    return error


@pytest.mark.slow
def test_a_flood_is_limited_and_a_legal_move_after_it_is_not(begin):
    _, _, sockets = begin()
    mover = sockets[sockets[0].state["hand"]["turn"]]
    for _ in range(500):
        mover.ws.send("junk")
    mover.send("move", version=mover.state["version"], move="pass")
    codes = [mover.read("error")["code"] for _ in range(500)]
    assert set(codes[:4]) == {"bad_message"}
    assert codes.count("rate_limited") > 480
    assert mover.read("state")["hand"]["log"][0]["kind"] == "pass"


def test_deep_nesting(begin):
    _, _, (north, _) = begin()
    north.ws.send('{"type": "ping", "x": ' + "[" * 16 + "]" * 16 + "}")
    assert "16" in north.read("error")["message"]
    north.send("chat", text="[" * 99 + '\\"' + "{" * 99)
    assert north.read("chat")["number"] == 1


def test_chat_is_counted_by_player_whichever_socket_they_use(begin, opened):
    table, players, sockets = begin()
    for _ in range(3):
        sockets[0].send("chat", text="hi")
        sockets[0].read("chat")
    tab = opened(players[0].connect(table))
    tab.send("chat", text="hi")
    assert tab.read("error")["code"] == "rate_limited"


def test_unfinished_tables(begin, strict):
    _, (host, _), sockets = begin()
    host.make_table()
    elsewhere = Player(strict.url).make_table(open=True)
    for answer in (host.post("tables"), host.post(f"tables/{elsewhere['id']}/join")):
        assert (answer.status_code, answer.json()["code"]) == (429, "too_many_tables")
    sockets[0].send("resign")
    sockets[0].until(lambda state: state["status"] == "finished")
    assert host.join(elsewhere) == 1


def test_sockets_and_spectators(begin, strict, opened):
    table, (host, friend), _ = begin()
    path = f"/ws/tables/{table['id']}/"
    opened(host.connect(table))
    assert "too_many_sockets" in turned_away(strict, path, host.headers)
    for _ in range(2):
        opened(Socket(strict.url, table["id"]))
    assert "too_many_spectators" in turned_away(strict, path)
    assert opened(friend.connect(table)).state["seat"] == 1
    opened(connect(f"{strict.ws_url}/ws/lobby/", proxy=None))
    assert "too_many_sockets" in turned_away(strict, "/ws/lobby/")
