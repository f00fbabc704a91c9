"""A tournament, and claiming a match, as an outside program meets them."""

from datetime import datetime

from tests.support.event_players import EventSocket, enter_event, follow
from tests.support.player import Player, deal, seat_two

NAMES = ("North", "East", "South", "West")


def answer(response):
    return response.status_code, response.json().get("code")


def test_an_organiser_runs_a_swiss_through_the_api(site):
    event, players = enter_event(site.url, NAMES, format="swiss", name="Friday")
    organiser = players[0]

    def act(action, by=organiser, **fields):
        return answer(by.post(f"events/{event['id']}/{action}", **fields))

    def end_round(socket):
        for pairing in socket.state["rounds"][-1]:
            ending = {"table": pairing["table"], "winner": pairing["players"][0]}
            assert act("give-time", seconds=60, table=pairing["table"]) == (200, None)
            assert act("end-table", **ending) == (200, None)

    assert act("start", players[1]) == (403, "not_organiser")
    assert act("pause") == (409, "not_playing")
    assert [act("start"), act("start")] == [(200, None)] * 2
    assert act("join", Player(site.url), invite=event["invite"]) == (409, "event_started")
    assert act("dance") == (404, "not_found")
    for action in ("remove", "give-time", "end-table", "correct"):
        assert act(action) == (400, "bad_field")
    with follow(players[1], event) as socket:
        first = socket.state["rounds"][0][0]
        assert act("pause") == (200, None)
        end_round(socket)
        assert socket.until(lambda state: state["tournament"]["resume_at"])["paused"]
        assert act("correct", table=first["table"], result="draw", scores=[7, 7]) == (200, None)
        assert act("resume") == (200, None)
        state = socket.until(lambda state: len(state["rounds"]) == 2, 120)  # in a child process
        assert state["rounds"][0][0] == first | {
            "result": "draw",
            "scores": [7, 7],
            "corrected": True,
        }
        assert (len(state["rounds"][1]), "paused" in state) == (1, False)
        assert act("end") == (200, None)
        state = socket.until(lambda state: state["status"] == "finished")
    assert [each["points"] for each in state["standings"]] == [2, 1, 1, 0]
    lost = [each["players"][1] for each in state["rounds"][0]]
    left = {"left": "no_show" if 0 in lost else None}  # The seeds are drawn by lot.
    own = {"player": 0, "organiser": True, "tournament": state["tournament"] | left}
    assert organiser.get(f"events/{event['id']}").json() == state | own
    again = organiser.post(f"events/{event['id']}/again").json()
    assert organiser.get(f"events/{again['id']}").json()["name"] == "Friday"


def test_a_timed_table_is_dealt_only_while_both_are_there(site):
    event, players = enter_event(site.url, NAMES[:2], format="knockout")
    players[0].post(f"events/{event['id']}/start").raise_for_status()
    (table_id,) = players[0].get(f"events/{event['id']}").json()["tables"]
    with players[1].connect({"id": table_id}) as stayer:
        with players[0].connect({"id": table_id}) as leaver:
            leaver.send("ready")
            while stayer.read("presence")["seats"] != [True, True]:
                pass
            stayer.until(lambda state: any(state["ready"]))
        while stayer.read("presence")["seats"] == [True, True]:
            pass
        stayer.send("ready")
        state = stayer.until(lambda state: all(state["ready"]) or state["hand"])
        assert (state["status"], state["wait"]["allowed"]) == ("waiting", 300)
        with players[0].connect({"id": table_id}):
            assert stayer.until(lambda state: state["hand"])["clock"]["allowed"] == 60


def test_a_brief_socket_is_sent_no_lists_and_only_its_own_news(site):
    event, players = enter_event(site.url, NAMES[:1], format="knockout")
    with EventSocket(site.url, event["id"], players[0].headers, query="?brief") as socket:
        Player(site.url).post(f"events/{event['id']}/join", invite=event["invite"])
        players[0].post(f"events/{event['id']}/start").raise_for_status()
        state = socket.read("event")
    assert (len(state["tables"]), state["rounds"], state["players"]) == (1, [], [])


def test_a_player_who_closes_their_socket_can_be_claimed_against_until_they_return(site):
    table, *players = seat_two(site.url, turn_seconds=600, claims=True)
    with players[0].connect(table) as north, players[1].connect(table) as south:
        deal([north, south])
        turn = north.state["hand"]["turn"]
        leaver, stayer = (south, north) if turn else (north, south)
        version = stayer.state["version"]
        leaver.close()
        state = stayer.until(lambda state: state["claim_at"])
        assert datetime.fromisoformat(state["claim_at"]).tzinfo
        assert (state["version"], state["claim_clock"]["allowed"]) == (version, 60)
        with players[turn].connect(table):
            stayer.until(lambda state: state["claim_at"] is None)
            stayer.send("claim", id="mine")
            error = stayer.read("error")
    assert (error["code"], error["id"]) == ("illegal_move", "mine")
