"""What others' activity costs a table's players."""

import asyncio
import multiprocessing
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from typing import Any

from tests.support.player import Player, deal

from . import servers
from .clients import Table, leave_all, make_tables, open_socket, play, seat_all
from .servers import Run, measured

MOVES = 100
EVERY = 0.1  # seconds
MOST_SECONDS = 300


async def _usual(site: Any, table: Table) -> Run:
    return await measured(site.process, play([table], MOVES, EVERY))


async def spectators() -> None:
    """200 spectators at a table."""
    with servers.site() as site:
        (table,) = make_tables(site.url, 1)
        await seat_all(site.url, [table])
        alone = await _usual(site, table)
        with _audience(f"{site.url}/ws/tables/{table.id}/"):
            watched = await _usual(site, table)
        await table.leave()
    print(f"the players' median is {watched.p50 / alone.p50:.2f}x: {watched}; alone {alone}")


@contextmanager
def _audience(url: str) -> Iterator[None]:
    """In a process of its own, so that its reading is not counted as the players' wait."""
    spawn = multiprocessing.get_context("spawn")
    seated = spawn.Event()
    process = spawn.Process(target=_watch, args=(url, seated))
    process.start()
    try:
        if not seated.wait(60):
            raise TimeoutError("The spectators did not arrive.")
        yield
    finally:
        process.kill()
        process.join()


def _watch(url: str, seated: Event) -> None:
    async def read(socket: Any) -> None:
        async for _ in socket:
            pass

    async def watch() -> None:
        sockets = [await open_socket(url) for _ in range(200)]
        seated.set()
        await asyncio.wait_for(asyncio.gather(*map(read, sockets)), MOST_SECONDS)

    asyncio.run(watch())


async def thinking() -> None:
    """A table beside `hard`, which never pauses, and a queue of reviews."""
    with servers.site(GINRUMMY_BOT_PAUSE="0") as site:
        table, *reviewed = make_tables(site.url, 1) + make_tables(site.url, 12, target=100)
        await seat_all(site.url, [table, *reviewed])
        while playing := [each for each in reviewed if each.states[0]["status"] != "finished"]:
            await play(playing, 1)
        await leave_all(reviewed)
        site.manage("shell", "-c", "from games.bots import hard; hard.warm()")  # fills the cache
        alone = await _usual(site, table)
        done = threading.Event()
        opponent = asyncio.create_task(asyncio.to_thread(_play_hard, site.url, done))
        try:
            asks = "; ".join(f"ask('{each.id}', None, '{each.id}')" for each in reviewed)
            site.manage("shell", "-c", f"from games.services.reviews import ask; {asks}")
            await _usual(site, table)  # while both processes start
            busy = await _usual(site, table)
        finally:
            done.set()
        answers = await opponent
        count = "print(Review.objects.filter(status='waiting').count(), 'reviews still waiting')"
        left = site.manage("shell", "-v0", "-c", count).strip()
        await table.leave()
    print(f"the median is {busy.p50 / alone.p50:.2f}x: {busy.p50:.1f} against {alone.p50:.1f} ms")
    print(f"{answers} moves against `hard`; {left}")


def _play_hard(url: str, done: threading.Event) -> int:
    player, moves = Player(url), 0
    with player.connect(player.make_table(bot="hard", rules={"target": 1000})) as socket:
        while not done.is_set() and socket.state["status"] != "finished":
            if socket.state["status"] != "playing":
                deal([socket])
            elif socket.state["hand"]["legal"]:
                socket.move()
                moves += 1
            else:
                socket.read("state")
    return moves
