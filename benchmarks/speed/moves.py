"""The cost and the delay of a move. Rivals take turns, which spreads the machine's moods evenly."""

import asyncio
import statistics
from typing import Any

from . import servers
from .clients import (
    RelayPair,
    Table,
    leave_all,
    make_tables,
    make_tables_in_bulk,
    open_socket,
    play,
    seat_all,
)
from .measuring import Run, measured, memory_kb, middle
from .servers import Server

BUSY_TABLES = 20
BUSY_MOVES = 100  # at each, in a round
ROUNDS = 5
PACE = 4  # seconds between a table's moves
PACED_MOVES = 15  # long enough for several rounds of pings
BASELINE = "channels_redis.core.RedisChannelLayer"
FLOOR = "channels_redis.pubsub.RedisPubSubChannelLayer"


async def cost() -> None:
    """20 busy tables against a bare relay."""
    runs: dict[str, list[Run]] = {"baseline": [], "floor": [], "SQLite": [], "PostgreSQL": []}
    for _ in range(ROUNDS):
        runs["baseline"].append(await _relay(BASELINE))
        runs["floor"].append(await _relay(FLOOR))
        for name in ("SQLite", "PostgreSQL"):
            with servers.site(postgresql=name == "PostgreSQL") as site:
                runs[name].append(await _busy(site))
    for name, each in runs.items():
        baseline, floor = (ratio(each, runs[other]) for other in ("baseline", "floor"))
        whole = middle(each).all_cpu / middle(runs["baseline"]).all_cpu
        print(f"{name}: {baseline} the baseline, {floor} the floor")
        print(f"  {middle(each)}; counting Redis and PostgreSQL {whole:.2f}x the baseline")


def ratio(runs: list[Run], others: list[Run]) -> str:
    """Of CPU, round by round: the median and the range."""
    ratios = [run.cpu / other.cpu for run, other in zip(runs, others, strict=True)]
    return f"{statistics.median(ratios):.2f}x ({min(ratios):.2f}-{max(ratios):.2f})"


async def _relay(layer: str) -> Run:
    with servers.relay(layer) as relay:
        pairs = [
            RelayPair([await open_socket(f"{relay.url}/g{number}") for _ in (0, 1)])
            for number in range(BUSY_TABLES)
        ]
        await asyncio.sleep(0.3)  # pub/sub does not confirm its subscriptions
        await play(pairs, 10)
        run = await measured(relay, play(pairs, BUSY_MOVES))
        await asyncio.gather(*(socket.close() for pair in pairs for socket in pair.sockets))
        return run


async def _busy(site: Server) -> Run:
    tables = make_tables(site.url, BUSY_TABLES)
    await seat_all(site.url, tables)
    await play(tables, 10)
    run = await measured(site, play(tables, BUSY_MOVES))
    await leave_all(tables)
    return run


async def _paced(label: str, count: int, **options: Any) -> Run:
    with servers.site(**options) as site:
        tables = make_tables_in_bulk(site, count)
        before = memory_kb(site)
        await seat_all(site.url, tables)
        await play(tables, 1, PACE)
        run = await measured(site, play(tables, PACED_MOVES, PACE))
        each = (memory_kb(site) - before) / (2 * count)
        await leave_all(tables)
        stored = int(site.shell("print(Move.objects.count())"))
    lost = sum(table.moves for table in tables) - stored
    print(f"{label}: {run}; {lost} lost; {each:.0f} KB a player", flush=True)
    return run


async def crowd() -> None:
    """500 tables, each moving every 4 s."""
    await _paced("Redis", 500)
    await _paced("no Redis", 500, redis=False)


async def workers() -> None:
    """1,000 tables, each moving every 4 s."""
    for name in ("SQLite", "PostgreSQL"):
        postgresql = name == "PostgreSQL"
        one = await _paced(f"{name}, one worker", 1000, postgresql=postgresql)
        two = await _paced(f"{name}, two workers", 1000, workers=2, postgresql=postgresql)
        print(f"{name}: two workers take {two.cpu / one.cpu:.2f}x the CPU a move", flush=True)


async def age() -> None:
    """The first 20 moves of hands 30 to 38, against those of a first hand."""
    with servers.site() as site:
        old = make_tables(site.url, 30)
        await seat_all(site.url, old)
        first, later = [], []
        for hand in range(30, 39):
            await _deal_hand(old, hand)
            new = make_tables(site.url, len(old))
            await seat_all(site.url, new)
            first.append(await measured(site, play(new, 20)))
            later.append(await measured(site, play(old, 20)))
            await leave_all(new)
        await leave_all(old)
    print(f"{ratio(later, first)} the CPU; {middle(later)}")


async def _deal_hand(tables: list[Table], number: int) -> None:
    while behind := [table for table in tables if len(table.states[0]["sheet"]) < number - 1]:
        await play(behind, 1)
    await asyncio.gather(*(table.deal() for table in tables))


async def archive() -> None:
    """A move with 100,000 matches stored, against one on an empty database."""
    with servers.site(stored=100_000) as full_site, servers.site() as empty_site:
        full, empty = [], []
        for _ in range(ROUNDS):
            full.append(await _busy(full_site))
            empty.append(await _busy(empty_site))
    print(f"{ratio(full, empty)} the CPU; {middle(full)}")
