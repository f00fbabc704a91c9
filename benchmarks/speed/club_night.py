"""A full house: lobby pages, sign-ins and returning sockets, alone and beside busy tables."""

import asyncio
import gc
import multiprocessing
import re
import statistics
import time
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection

import httpx
import msgspec
import psutil  # type: ignore[import-untyped]

from . import servers
from .clients import (
    Headers,
    Table,
    leave_all,
    make_tables_in_bulk,
    open_socket,
    play,
    seat_all,
)
from .measuring import cpu_seconds, measured
from .moves import PACE
from .servers import GinServer

PASSWORD = "a long evening of cards"
PATIENCE = 180  # seconds for one request
DATABASES = {"SQLite": False, "PostgreSQL": True}


class LobbyPage:
    """Does what static/js/site/live-page.js does, and notes when it first saw each open table."""

    def __init__(self, url: str, headers: Headers) -> None:
        self.url, self.headers = url, headers | {"Origin": url}
        self.seen: dict[str, float] = {}
        self.bytes = 0

    async def open(self) -> None:
        self._socket = await open_socket(f"{self.url}/ws/pages/home/", self.headers)
        self._reading = asyncio.create_task(self._read())

    async def close(self) -> None:
        await self._socket.close()
        await self._reading

    async def _read(self) -> None:
        async for text in self._socket:
            self.bytes += len(text)
            if '"name":"open"' in str(text[:40]):
                for table_id in re.findall(r'li data-key=\\"(\w+)', str(text)):
                    self.seen.setdefault(table_id, time.perf_counter())


async def open_lobbies(url: str, visitors: Iterable[Headers]) -> list[LobbyPage]:
    pages = [LobbyPage(url, headers) for headers in visitors]
    for first in range(0, len(pages), 20):
        await asyncio.gather(*(page.open() for page in pages[first : first + 20]))
    return pages


async def come_and_go(url: str, tables: list[Table], opened: dict[str, float]) -> None:
    """Each second a host opens a table, and an earlier one leaves. Runs until it is cancelled."""
    sockets = []
    try:
        for table in tables:
            sockets.append(await open_socket(f"{url}/ws/tables/{table.id}/", table.credentials[0]))
            opened[table.id] = time.perf_counter()
            if len(sockets) > 8:
                await sockets.pop(0).close()
            await asyncio.sleep(1)
    finally:
        await asyncio.gather(*(socket.close() for socket in sockets))


async def sign_in(url: str, name: str) -> tuple[float, LobbyPage]:
    """The form with its files, the password, then the lobby. Any refusal fails the run."""
    began = time.perf_counter()
    async with httpx.AsyncClient(
        base_url=url, trust_env=False, timeout=PATIENCE, follow_redirects=True, verify=False
    ) as http:
        form = (await http.get("/accounts/sign-in/")).raise_for_status().text
        for address in set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg)|/catalog.js)"', form)):
            (await http.get(address)).raise_for_status()
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[0]
        fields = {"csrfmiddlewaretoken": token, "username": name, "password": PASSWORD}
        lobby = (await http.post("/accounts/sign-in/", data=fields)).raise_for_status()
        if lobby.url.path != "/":
            raise RuntimeError(f"{name} was not signed in")
        cookies = "; ".join(f"{key}={value}" for key, value in http.cookies.items())
    page = LobbyPage(url, {"Cookie": cookies})
    await page.open()
    return time.perf_counter() - began, page


def open_tables(site: GinServer, count: int) -> list[Table]:
    laid = site.shell(f"from benchmarks.speed.bulk import lay_open; lay_open({count})")
    return [
        Table(table_id, [{"Cookie": cookie, "Origin": site.url}])
        for table_id, cookie in map(msgspec.json.decode, laid.splitlines())
    ]


def members(site: GinServer, count: int) -> list[str]:
    code = f"from benchmarks.speed.bulk import enrol; enrol({count}, {PASSWORD!r})"
    return site.shell(code).splitlines()


