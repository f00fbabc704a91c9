"""An outside program's way to play: the HTTP API and the socket alone."""

import json
import re

import httpx
from websockets.sync.client import connect

PATIENCE = 15


def sensible_move(state):
    """Go out as soon as possible; until then draw from the stock and keep deadwood low."""
    hand = state["hand"]
    for kind in ("biggin", "knock", "discard"):
        moves = [move for move in hand["legal"] if move.startswith(kind)]
        if moves:
            return min(moves, key=lambda move: hand["discards"].get(move[-2:], 0))
    return "stock" if "stock" in hand["legal"] else "pass"


def cards_named(text):
    return set(re.findall(r"\b[A2-9TJQK][cdhs]\b", text))


class Socket:
    """A connection to a table. `state` is the latest one read, `seen` every message read."""

    path, kind = "tables", "state"

    def __init__(self, url, table_id, headers=None, query="", **options):
        address = f"{url.replace('http', 'ws', 1)}/ws/{self.path}/{table_id}/{query}"
        self.table_id = table_id
        self.ws = connect(
            address, additional_headers=headers, proxy=None, max_queue=None, **options
        )
        self.ws.__enter__()
        self.state = None
        self.seen = []
        self.read(self.kind)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.ws.close()

    def send(self, type, **fields):
        self.ws.send(json.dumps({"type": type, **fields}))

    def read(self, *types, timeout=PATIENCE):
        """The next message of one of these types. An error that was not asked for fails."""
        while True:
            message = json.loads(self.ws.recv(timeout))
            self.seen.append(message)
            if message["type"] == self.kind:
                assert not self.state or message["version"] >= self.state["version"]
                self.state = message
            if message["type"] in types:
                return message
            assert message["type"] != "error", message

    def until(self, condition, timeout=PATIENCE):
        """Read until the state meets `condition`."""
        while not condition(self.state):
            self.read(self.kind, timeout=timeout)
        return self.state

    def reach(self, version):
        return self.until(lambda state: state["version"] >= version)

    def move(self, move=None):
        """Play `move`, or a sensible one, and wait for its state."""
        version = self.state["version"]
        self.send("move", version=version, move=move or sensible_move(self.state))
        return self.reach(version + 1)


class Player:
    """A guest with a token. `url` is the site's."""

    def __init__(self, url, name="Program", token=None):
        self.url = url
        self.token = token or self._request("POST", "guests", {"name": name}).json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def _request(self, method, path, body=None, headers=None):
        address = f"{self.url}/api/v1/{path}"
        return httpx.request(
            method, address, json=body, headers=headers, trust_env=False, verify=False, timeout=30
        )

    def post(self, path, **body):
        return self._request("POST", path, body, self.headers)

    def get(self, path):
        return self._request("GET", path, None, self.headers)

    def make_table(self, **fields):
        return self.post("tables", **fields).raise_for_status().json()

    def join(self, table):
        """`table` is what `make_table` gave, or any dict with its `id` and `invite`."""
        answer = self.post(f"tables/{table['id']}/join", invite=table.get("invite"))
        return answer.raise_for_status().json()["seat"]

    def connect(self, table, url=None):
        return Socket(url or self.url, table["id"], self.headers)

    def record(self, table):
        return self.get(f"tables/{table['id']}/record").raise_for_status().json()


def seat_two(url, **fields):
    """A new table with two guests seated: (table, host, friend)."""
    host, friend = Player(url, "North"), Player(url, "South")
    table = host.make_table(**fields)
    friend.join(table)
    return table, host, friend


def deal(sockets):
    for socket in sockets:
        socket.send("ready")
    number = len(max((socket.state["sheet"] for socket in sockets), key=len)) + 1
    for socket in sockets:
        socket.until(lambda state: state["hand"] and state["hand"]["number"] == number)


def play_move(sockets, move=None):
    """One move by whoever has the turn. `sockets` are by seat; any after the second only watch."""
    state = sockets[sockets[0].state["hand"]["turn"]].move(move)
    for socket in sockets:
        socket.reach(state["version"])
    return sockets[0].state


def play_hand(sockets):
    """Deal if need be, and play to the end of the hand."""
    if sockets[0].state["status"] != "playing":
        deal(sockets[:2])
    while sockets[0].state["status"] == "playing":
        play_move(sockets)
    return sockets[0].state


def play_match(sockets):
    while sockets[0].state["status"] != "finished":
        play_hand(sockets)
    return sockets[0].state
