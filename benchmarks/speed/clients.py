"""Pairs of sockets that move, and time how long the other takes to see it."""

import asyncio
import random
import time
from collections.abc import Iterable
from typing import Any, Protocol

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

from tests.support.player import sensible_move

from .servers import GinServer

PATIENCE = 30  # seconds for one move
LONGEST = 1000  # the target of a match that outlasts any run

Headers = dict[str, str]


class Pair(Protocol):
    async def move(self) -> float:
        """Seconds from sending until the other side has it."""


async def open_socket(url: str, headers: Headers | None = None) -> ClientConnection:
    address = url.replace("http", "ws", 1)
    return await connect(
        address, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=PATIENCE
    )


class RelayPair:
    def __init__(self, sockets: list[ClientConnection]) -> None:
        self.sockets = sockets

    async def move(self) -> float:
        self.sockets.reverse()
        sent = time.perf_counter()
        await self.sockets[0].send("x" * 600)
        await self.sockets[1].recv()
        seen = time.perf_counter()
        await self.sockets[0].recv()
        return seen - sent


class Table:
    """Two guests in a real match."""

    def __init__(self, table_id: str, credentials: list[Headers]) -> None:
        self.id, self.credentials = table_id, credentials
        self.moves = 0
        self.may_knock = True
        self.sockets: list[ClientConnection] = []
        self.states: list[Any] = [None, None]

    async def sit(self, url: str) -> None:
        path = f"{url}/ws/tables/{self.id}/"
        self.sockets = [await open_socket(path, headers) for headers in self.credentials]
        for seat in (0, 1):
            await self._reach(seat, 0)
        if self.states[0]["seat"]:  # an event chooses the seats
            self.sockets.reverse()
            self.states.reverse()
        await self.deal()

    async def leave(self) -> None:
        for socket in self.sockets:
            await socket.close()

    async def deal(self) -> None:
        if self.states[0]["status"] in ("waiting", "between_hands"):
            # A tournament's first deal is a step of its own, after both are ready.
            version = self.states[0]["version"] + 2 + ("wait" in self.states[0])
            for socket in self.sockets:
                await socket.send('{"type": "ready"}')
            for seat in (0, 1):
                await self._reach(seat, version)

    async def move(self) -> float:
        await self.deal()
        seat = self.states[0]["hand"]["turn"]
        state = self.states[seat]
        if not self.may_knock:
            state["hand"]["legal"] = [m for m in state["hand"]["legal"] if "knock" not in m]
        message = {"type": "move", "version": state["version"], "move": sensible_move(state)}
        sent = time.perf_counter()
        await self.sockets[seat].send(msgspec.json.encode(message), text=True)
        await self._reach(1 - seat, state["version"] + 1)
        seen = time.perf_counter()
        await self._reach(seat, state["version"] + 1)
        self.moves += 1
        return seen - sent

    async def _reach(self, seat: int, version: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while True:
                message = msgspec.json.decode(await self.sockets[seat].recv(decode=False))
                if message["type"] == "error":
                    raise RuntimeError(message)
                if message["type"] == "state" and message["version"] >= version:
                    self.states[seat] = message
                    return


def make_tables(url: str, count: int, target: int = LONGEST) -> list[Table]:
    with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as http:
        return [_make_table(http, target) for _ in range(count)]


def _make_table(http: httpx.Client, target: int) -> Table:
    def post(path: str, token: str = "", **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return http.post(f"/api/v1/{path}", json=body, headers=headers).raise_for_status().json()

    tokens = [post("guests", name=name)["token"] for name in ("North", "South")]
    made = post("tables", tokens[0], rules={"target": target})
    post(f"tables/{made['id']}/join", tokens[1], invite=made["invite"])
    return Table(made["id"], [{"Authorization": f"Bearer {token}"} for token in tokens])


def make_tables_in_bulk(site: GinServer, count: int) -> list[Table]:
    """Their players come as browsers do, whose sign-ins cost more to check than tokens."""
    laid = site.shell(f"from benchmarks.speed.bulk import lay; lay({count}, {LONGEST})")
    return [
        Table(table_id, [{"Cookie": cookie, "Origin": site.url} for cookie in cookies])
        for table_id, cookies in map(msgspec.json.decode, laid.splitlines())
    ]


async def seat_all(url: str, tables: list[Table]) -> None:
    for first in range(0, len(tables), 20):
        await asyncio.gather(*(table.sit(url) for table in tables[first : first + 20]))


async def leave_all(tables: Iterable[Table]) -> None:
    await asyncio.gather(*(table.leave() for table in tables))


async def play_out(tables: list[Table]) -> None:
    while playing := [each for each in tables if each.states[0]["status"] != "finished"]:
        await play(playing, 1)


async def play(pairs: Iterable[Pair], moves: int, every: float = 0) -> list[float]:
    """Each pair makes this many moves: back to back, or one `every` so many seconds."""

    async def run(pair: Pair, start: float) -> list[float]:
        waits = []
        for number in range(moves):
            if every:
                await asyncio.sleep(start + number * every - time.perf_counter())
            async with asyncio.timeout(PATIENCE):
                waits.append(await pair.move())
        return waits

    offsets, now = random.Random(1), time.perf_counter()
    runs = [run(pair, now + offsets.random() * every) for pair in pairs]
    return [wait for waits in await asyncio.gather(*runs) for wait in waits]
