"""A small bot. It needs only `pip install websockets`.

python example_bot.py http://127.0.0.1:8000           plays the site's easy computer
python example_bot.py http://.../t/ID/join/INVITE/    takes that invite
python example_bot.py ADDRESS mine.py:choose          plays with your function, as the arena does
"""

import json
import runpy
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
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


def play(state: dict[str, Any]) -> str:
    """The form that the arena calls: `ginrummy arena example_bot.py:play medium`."""
    return choose(state["hand"])


def load(bot: str) -> Callable[[dict[str, Any]], str]:
    file, _, name = bot.rpartition(":")
    if not Path(file).is_file():
        sys.exit(f"There is no file {file or name}. Name your bot as FILE.py:NAME.")
    sys.path.append(str(Path(file).parent))
    function: Callable[[dict[str, Any]], str] | None = runpy.run_path(file).get(name)
    return function or sys.exit(f"{file} has no function {name!r}.")


def main(address: str, bot: str = "") -> None:
    function = load(bot) if bot else play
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
            if state["type"] == "error" and state["code"] in ("illegal_move", "bad_message"):
                sys.exit(f"The site refused the move: {state['message']}")
            if state["type"] != "state":
                continue
            if state["status"] == "finished":
                print("Final score:", state["final"] or state["scores"])
                return
            if state["status"] != "playing":
                socket.send(json.dumps({"type": "ready", "entropy": secrets.token_hex(16)}))
            elif state["hand"]["legal"]:
                move = {"type": "move", "version": state["version"], "move": function(state)}
                socket.send(json.dumps(move))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
