"""Chat and rematches."""

from contextlib import ExitStack

import pytest

from tests.support.event_players import enter_event, follow
from tests.support.player import Player, Socket, deal, play_move, seat_two


@pytest.fixture
def gathering(site):
    """Both players, a spectator with a name and one without, each with their socket."""
    table, *people = seat_two(site.url, rules={"target": 77}, spectators="link")
    people.append(Player(site.url, "Fan"))
    with ExitStack() as stack:
        sockets = [stack.enter_context(person.connect(table)) for person in people]
        sockets.append(stack.enter_context(Socket(site.url, table["id"])))
        deal(sockets[:2])
        yield table, people, sockets


def heard(socket):
    return [message["text"] for message in socket.seen if message["type"] == "chat"]


@pytest.mark.slow
def test_players_hear_the_spectators_only_once_the_match_is_over(gathering):
    table, people, (north, south, fan, stranger) = gathering
    version = north.state["version"]
    fan.send("chat", text="throw the king")
    assert stranger.read("chat") | {"mine": True} == fan.read("chat")
    north.send("chat", text="<b>hi</b>\x00\n")
    line = south.read("chat")
    assert (line["text"], line["seat"], line["name"]) == ("<b>hi</b>", 0, "North")
    with people[1].connect(table) as reloaded:
        assert reloaded.read("chat") == line
        assert reloaded.state["version"] == version

    south.send("resign")
    assert south.read("chat")["text"] == "throw the king"
    south.send("chat", text="now you say", channel="spectators")
    stranger.read("chat")
    assert heard(stranger) == ["throw the king", "now you say"]


@pytest.mark.slow
def test_a_blocked_players_lines_reach_everyone_but_the_blocker(gathering):
    table, people, (north, south, fan, stranger) = gathering
    fan.send("chat", text="jeer")
    jeer = stranger.read("chat")
    north.send("block", number=jeer["number"])  # a player cannot read it yet
    assert north.read("error")["code"] == "bad_message"
    north.send("block")
    north.read("block")
    south.send("chat", text="insult")
    assert south.read("chat")["mine"]
    south.send("resign")
    assert north.read("chat")["text"] == "jeer"
    north.send("block", number=jeer["number"])
    north.read("block")
    south.send("rematch")
    offered = south.until(lambda state: state["rematch"]["wanted"][1])
    assert north.reach(offered["version"])["rematch"]["wanted"] == [False, False]

    with people[0].connect(table) as reloaded:
        north.send("chat", text="bye", channel="spectators")
        reloaded.read("chat")
        assert heard(reloaded) == ["bye"]
    assert "insult" not in heard(north)


def test_an_event_still_pairs_them_with_the_chat_silent(site):
    event, players = enter_event(site.url, format="three")
    with follow(players[0], event) as north, follow(players[1], event) as east:
        assert north.state["status"] == "playing"
        east.send("chat", text="first")
        north.send("block", number=north.read("chat")["number"])
        north.read("block")
        east.send("chat", text="second")
        assert [east.read("chat")["text"] for _ in range(2)] == ["first", "second"]
        north.send("chat", text="mine")
        assert north.read("chat")["text"] == "mine"


def test_chat_that_is_refused(gathering):
    _, _, (north, _, fan, stranger) = gathering
    for socket, fields, code in [
        (north, {"text": "x" * 501}, "bad_message"),
        (north, {"text": " "}, "bad_message"),
        (north, {"text": "psst", "channel": "spectators"}, "not_seated"),
        (fan, {"text": "psst", "channel": "players"}, "not_seated"),
        (stranger, {"text": "hello"}, "not_seated"),
    ]:
        socket.send("chat", **fields)
        assert socket.read("error")["code"] == code
    north.send("chat", text="ā" * 500)
    assert north.read("chat")["number"] == 1


