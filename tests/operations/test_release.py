"""What the release stored still opens, and what it said is still said."""

import inspect
import json
import re
import sqlite3
import sys
from contextlib import ExitStack, closing
from pkgutil import resolve_name

import httpx
import pytest
from django.urls import resolve

from games import engine
from tests.operations.release import BACKUP, FOLDER, changes, kept, unpacked
from tests.support.player import Player, Socket, play_match, seat_two
from tests.support.site import CHECKOUT
from tests.support.visitor import Visitor

SITE = kept("site")
MATCHES = SITE["matches"]
NAMES = json.loads((FOLDER / "names.json").read_text())

# Sessions and chat run out with age. Deadlines do not, as the time since counts as downtime.
RENEW = (
    "UPDATE games_chatline SET said_at = CURRENT_TIMESTAMP",
    "UPDATE django_session SET expire_date = '9000-01-01 00:00:00'",
)


def upgraded(start_site):
    site = start_site(redis=False, start=False, env={"DATABASE_URL": ""})
    site.data_dir.mkdir(mode=0o700)
    (site.data_dir / "secret-key").write_text(SITE["secret_key"])
    (site.data_dir / "db.sqlite3").write_bytes(unpacked("site.sqlite3"))
    with closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as database:
        database.executescript(";".join(RENEW))
    return site


def restored(start_site):
    site = start_site(redis=False, start=False)
    site.manage("restore", BACKUP)
    renew = (
        f"from django.db import connection\nfor sql in {RENEW}: connection.cursor().execute(sql)"
    )
    site.manage("shell", "-c", renew)
    return site


@pytest.fixture(scope="module", params=[upgraded, pytest.param(restored, marks=pytest.mark.slow)])
def club(request, start_lasting_site):
    site = request.param(start_lasting_site)
    yield site.start()
    site.stop()


def cookie(name):
    """As a browser has it that has not been here since the release."""
    return {"Cookie": f"sessionid={SITE['sessions'][name]}"}


def get(site, path, name):
    answer = httpx.get(site.url + path, headers=cookie(name), trust_env=False, timeout=30)
    return answer.raise_for_status()


def reconnect(site, match, seat):
    name = match["record"]["players"][seat]
    return Socket(site.url, match["id"], cookie(name), origin=site.url)


def timeless(state):
    """All that is the same on every day: whether there is a deadline, but not when."""
    return state | {"abandon_at": bool(state["abandon_at"])} if "abandon_at" in state else state


@pytest.mark.parametrize("kind", MATCHES)
def test_open_tabs_find_their_seats_cards_and_chat(club, kind):
    match = MATCHES[kind]
    assert not changes(Player(club.url, token=SITE["token"]).record(match), match["record"])
    for seat, state in enumerate(match["states"]):
        with reconnect(club, match, seat) as socket:
            assert not changes(timeless(socket.state), timeless(state))
            if seat and "chat" in match:
                assert not changes(socket.read("chat"), match["chat"])


@pytest.mark.slow
def test_sessions_and_passwords_still_sign_in(club):
    for name in SITE["sessions"]:
        assert get(club, "/accounts/export/", name).json()["name"] == name
    visitor = Visitor(club.url)
    visitor.sign_in("Jānis", SITE["password"])
    assert visitor.request("GET", "/accounts/export/").json()["name"] == "Jānis"


def test_an_account_keeps_its_rating_totals_tokens_and_history(club):
    assert SITE["export"]["rating"] is not None
    then = SITE["export"] | {"chat": [{"text": line["text"]} for line in SITE["export"]["chat"]]}
    assert not changes(get(club, "/accounts/export/", "Anna").json(), then)


def facts(notes):
    """A sentence may be worded anew, but it names the same cards and figures.

    A reason is free to repeat the card that was played.
    """
    named = re.compile(r"\w+[♣♦♥♠]|\d+").findall

    def of_reason(note):
        return [fact for fact in named(note["reason"]) if fact not in named(note["played"])]

    return [note | {"reason": of_reason(note), "better": named(note["better"])} for note in notes]


