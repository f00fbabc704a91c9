import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


class Program:
    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)
        self.headers = {}
        self.headers["Authorization"] = (
            "Bearer " + self.post("guests", {"name": "Ann"}).json()["token"]
        )

    def post(self, path, body=""):
        return self.client.post(f"/api/v1/{path}", body, "application/json", headers=self.headers)

    def get(self, path):
        return self.client.get(f"/api/v1/{path}", headers=self.headers)


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_making_and_joining_a_table():
    host, friend, late = Program(), Program(), Program()
    made = host.post("tables")
    table = made.json()
    assert (made.status_code, table["url"]) == (201, f"http://testserver/t/{table['id']}/")
    join, invite = f"tables/{table['id']}/join", {"invite": table["invite"]}
    for wrong in ({}, {"invite": "nope"}, {"invite": "ā"}):
        assert refusal(friend.post(join, wrong)) == (403, "wrong_invite")
    seats = [who.post(join, invite).json() for who in (host, friend, friend)]
    assert seats == [{"seat": 0}, {"seat": 1}, {"seat": 1}]
    assert refusal(late.post(join, invite)) == (409, "table_full")


def test_an_open_table_needs_no_invite():
    table = Program().post("tables", {"open": True}).json()
    assert Program().post(f"tables/{table['id']}/join").json() == {"seat": 1}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"rules": {"target": 0}}, "target"),
        ({"rules": {"jokers": 2}}, "jokers"),
        ({"rules": []}, "rules"),
        ({"open": "yes"}, "open"),
        ({"spectators": ["link"]}, "spectators"),
        ({"open": True, "spectators": "link"}, "spectators"),
        ({"turn_seconds": 4}, "turn_seconds"),
        ({"turn_seconds": True}, "turn_seconds"),
        ({"rated": True}, "rated"),
        ({"rated": True, "turn_seconds": 30}, "rated"),
        ({"bot": "genius"}, "bot"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_bad_field_is_named(fields, named):
    answer = Program().post("tables", fields)
    assert refusal(answer) == (400, "bad_field")
    assert named in answer.json()["message"]


@pytest.mark.parametrize(
    "body", ["{", "[]", b"\xff", b'{"name": "\xff"}', '{"name": "\\ud800"}', '{"a":' + "[" * 9999]
)
def test_a_body_that_is_no_json_object(body):
    assert refusal(Program().post("guests", body)) == (400, "bad_json")


@pytest.mark.parametrize("name", [None, 7, "", " ", "a\x00", "x" * 31])
def test_a_bad_name(name):
    answer = Program().post("guests", {"name": name})
    assert refusal(answer) == (400, "bad_field")
    assert answer.json()["message"].startswith("name")


def test_wrong_addresses_methods_and_tokens():
    program = Program()
    assert refusal(program.get("tables/missing/record")) == (404, "not_found")
    assert refusal(program.post("nothing")) == (404, "not_found")
    assert refusal(program.get("guests")) == (405, "bad_method")
    program.headers = {"Authorization": "Bearer wrong"}
    assert refusal(program.post("tables")) == (401, "unauthorized")


def test_the_record_is_for_those_who_may_watch():
    host = Program()
    by_link, private = (host.post("tables", {"spectators": s}).json() for s in ("link", "nobody"))
    record = Client().get(f"/api/v1/tables/{by_link['id']}/record").json()
    assert (record["format"], len(record["rules"]), record["hands"]) == ("ginrummy/1", 14, [])
    assert host.get(f"tables/{private['id']}/record").status_code == 200
    assert refusal(Program().get(f"tables/{private['id']}/record")) == (403, "private")
