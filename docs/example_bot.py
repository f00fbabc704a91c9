"""A small bot. It needs only `pip install websockets`.

python example_bot.py http://127.0.0.1:8000           plays the site's easy computer
python example_bot.py http://.../t/ID/join/INVITE/    takes that invite
"""

import json
import secrets
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def choose(hand: dict[str, Any]) -> str:
    """Go out when possible. Otherwise draw from the stock, and keep deadwood low."""
    legal: list[str] = hand["legal"]
    for kind in ("biggin", "knock", "discard"):
        if moves := [move for move in legal if move.startswith(kind)]:
            return min(moves, key=lambda move: hand["discards"].get(move[-2:], 0))
    return "stock" if "stock" in legal else "pass"


def main(address: str) -> None:
    site, _, invited = address.rstrip("/").partition("/t/")
    headers: dict[str, str] = {}

    def post(path: str, **body: Any) -> Any:
        with urlopen(
            Request(f"{site}/api/v1/{path}", json.dumps(body).encode(), headers)
        ) as answer:
            return json.load(answer)

    headers["Authorization"] = "Bearer " + post("guests", name="Example bot")["token"]
    table, _, invite = invited.partition("/join/")
    if invite:
        post(f"tables/{table}/join", invite=invite)
    else:
        table = post("tables", bot="easy")["id"]
    print(f"Watch at {site}/t/{table}/")

    with connect(f"ws{site[4:]}/ws/tables/{table}/", additional_headers=headers) as socket:
        for state in map(json.loads, socket):
            if state["type"] != "state":
                continue
            if state["status"] == "finished":
                print("Final score:", state["final"] or state["scores"])
                return
            if state["status"] != "playing":
                socket.send(json.dumps({"type": "ready", "entropy": secrets.token_hex(16)}))
            elif state["hand"]["legal"]:
                move = {"type": "move", "version": state["version"], "move": choose(state["hand"])}
                socket.send(json.dumps(move))


if __name__ == "__main__":
    main(sys.argv[1])
