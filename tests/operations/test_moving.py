"""A backup of a site in play, on each database, opens on the other."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.operations.kept import tables_of
from tests.support.event_players import enter_event, follow
from tests.support.player import Player, deal, play_match, play_move
from tests.support.visitor import Visitor

PASSWORD = "only-for-this-test"
CHANGED_ON_PURPOSE = ("sessions.session", "games.server", "games.presence", "games.online")


def play_until(enough, sockets):
    while not enough.is_set():
        if sockets[0].state["status"] == "playing":
            play_move(sockets)
        elif sockets[0].state["status"] == "finished":
            return
        else:
            deal(sockets)


@pytest.mark.parametrize("source", ["sqlite", "postgresql"])
def test_a_club_moves_to_the_other_database_and_another_key(source, start_site, postgres, tmp_path):
    urls = ["", postgres.new_database()][:: 1 if source == "sqlite" else -1]
    old = start_site(redis=False, env={"DATABASE_URL": urls[0]})
    env = {"DATABASE_URL": urls[1], "GINRUMMY_SECRET_KEY": "another key " * 5}
    new = start_site(redis=False, env=env, start=False)

    host = Player(old.url)
    table = host.make_table(rules={"target": 500}, turn_seconds=600)
    guest = Visitor(old.url).sit_down(table, "Zoë")
    lost_phone = Visitor(old.url).sign_up("Boris", PASSWORD)
    change = "u = User.objects.get(username='Boris'); u.set_unusable_password(); u.save()"
    old.manage("shell", "-c", change)

    with host.connect(table) as north, guest.connect(table) as south, ThreadPoolExecutor() as pool:
        deal([north, south])
        seen_before = play_move([north, south])["version"]
        enough = threading.Event()
        playing = pool.submit(play_until, enough, [north, south])
        try:
            old.manage("backup", tmp_path / "live")
        finally:
            enough.set()
        playing.result()
    old.stop()
    states = {seen["version"]: seen for seen in south.seen if seen["type"] == "state"}

    new.manage("restore", tmp_path / "live")
    new.manage("backup", tmp_path / "again")
    live, again = tables_of(tmp_path / "live"), tables_of(tmp_path / "again")
    [match] = live["games.match"]
    assert seen_before <= max(move["version"] for move in live["games.move"]) <= match["version"]
    assert any("." in move["played_at"] for move in live["games.move"])  # microseconds
    assert again["games.presence"] == [] != live["games.presence"]
    for name in live.keys() - CHANGED_ON_PURPOSE:
        assert again[name] == live[name], name

    new.start()
    with Visitor(new.url, guest.session).connect(table) as socket:
        then = states[match["version"]]
        for key in ("version", "seat", "scores", "hand"):
            assert socket.state[key] == then[key]
    assert Visitor(new.url, guest.session).request("GET", "/accounts/").status_code == 200
    assert Visitor(new.url, lost_phone.session).request("GET", "/accounts/").status_code == 302


@pytest.mark.slow
@pytest.mark.parametrize("source", ["sqlite", "postgresql"])
def test_games_for_three_play_on_after_a_move(source, start_site, postgres, tmp_path):
    urls = ["", postgres.new_database()][:: 1 if source == "sqlite" else -1]
    old = start_site(redis=False, env={"DATABASE_URL": urls[0]})
    new = start_site(redis=False, env={"DATABASE_URL": urls[1]}, start=False)
    waiting, two = enter_event(old.url, ("A", "B"), format="three")
    running, three = enter_event(old.url, format="three", rules={"target": 1000})
    over, others = enter_event(old.url, format="three", rules={"target": 1})
    while play_round(old.url, over, others)["status"] != "finished":
        pass
    play_round(old.url, running, three)
    games = [(waiting, two[0]), (running, three[0]), (over, others[0])]

    def views(url):
        sockets = [follow(player, event, url) for event, player in games]
        for socket in sockets:
            socket.close()
        return [socket.state for socket in sockets]

    before = views(old.url)
    old.manage("backup", tmp_path / "backup")
    old.stop()
    new.manage("restore", tmp_path / "backup")
    new.start()
    assert views(new.url) == before
    assert len(play_round(new.url, running, three)["sheet"]) == 2
    Player(new.url).post(f"events/{waiting['id']}/join", invite=waiting["invite"])
    assert [view["status"] for view in views(new.url)] == ["playing", "playing", "finished"]


def play_round(url, event, players):
    with follow(players[0], event, url) as news:
        (pairing,), played = news.state["rounds"][-1], len(news.state["sheet"])
        first, second = (
            players[n].connect({"id": pairing["table"]}, url) for n in pairing["players"]
        )
        with first, second:
            play_match([first, second])
        return news.until(lambda state: len(state["sheet"]) > played)