def onlookers(tables: list[Table], idle: list[Table], count: int) -> list[Headers]:
    """A fifth play at the busy tables, two fifths have a match at rest, the rest are strangers."""
    playing = [table.credentials[0] for table in tables[: count // 5]]
    resting = [each for table in idle for each in table.credentials]
    return (playing + resting + [{}] * count)[:count]


def lag(pages: list[LobbyPage], opened: dict[str, float], since: float = 0) -> str:
    """From a host's arrival until each page lists their table."""
    due = {key: at for key, at in opened.items() if since < at < time.perf_counter() - 5}
    lags = [page.seen.get(key, float("inf")) - at for page in pages for key, at in due.items()]
    return f"lists {statistics.median(lags):.1f} s behind, at most {max(lags):.1f}"


async def lobbies() -> None:
    """What 500 lobby pages add, while 50 tables play and one comes and goes each second."""
    for name, postgresql in DATABASES.items():
        with servers.site(postgresql=postgresql) as site:
            tables, idle = make_tables_in_bulk(site, 50), make_tables_in_bulk(site, 100)
            hosts, used = open_tables(site, 80), []
            opened: dict[str, float] = {}
            await seat_all(site.url, tables)
            for number, count in enumerate((0, 500)):
                pages = await open_lobbies(site.url, onlookers(tables, idle, count))
                await asyncio.sleep(10)
                churn = asyncio.create_task(come_and_go(site.url, hosts[40 * number :], opened))
                began, before = time.perf_counter(), cpu_seconds(site.pid)
                run = await measured(site, play(tables, 8, PACE))
                used.append((cpu_seconds(site.pid) - before) / (time.perf_counter() - began))
                await _cancel(churn)
            each = 1000 * (used[1] - used[0]) / len(pages)
            print(f"{name}: {each:.2f} ms of CPU a second a page; {lag(pages, opened, began)}")
            print(f"  {run}", flush=True)
            await asyncio.gather(leave_all(tables), *(page.close() for page in pages))


async def returning() -> None:
    """400 sockets at once, half of them players', idle and with four rivals for the processor."""
    for rivals in (0, 4):
        with servers.site() as site, servers.starved(site, rivals):
            tables = make_tables_in_bulk(site, 100)
            watchers = [_come_back(site.url, table, {}) for table in tables * 2]
            players = [_come_back(site.url, t, each) for t in tables for each in t.credentials]
            waits = await asyncio.gather(
                *(x for pair in zip(watchers, players, strict=True) for x in pair)
            )
            print(
                f"{rivals} rivals: players back after {max(waits[1::2]):.1f} s,"
                f" spectators after {max(waits[::2]):.1f} s",
                flush=True,
            )


async def _come_back(url: str, table: Table, headers: Headers) -> float:
    """Like a page of the first release, it gives up after 8 s and tries again."""
    began = time.perf_counter()
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(8):
                    socket = await open_socket(f"{url}/ws/tables/{table.id}/", headers)
                    table.sockets.append(socket)
                    if '"type":"state"' in str(await socket.recv()):
                        return time.perf_counter() - began
            await asyncio.sleep(1)


async def mixed() -> None:
    """500 tables that move every 4 s, 500 lobby pages, and 100 sign-ins at once."""
    for name, postgresql in DATABASES.items():
        with servers.site(postgresql=postgresql) as site:
            print(name, await _club_night(site), sep=": ", flush=True)


async def _club_night(site: GinServer) -> str:
    tables, idle = make_tables_in_bulk(site, 500), make_tables_in_bulk(site, 100)
    crowd = (site.url, onlookers(tables, idle, 500), open_tables(site, 180), members(site, 100))
    await seat_all(site.url, tables)
    threads, megabytes = [], []

    async def sample() -> None:
        while True:
            threads.append(psutil.Process(site.pid).num_threads())
            megabytes.append(psutil.Process(site.pid).memory_info().rss / 2**20)
            await asyncio.sleep(1)

    # The crowd has a process of its own, so that its work is not timed as the server's.
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_crowd, args=(theirs, *crowd))
    process.start()
    try:
        await asyncio.to_thread(ours.recv)
        await play(tables, 2, PACE)
        gc.freeze()  # or this process's own collector would hold up the moves that it times
        sampling = asyncio.create_task(sample())
        ours.send("sign in")
        run = await measured(site, play(tables, 15, PACE))
        settled = len(megabytes) - 1
        after = await measured(site, play(tables, 15, PACE))
        ours.send("go home")
        report = await asyncio.to_thread(ours.recv)
        await _cancel(sampling)
    finally:
        process.kill()
    await leave_all(tables)
    return (
        f"{run}; slowest {run.slowest:.0f} ms\n  {report}; at most {max(threads)} threads\n"
        f"  the minute after: {after}; slowest {after.slowest:.0f} ms\n"
        f"  MB at 0, 1 and 2 minutes: {megabytes[0]:.0f}, {megabytes[settled]:.0f},"
        f" {megabytes[-1]:.0f}"
    )


def _crowd(
    pipe: Connection, url: str, visitors: list[Headers], hosts: list[Table], names: list[str]
) -> None:
    async def run() -> None:
        pages = await open_lobbies(url, visitors)
        opened: dict[str, float] = {}
        churn = asyncio.create_task(come_and_go(url, hosts, opened))
        pipe.send("ready")
        await asyncio.to_thread(pipe.recv)
        began = time.perf_counter()
        arrivals = await asyncio.gather(*(sign_in(url, name) for name in names))
        await asyncio.to_thread(pipe.recv)
        last = max(seconds for seconds, _page in arrivals)
        pipe.send(f"all {len(names)} in, the last after {last:.0f} s; {lag(pages, opened, began)}")
        await _cancel(churn)

    try:
        asyncio.run(run())
    except Exception as error:
        pipe.send(f"the crowd failed: {error!r}")


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
