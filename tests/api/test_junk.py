"""Junk against a real server, since some of it fails before Django's test client would begin."""

import http.client
import json
import re
from contextlib import closing
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.api.urls import urlpatterns
from games.engine import Rules
from tests.support.player import Player

ROUTES = ["/" + str(each.pattern).lstrip("^") for each in urlpatterns]
FIELDS = ["name", "invite", "rules", "open", "spectators", "turn_seconds", "rated", "bot"]
BAD_TYPES = [
    "a/b; x*=bogus''%41",
    "a/b; x*=idna''%ff",
    "a/b; x*=a; x*0=b",
    "a/b; charset*=utf-8''%00",
    "a/b; charset=hex",
]

text = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(["\0", "a\n"])
keys = st.sampled_from([*FIELDS, *Rules().as_dict()]) | text
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)
objects = st.dictionaries(st.sampled_from(FIELDS), values, max_size=2)
bodies = (objects | values).map(lambda value: json.dumps(value).encode()) | st.binary(max_size=30)
header_text = st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=20)
headers = st.dictionaries(
    st.sampled_from(
        ["Authorization", "Content-Type", "Cookie", "Accept-Language", "Host", "Daphne-Root-Path"]
    ),
    st.sampled_from([*BAD_TYPES, r'sessionid="abcdefgh\000"', "Bearer \xff"]) | header_text,
    max_size=2,
)


def ask(site, method, path, body, headers):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read()


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_junk_gets_only_coded_refusals(site, route):
    program, table = Player(site.url), Player(site.url).make_table()
    right_method = "GET" if route.endswith(("record", "healthz")) else "POST"
    earlier_log = site.log

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(
        st.sampled_from([right_method] * 6 + ["GET", "POST", "PUT", "OPTIONS", "BREW"]),
        st.just(table["id"]) | st.binary(max_size=8).map(lambda junk: quote(junk, safe="")),
        st.binary(max_size=6).map(quote),
        bodies,
        st.just({}) | headers,
    )
    def check(method, part, query, body, extra):
        path = re.sub(r"<.*?>|(?<=/api/)$", part, route)
        status, content = ask(site, method, f"{path}?{query}", body, program.headers | extra)
        answer = json.loads(content)
        if status not in {200, 201}:
            assert 400 <= status < 500
            assert re.fullmatch("[a-z_]+", answer["code"])
            assert answer["message"]

    check()
    assert "Traceback" not in site.log.removeprefix(earlier_log)


@pytest.mark.parametrize("kind", BAD_TYPES)
def test_a_content_type_that_cannot_be_read(site, kind):
    assert ask(site, "GET", "/", None, {"Content-Type": kind})[0] == 400
    status, content = ask(site, "POST", "/api/v1/guests", b"{}", {"Content-Type": kind})
    assert status == 400
    assert json.loads(content)["code"] in {"bad_request", "bad_charset"}

    part = f'--x\r\nContent-Disposition: form-data; name="a"\r\nContent-Type: {kind}\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=x", "Cookie": "csrftoken=" + "a" * 32}
    assert ask(site, "POST", "/new/", f"{part}b\r\n--x--\r\n", form)[0] in {400, 403}
