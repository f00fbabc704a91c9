"""A Swiss of 200, with 300 people on its standings."""

import asyncio
import gc
import multiprocessing
import time
from dataclasses import replace
from multiprocessing.connection import Connection
from random import Random
from typing import Any

import httpx
import msgspec

from games.engine import Rules
from games.formats import Progress, Swiss
from games.formats.swiss import MOST_ROUNDS, load_matching

from . import servers
from .clients import Headers, Table, leave_all, make_tables_in_bulk, open_socket, play, seat_all
from .club_night import DATABASES
from .measuring import measured
from .moves import PACE

PLAYERS, ONLOOKERS, ROUNDS = 200, 300, 3
MOVES = 6  # at each table, after which one of its players resigns
BESIDE = 20  # ordinary tables, which move all the while


async def pairing() -> None:
    """Each of 12 rounds for 200 players, over five tournaments with random results."""
    load_matching()
    swiss, seconds = Swiss(), []
    for chance in map(Random, range(5)):
        progress = Progress(Rules(), seeds=tuple(range(PLAYERS)), total_rounds=MOST_ROUNDS)
        for _ in range(MOST_ROUNDS):
            began = time.process_time()
            pairings = swiss.next_round(progress, chance) or ()
            seconds.append(time.process_time() - began)
            won = (replace(p, result="win", winner=chance.choice(p.players)) for p in pairings)
            progress = replace(progress, rounds=(*progress.rounds, tuple(won)))
    print(f"the slowest round took {max(seconds):.2f} s of CPU")


async def tournament() -> None:
    """Three rounds of a Swiss of 200, whose tables move every 4 s, with 300 on the standings."""
    for name, postgresql in DATABASES.items():
        with servers.site(postgresql=postgresql) as site:
            print(name, await _evening(site), sep=": ", flush=True)


class Entrant:
    """Follows the event as the site's pages do, to hear of each new table."""

    def __init__(self, url: str, event_id: str, cookie: str) -> None:
        self.address = f"{url}/ws/events/{event_id}/?brief"
        self.headers = {"Cookie": cookie, "Origin": url}
        self.table_id = ""

    async def connect(self) -> None:
        self.socket = await open_socket(self.address, self.headers)

    async def next_table(self) -> str:
        while True:
            state = msgspec.json.decode(await self.socket.recv(decode=False))
            if state["tables"] and state["tables"] != [self.table_id]:
                self.table_id = str(state["tables"][0])
                return self.table_id


async def _evening(site: servers.GinServer) -> str:
    code = f"from benchmarks.speed.bulk import enter_swiss; enter_swiss({PLAYERS})"
    event_id, token, cookies = msgspec.json.decode(site.shell(code))
    entrants = [Entrant(site.url, event_id, cookie) for cookie in cookies]
    for first in range(0, PLAYERS, 20):
        await asyncio.gather(*(each.connect() for each in entrants[first : first + 20]))
    beside = make_tables_in_bulk(site, BESIDE)
    await seat_all(site.url, beside)
    # The onlookers have a process of their own, so that their work is not timed as the server's.
    ours, theirs = multiprocessing.Pipe()
    address = f"{site.url}/ws/pages/events/{event_id}/"
    crowd = multiprocessing.get_context("spawn").Process(target=_look_on, args=(theirs, address))
    crowd.start()
    dealt_after: list[float] = []

    async def rounds() -> list[float]:
        async with httpx.AsyncClient(trust_env=False, verify=False) as http:
            began, waits = time.perf_counter(), []
            start = f"{site.url}/api/v1/events/{event_id}/start"
            await http.post(start, json={}, headers={"Authorization": f"Bearer {token}"})
        for _ in range(ROUNDS):
            tables = await _sit_down(site.url, entrants)
            dealt_after.append(time.perf_counter() - began)
            waits += await play(tables, MOVES, PACE)
            for table in tables:
                await asyncio.sleep(0.1)
                await table.sockets[0].send('{"type": "resign"}')
            began = time.perf_counter()
            await leave_all(tables)
        return waits

    async def all_moves() -> list[float]:
        evening, waits = asyncio.create_task(rounds()), []
        while not evening.done():
            waits += await play(beside, 1, 1)
        return waits + evening.result()

    try:
        await asyncio.to_thread(ours.recv)
        gc.freeze()  # or this process's own collector would hold up the moves that it times
        run = await measured(site, all_moves())
    finally:
        crowd.kill()
    dealt = ", ".join(f"{seconds:.1f}" for seconds in dealt_after)
    return f"all 100 tables dealt after {dealt} s; {run}; slowest {run.slowest:.0f} ms"


async def _sit_down(url: str, entrants: list[Entrant]) -> list[Table]:
    first_to_hear: dict[str, Headers] = {}

    async def go(entrant: Entrant) -> Table | None:
        table_id = await entrant.next_table()
        if table_id not in first_to_hear:
            first_to_hear[table_id] = entrant.headers
            return None
        table = Table(table_id, [first_to_hear[table_id], entrant.headers])
        await table.sit(url)
        return table

    return [table for table in await asyncio.gather(*map(go, entrants)) if table]


def _look_on(pipe: Connection, address: str) -> None:
    async def read(socket: Any) -> None:
        async for _message in socket:
            pass

    async def run() -> None:
        async with asyncio.TaskGroup() as reading:
            for _ in range(ONLOOKERS):
                reading.create_task(read(await open_socket(address)))
            pipe.send("ready")

    asyncio.run(run())