def test_a_rematch_is_offered_declined_and_accepted(gathering):
    _, people, sockets = gathering
    north, south, fan, _ = sockets
    north.send("rematch")
    assert north.read("error")["code"] == "illegal_move"
    north.send("resign")
    north.send("rematch")
    south.until(lambda state: state["rematch"]["wanted"] == [True, False])
    south.send("rematch", want=False)
    south.until(lambda state: state["rematch"]["wanted"] == [False, False])
    for socket in (south, north, north, south):
        socket.send("rematch")
    ids = {s.until(lambda state: state["rematch"]["table"])["rematch"]["table"] for s in sockets}
    (table,) = [{"id": table_id} for table_id in ids]
    with people[0].connect(table) as one, people[1].connect(table) as two:
        deal([one, two])
        assert (one.state["seat"], two.state["seat"]) == (0, 1)
        assert one.state["rules"] == fan.state["rules"]


@pytest.mark.slow
def test_an_onlooker_sees_one_seats_cards_until_withdrawn(site, gathering):
    table, people, (north, south, fan, stranger) = gathering
    north.send("onlooker")
    key = north.until(lambda state: state["onlooker_key"])["onlooker_key"]
    site.manage(
        "shell",
        "-c",
        "from games.accounts.services import user_for_token;"
        "from games.services.playing.onlookers import look_over_shoulder;"
        f"look_over_shoulder('{table['id']}', user_for_token('{people[2].token}'), '{key}')",
    )
    south.until(lambda state: state["onlookers"] == [{"name": "Fan", "guest": True}, None])
    play_move([north, south, fan, stranger], "upcard")
    seen = fan.state
    assert (seen["seat"], seen["shoulder"], seen["hand"]["legal"]) == (None, 0, [])
    assert seen["hand"]["cards"] == north.state["hand"]["cards"]
    assert stranger.state["hand"]["cards"] == []
    fan.send("chat", text="they hold the king")
    assert fan.read("error")["code"] == "not_seated"

    north.send("onlooker", want=False)
    north.until(lambda state: not state["onlooker_key"])
    play_move([north, south, fan])
    assert (fan.state["shoulder"], fan.state["hand"]["cards"]) == (None, [])
    assert key not in str(south.seen + fan.seen + stranger.seen)


def test_a_line_of_500_escaped_emoji_goes_through(gathering):
    _, _, (north, south, *_) = gathering
    north.send("chat", text="🂡" * 500)
    assert south.read("chat")["text"] == "🂡" * 500


def test_an_error_repeats_the_id_of_the_message_that_caused_it(gathering):
    _, _, (north, _, fan, _) = gathering
    for socket, kind, fields, code in [
        (north, "move", {"version": -1, "move": "pass"}, "stale"),
        (north, "move", {"version": "soon"}, "bad_message"),
        (north, "no such type", {}, "bad_message"),
        (north, "chat", {"text": " "}, "bad_message"),
        (fan, "resign", {}, "not_seated"),
        (fan, "read", {"number": 1}, "not_seated"),
        (north, "read", {"number": 99}, "bad_message"),
    ]:
        socket.send(kind, id="x" * 32, **fields)
        error = socket.read("error")
        assert (error["code"], error["id"]) == (code, "x" * 32)
        socket.send(kind, **fields)
        assert socket.read("error").keys() == {"type", "code", "message"}
    north.send("ping", id="x" * 33)
    error = north.read("error")
    assert (error["code"], "$.id" in error["message"], "id" in error) == (
        "bad_message",
        True,
        False,
    )


def test_a_receipt_names_the_entropy_that_stands(site):
    table, host, _ = seat_two(site.url)
    with host.connect(table) as north:
        for entropy in "c0ffee", "bad":
            north.send("ready", entropy=entropy, receipt=True)
            receipt = north.read("receipt")
            assert (receipt["entropy"], receipt["commitment"]) == (
                "c0ffee",
                north.state["commitment"],
            )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deed", "shown"),
    [
        ("delete_account(user)", {"name": "", "guest": False}),
        ("user.is_active = False; user.save()", {"name": "South", "guest": True, "closed": True}),
    ],
)
def test_an_open_page_learns_that_its_opponent_has_gone_for_good(site, gathering, deed, shown):
    table, _, (north, *_) = gathering
    find = f"user = Seat.objects.get(match='{table['id']}', number=1).user"
    code = f"from games.services.members.leaving import delete_account; {find}; {deed}"
    site.manage("shell", "-c", code)
    assert north.until(lambda state: state["players"][1] == shown)["winner"] == 0
    north.send("rematch")
    assert north.read("error")["code"] == "illegal_move"
