"""What others' activity costs a table's players."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from multiprocessing.synchronize import Event
from typing import Any

import msgspec

from tests.support.player import Player, deal
from tests.support.processes import wait_until

from . import servers
from .clients import Table, leave_all, make_tables, open_socket, play, play_out, seat_all
from .measuring import Run, measured
from .servers import GinServer

MOVES = 100
EVERY = 0.1  # seconds
MOST_SECONDS = 300


async def _usual(site: GinServer, table: Table) -> Run:
    return await measured(site, play([table], MOVES, EVERY))


async def spectators() -> None:
    """200 spectators at a table."""
    with servers.site() as site:
        (table,) = make_tables(site.url, 1)
        await seat_all(site.url, [table])
        alone = await _usual(site, table)
        with _beside(_watch, f"{site.url}/ws/tables/{table.id}/"):
            last = await open_socket(f"{site.url}/ws/tables/{table.id}/")
            seen: list[float] = []
            noting = asyncio.create_task(_note_states(last, seen))
            watched = await _usual(site, table)
            noting.cancel()
            await last.close()
        await table.leave()
    print(f"the players' median is {watched.p50 / alone.p50:.2f}x: {watched}; alone {alone}")
    gap = 1000 * max(later - earlier for earlier, later in pairwise(seen))
    print(f"the last to arrive got {len(seen)} states in {MOVES} moves, at most {gap:.0f} ms apart")


async def _note_states(socket: Any, times: list[float]) -> None:
    async for text in socket:
        if msgspec.json.decode(text)["type"] == "state":
            times.append(time.perf_counter())


@contextmanager
def _beside(others: Callable[[str, Event], None], url: str) -> Iterator[None]:
    """In a process of its own, so that its work is not counted as the players' wait."""
    spawn = multiprocessing.get_context("spawn")
    seated = spawn.Event()
    process = spawn.Process(target=others, args=(url, seated))
    process.start()
    try:
        if not seated.wait(60):
            raise TimeoutError("The others did not arrive.")
        yield
    finally:
        process.kill()
        process.join()


def _watch(url: str, seated: Event) -> None:
    async def read(socket: Any) -> None:
        async for _ in socket:
            pass

    async def watch() -> None:
        sockets = [await open_socket(url) for _ in range(199)]  # and one that counts
        seated.set()
        await asyncio.wait_for(asyncio.gather(*map(read, sockets)), MOST_SECONDS)

    asyncio.run(watch())


async def thinking() -> None:
    """A table beside `hard`, which never pauses, and a queue of reviews."""
    with servers.site(GINRUMMY_BOT_PAUSE="0") as site:
        site.shell("from games.bots import hard; hard.warm()")  # fills the cache
        table, *reviewed = make_tables(site.url, 1) + make_tables(site.url, 12, target=100)
        await seat_all(site.url, [table, *reviewed])
        await play_out(reviewed)
        await leave_all(reviewed)
        alone = await _usual(site, table)
        asks = "; ".join(f"ask('{each.id}', None, '{each.id}')" for each in reviewed)
        site.shell(f"from games.services.history.reviews import ask; {asks}")
        with _beside(_play_hard, site.url):
            # In a thread, or the table would leave the server's pings unanswered.
            await asyncio.to_thread(
                wait_until, lambda: _waiting(site) < len(reviewed), "a first review", MOST_SECONDS
            )
            busy = await _usual(site, table)
        left = _waiting(site)
        await table.leave()
    print(f"the median is {busy.p50 / alone.p50:.2f}x: {busy.p50:.1f} against {alone.p50:.1f} ms")
    print(f"{left} of {len(reviewed)} reviews were still waiting")


def _waiting(site: GinServer) -> int:
    count = "print(Review.objects.filter(status='waiting').count())"
    return int(site.shell(count))


def _play_hard(url: str, seated: Event) -> None:
    player, until = Player(url), time.monotonic() + MOST_SECONDS
    while time.monotonic() < until:
        with player.connect(player.make_table(bot="hard")) as socket:
            seated.set()
            while socket.state["status"] != "finished":
                if socket.state["status"] != "playing":
                    deal([socket])
                elif socket.state["hand"]["legal"]:
                    socket.move()
                else:
                    socket.read("state")
