"""The cost and the delay of a move."""

import asyncio
import statistics
from typing import Any

from . import servers
from .clients import RelayPair, leave_all, make_tables, open_socket, play, seat_all
from .servers import Run, measured

BUSY_TABLES = 20
BUSY_MOVES = 150  # at each
ROUNDS = 3
PACE = 4  # seconds between a table's moves
PACED_MOVES = 6
BASELINE = "channels_redis.core.RedisChannelLayer"
FLOOR = "channels_redis.pubsub.RedisPubSubChannelLayer"


async def cost() -> None:
    """20 busy tables against a bare relay."""
    runs: dict[str, list[Run]] = {"baseline": [], "floor": [], "SQLite": [], "PostgreSQL": []}
    for _ in range(ROUNDS):  # taking turns spreads the machine's moods over all four
        runs["baseline"].append(await _relay(BASELINE))
        runs["floor"].append(await _relay(FLOOR))
        runs["SQLite"].append(await _busy())
        runs["PostgreSQL"].append(await _busy(postgresql=True))
    middle = {
        name: sorted(each, key=lambda run: run.cpu)[ROUNDS // 2] for name, each in runs.items()
    }
    for name, run in middle.items():
        baseline, floor = (run.cpu / middle[other].cpu for other in ("baseline", "floor"))
        print(f"{name}: {baseline:.2f}x the baseline, {floor:.2f}x the floor; {run}")


async def _relay(layer: str) -> Run:
    with servers.relay(layer) as (url, process):
        pairs = [
            RelayPair([await open_socket(f"{url}/g{number}") for _ in (0, 1)])
            for number in range(BUSY_TABLES)
        ]
        await asyncio.sleep(0.3)  # pub/sub does not confirm its subscriptions
        await play(pairs, 10)
        run = await measured(process, play(pairs, BUSY_MOVES))
        await asyncio.gather(*(socket.close() for pair in pairs for socket in pair.sockets))
        return run


async def _busy(**options: Any) -> Run:
    with servers.site(**options) as site:
        tables = make_tables(site.url, BUSY_TABLES)
        await seat_all(site.url, tables)
        await play(tables, 10)
        run = await measured(site.process, play(tables, BUSY_MOVES))
        await leave_all(tables)
        return run


async def _paced(label: str, count: int, **options: Any) -> Run:
    with servers.site(**options) as site:
        tables = make_tables(site.url, count)
        before = servers.memory_kb(site.process)
        await seat_all(site.url, tables)
        await play(tables, 1, PACE)
        run = await measured(site.process, play(tables, PACED_MOVES, PACE))
        each = (servers.memory_kb(site.process) - before) / (2 * count)
        await leave_all(tables)
        stored = int(site.manage("shell", "-v0", "-c", "print(Move.objects.count())"))
    lost = sum(table.moves for table in tables) - stored
    print(f"{label}: {run}; {lost} lost; {each:.0f} KB a player", flush=True)
    return run


async def crowd() -> None:
    """500 tables, each moving every 4 s."""
    await _paced("Redis", 500)
    await _paced("no Redis", 500, redis=False)


async def workers() -> None:
    """1,000 tables, each moving every 4 s."""
    one = await _paced("one worker", 1000)
    two = await _paced("two workers", 1000, workers=2)
    print(f"two workers take {two.cpu / one.cpu:.2f}x the CPU a move")


async def age() -> None:
    """A move in the 30th hand against one in the first."""
    with servers.site() as site:
        old = make_tables(site.url, 60)
        await seat_all(site.url, old)
        while young := [table for table in old if len(table.states[0]["sheet"]) < 29]:
            await play(young, 10)
        ratios = []
        for _ in range(5):
            new = make_tables(site.url, len(old))
            await seat_all(site.url, new)
            first, later = [await measured(site.process, play(each, 12)) for each in (new, old)]
            ratios.append(later.cpu / first.cpu)
            await leave_all(new)
        await leave_all(old)
    print(f"hand 30 and later take {statistics.median(ratios):.2f}x the CPU of the first")


async def archive() -> None:
    """A move with 100,000 matches stored, against one on an empty database."""
    full, empty = await _busy(stored=100_000), await _busy()
    print(f"{full.cpu / empty.cpu:.2f}x the CPU; {full}")