def test_a_stored_review_keeps_its_grades(club):
    match = MATCHES["reviewed"]
    review = get(club, f"/t/{match['id']}/review/?format=json", "Gita").json()
    assert review["stage"] == "done"
    assert not changes(facts(review["notes"]), facts(match["notes"]))


def test_a_stored_review_no_longer_blames_anyone_for_the_clocks_moves(club):
    match = MATCHES["rated"]
    record = Player(club.url, token=SITE["token"]).record(match)
    assert record["hands"][0]["by_clock"] == match["by_clock"] == [6, 7]
    own = [note for note in match["notes"] if note["hand"] > 1 or note["step"] not in (7, 8)]
    assert "small_loss" in [note["grade"] for note in match["notes"] if note not in own]
    review = get(club, f"/t/{match['id']}/review/?format=json", "Anna").json()
    assert not changes(facts(review["notes"]), facts(own))
    assert "Moves that the clock made are not graded" in review["panel"]


def test_the_unfinished_match_is_played_to_its_end(club):
    """The last of the club's tests, as it changes what the others read."""
    match, program = MATCHES["unfinished"], Player(club.url, token=SITE["token"])
    with program.connect(match) as anna, reconnect(club, match, 1) as gita:
        end = play_match([anna, gita])
    assert max(end["scores"]) >= 100
    assert not changes(program.record(match)["hands"][:1], match["record"]["hands"])


def hear(socket, then):
    if then["type"] == "state":
        return socket.reach(then["version"])
    return socket.read(then["type"])


@pytest.mark.slow
def test_a_seeded_match_has_the_same_messages_and_record(start_site):
    match = kept("match")
    site = start_site(redis=False, command=[sys.executable, FOLDER / "seeded.py", CHECKOUT])
    table, host, friend = seat_two(site.url)

    def check(now, then):
        then = then | {"id": table["id"]} if then["type"] == "state" else then
        assert not changes(timeless(now), timeless(then))
        assert "by_clock" not in json.dumps(now)

    with ExitStack() as stack:
        opened = host.connect(table), friend.connect(table), Socket(site.url, table["id"])
        sockets = [stack.enter_context(socket) for socket in opened]
        for socket, then in zip(sockets, match["first"], strict=True):
            check(socket.state, then)
        while changes(sockets[2].read("presence"), match["presence"]):
            pass  # until all three are counted
        for step in match["steps"]:
            sockets[step["from"]].send(**step["sent"])
            for socket, then in zip(sockets, step["heard"], strict=True):
                if then:
                    check(hear(socket, then), then)

    record = host.record(table)
    assert not changes(record, match["record"])
    assert "annulled" not in record
    assert "by_clock" not in json.dumps(record)
    replayed = engine.replay(engine.read_record(json.dumps(match["record"]).encode()))
    assert not changes(engine.summary(replayed), match["replayed"])


def test_a_change_is_noticed_and_an_added_field_is_not():
    then = {"rules": {"target": 100}, "hand": {"log": [{"seat": 0}], "turn": 1}}
    assert not changes(then | {"hand": {"log": [{"seat": 0, "new": 1}], "turn": 1}}, then)
    assert changes(
        {"rules": {"target": 100, "new": 0}, "hand": {"log": [{"seat": False}]}}, then
    ) == [
        ".rules was {'target': 100}, and is {'target': 100, 'new': 0}",
        ".hand.turn is gone",
        ".hand.log[0].seat was 0, and is False",
    ]


def test_public_python_names_keep_their_members_and_parameters():
    for name, listed in NAMES["python"].items():
        found, parts = resolve_name(":".join(name.rsplit(".", 1))), listed.split()
        if inspect.isfunction(found):
            parameters = list(inspect.signature(found).parameters.values())
            assert [one.name for one in parameters[: len(parts)]] == parts, name
            assert all(one.default is not one.empty for one in parameters[len(parts) :]), name
        else:
            assert [part for part in parts if not hasattr(found, part)] == [], name


def test_every_route_is_still_there():
    catch_alls = {resolve(path).route for path in ("/api/nothing", "/admin/nothing")}
    assert [path for path in NAMES["routes"] if resolve(path).route in catch_alls] == []
