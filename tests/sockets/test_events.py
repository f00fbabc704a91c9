"""An event as an outside program meets it."""

import json
from contextlib import ExitStack

import pytest

from tests.support.event_players import EventSocket, enter_event, follow
from tests.support.player import Player, cards_named, play_hand


def answer(response):
    return response.status_code, response.json().get("code")


def test_three_play_to_the_end_and_whoever_sits_out_sees_no_hidden_card(site):
    event, players = enter_event(
        site.url, format="three", rules={"target": 25}, spectators="nobody"
    )
    with ExitStack() as stack:
        sockets = [stack.enter_context(follow(player, event)) for player in players]
        while (state := sockets[0].state)["status"] == "playing":
            [pairing] = state["rounds"][-1]
            order = [*pairing["players"], *{0, 1, 2} - set(pairing["players"])]
            for number, socket in enumerate(sockets):
                seen = socket.reach(state["version"])
                assert (seen["player"], seen["tables"]) == (
                    number,
                    [pairing["table"]] * (number in order[:2]),
                )
            table = [
                stack.enter_context(players[n].connect({"id": pairing["table"]})) for n in order
            ]
            end = play_hand(table)
            assert (end["event"], end["rules"]["hands"]) == (event["id"], 1)
            for message in table[2].seen:
                if message.get("status") == "playing":
                    hand = message["hand"]
                    shown = {*hand["pile"], *(action["card"] for action in hand["log"])}
                    assert cards_named(json.dumps(message)) <= shown
            after = sockets[0].reach(state["version"] + 1)
            assert after["rounds"][len(state["rounds"]) - 1][0]["scores"] == end["scores"]
        assert not cards_named(json.dumps(sockets[0].seen))
    assert players[0].get(f"events/{event['id']}").json() == state
    assert state["standings"][0]["final"] >= 25
    assert answer(Player(site.url).get(f"events/{event['id']}")) == (403, "private")


def test_places_are_taken_asked_for_left_and_refused(site):
    event, (north,) = enter_event(site.url, ["North"], format="partners", name=" Sunday ")
    assert event["invite_url"] == f"{event['url']}join/{event['invite']}/"
    east, south, west, fifth = (Player(site.url) for _ in range(4))

    def post(who, action, **fields):
        return who.post(f"events/{event['id']}/{action}", **fields)

    def join(who, **fields):
        return post(who, "join", invite=event["invite"], **fields)

    assert answer(post(south, "join", invite="wrong")) == (403, "wrong_invite")
    assert [join(south, player=2).json(), join(south).json()] == [{"player": 2}] * 2
    assert answer(join(east, player=2)) == (409, "place_taken")
    for place in 4, -1, "1", True, [1]:
        assert answer(join(east, player=place)) == (400, "bad_field")
    assert [answer(post(each, "start")) for each in (north, south)] == [
        (409, "too_few_players"),
        (403, "not_organiser"),
    ]
    shown = north.get(f"events/{event['id']}").json()
    assert (shown["name"], [each and each["name"] for each in shown["players"]]) == (
        "Sunday",
        ["North", None, "Program"],
    )
    assert join(fifth).json() == {"player": 1}
    assert [post(fifth, "withdraw").json() for _ in range(2)] == [{}, {}]
    assert [join(each).json()["player"] for each in (east, west)] == [1, 3]
    assert answer(join(fifth)) == (409, "event_full")
    assert answer(post(fifth, "withdraw")) == (403, "not_seated")
    assert (join(west).json(), post(north, "start").json()) == ({"player": 3}, {})
    assert post(west, "withdraw").json() == {}
    assert north.get(f"events/{event['id']}").json()["status"] == "finished"
    assert answer(north.get("events/nothing")) == (404, "not_found")


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"format": None}, "bad_field", "format"),
        ({"format": ["three"]}, "bad_field", "format"),
        ({"rules": {"hands": 3}}, "bad_field", "hands"),
        ({"rules": {"hollywood": True}}, "bad_field", "hollywood"),
        ({"computers": ["easy", "easy"]}, "too_many_computers", "at most 1"),
        ({"format": "partners", "computers": ["easy"] * 3}, "too_many_computers", "at most 2"),
        ({"computers": "easy"}, "bad_field", "computers"),
        ({"computers": [["easy"]]}, "bad_field", "computers"),
        ({"name": "x" * 61}, "bad_field", "60"),
        ({"name": "a\0b"}, "bad_field", "name"),
        ({"name": 7}, "bad_field", "name"),
        ({"rated": True}, "bad_field", "rated"),
        ({"play": False}, "bad_field", "tournaments"),
        ({"wait_seconds": 60}, "bad_field", "tournaments"),
        ({"turn_seconds": 1}, "bad_field", "turn_seconds"),
        ({"spectators": "some"}, "bad_field", "spectators"),
        ({"open": True}, "bad_field", "open"),
    ],
)
def test_a_bad_field_is_refused_by_name(site, fields, code, cause):
    response = Player(site.url).post("events", **{"format": "three"} | fields)
    assert answer(response) == (400, code)
    assert cause in response.json()["message"]


def test_all_players_share_one_chat_and_hear_the_spectators_only_at_the_end(site):
    event, players = enter_event(site.url, format="three")
    with (
        follow(players[0], event) as north,
        follow(players[2], event) as south,
        follow(Player(site.url, "Fan"), event) as fan,
        EventSocket(site.url, event["id"]) as stranger,
    ):
        fan.send("chat", text="Throw the king")
        assert stranger.read("chat")["player"] is None
        south.send("chat", text="Hello")
        line = north.read("chat")
        assert line == {"type": "chat", "number": 2, "channel": "players", "player": 2} | {
            "name": "South",
            "guest": True,
            "text": "Hello",
            "mine": False,
        }
        north.send("report", number=2)
        north.read("report")
        for socket, kind, fields in (north, "report", {"number": 1}), (north, "resign", {}):
            socket.send(kind, **fields)
            assert socket.read("error")["code"] == "bad_message"
        players[1].post(f"events/{event['id']}/withdraw").raise_for_status()
        assert north.read("chat")["text"] == "Throw the king"
        assert north.state["status"] == fan.until(lambda s: s["ended"])["status"] == "finished"
        assert "Hello" not in json.dumps(fan.seen)
