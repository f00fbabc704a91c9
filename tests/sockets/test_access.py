"""Whose socket is let in, and when it is put out."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from tests.support.closing import close_code
from tests.support.player import Player, deal, seat_two
from tests.support.visitor import Visitor

PASSWORD = "a long enough password"


@pytest.fixture
def seated(site):
    table, browser = Player(site.url).make_table(spectators="nobody"), Visitor(site.url)
    browser.sit_down(table, "Guest")
    return table, browser


def put_out(socket):
    return close_code(socket) == 4401


def test_a_cookie_counts_only_from_the_sites_own_origin(site, seated):
    table, browser = seated
    with browser.connect(table) as socket:
        assert socket.state["seat"] == 1
    for origin in (
        "http://other.test",
        "http://127.0.0.1:1",
        f"http://127.0.0.1.other.test:{site.port}",
        "null",
        None,
    ):
        with pytest.raises(InvalidStatus, match="403"):
            browser.connect(table, origin=origin)


@pytest.mark.slow
def test_signing_up_and_out_each_end_the_old_sockets(seated):
    table, browser = seated
    with browser.connect(table) as socket:
        browser.sign_up(f"u{table['id']}", PASSWORD)
        assert put_out(socket)
    with browser.connect(table) as socket:
        assert socket.state["players"][1] == {"name": f"u{table['id']}", "guest": False}
        browser.submit("/accounts/sign-out/")
        assert put_out(socket)


@pytest.mark.slow
def test_being_deactivated_ends_a_users_sockets(site):
    program, browser = Player(site.url), Visitor(site.url)
    table = program.make_table()
    browser.sit_down(table, "Guest")
    with program.connect(table) as by_token, browser.connect(table) as by_cookie:
        users = f"User.objects.filter(seats__match='{table['id']}')"
        site.manage("shell", "-c", f"{users}.update(is_active=False)")
        assert put_out(by_token)
        assert put_out(by_cookie)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=20),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)
WORDS = st.sampled_from(["knock", "discard", "stock", "biggin", ":", "/", "As", "10♥", "\x00", "ſ"])
# Hypothesis also draws words from the source, and these two are no junk.
TYPES = VALUES.filter(lambda value: value not in ("resign", "hint"))
MESSAGES = st.fixed_dictionaries(
    {"type": st.sampled_from(["move", "ready", "chat", "rematch", "abandon", "state"]) | TYPES},
    optional={
        "version": st.just(3) | VALUES,
        "move": st.lists(WORDS, max_size=6).map(" ".join) | VALUES,
        **dict.fromkeys(("text", "entropy", "commitment", "channel", "want"), VALUES),
    },
)


@pytest.mark.slow
def test_junk_gets_only_coded_refusals(site):
    table, host, friend = seat_two(site.url)
    codes = {"bad_message", "not_seated", "stale", "not_your_turn", "illegal_move", "rate_limited"}
    with host.connect(table) as north, friend.connect(table) as south:
        deal([north, south])
        version, turn = north.state["version"], north.state["hand"]["turn"]

    @settings(derandomize=True, deadline=None, database=None, max_examples=12)
    @given(st.lists(MESSAGES.map(json.dumps) | st.text() | st.binary(), min_size=30, max_size=40))
    def send(junk):
        with (host, friend)[turn].connect(table) as socket:
            for message in junk:
                socket.ws.send(message)
            socket.send("ping")
            while (answer := socket.read("error", "pong"))["type"] == "error":
                assert answer["code"] in codes
            assert socket.state["version"] == version

    send()
    assert "Traceback" not in site.log
