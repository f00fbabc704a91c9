"""A move at an event's table, and the wait for the next hand."""

import asyncio
import statistics
import time
from typing import Any

import msgspec

from tests.support.event_players import enter_event

from . import servers
from .clients import LONGEST, Table, leave_all, make_tables, open_socket, play, seat_all
from .measuring import measured, middle
from .moves import BUSY_TABLES, ROUNDS, ratio

MOVES = 30  # well short of the stock's end


class Game:
    """A game for three, followed by its first player."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.event, self.players = enter_event(url, format="three", rules={"target": LONGEST})
        self.state: Any = {"rounds": []}

    async def follow(self) -> None:
        address = f"{self.url}/ws/events/{self.event['id']}/"
        self.socket = await open_socket(address, self.players[0].headers)
        await self.next_hand()

    async def next_hand(self) -> None:
        known = len(self.state["rounds"])
        while len(self.state["rounds"]) == known:
            self.state = msgspec.json.decode(await self.socket.recv(decode=False))
        (pairing,) = self.state["rounds"][-1]
        self.table = Table(pairing["table"], [self.players[n].headers for n in pairing["players"]])

    async def finish_hand(self) -> float:
        """Seconds from the showdown until the next table is known."""
        while self.table.states[0]["status"] != "finished":
            await self.table.move()
        ended, table = time.perf_counter(), self.table
        await self.next_hand()
        waited = time.perf_counter() - ended
        await table.leave()
        return waited


async def events() -> None:
    """The first moves of a hand at 20 busy tables of events, against 20 ordinary ones."""
    with servers.site() as site:
        games = [Game(site.url) for _ in range(BUSY_TABLES)]
        await asyncio.gather(*(game.follow() for game in games))
        inside, outside, waits = [], [], []
        for _ in range(3 * ROUNDS):
            tables, ordinary = [game.table for game in games], make_tables(site.url, len(games))
            await seat_all(site.url, tables + ordinary)
            await asyncio.sleep(1)  # until their arrival has been reported
            inside.append(await measured(site, _first_moves(tables)))
            outside.append(await measured(site, _first_moves(ordinary)))
            await leave_all(ordinary)
            waits += await asyncio.gather(*(game.finish_hand() for game in games))
        await asyncio.gather(*(game.socket.close() for game in games))
    print(f"{ratio(inside, outside)} the CPU; {middle(inside)}")
    median = statistics.median(waits)
    print(f"the next hand is laid after {median:.2f} s, and at most {max(waits):.2f} s")


async def _first_moves(tables: list[Table]) -> list[float]:
    """Nobody knocks yet, so that no hand ends."""
    for table in tables:
        table.may_knock = False
    waits = await play(tables, MOVES)
    for table in tables:
        table.may_knock = True
    return waits
