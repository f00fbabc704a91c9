"""The server by itself: its start, its memory over time, and the engine's innermost call."""

import random
import statistics
import tempfile
import time
import timeit

import httpx
import pyspiel

from games.engine import DECK, Cards, deadwood
from games.engine.cards import RANKS
from tests.support.site import Site

from . import servers
from .clients import leave_all, make_tables, play, play_out, seat_all
from .measuring import memory_kb

SOAK_MINUTES = 10
STARTS = 9


async def start() -> None:
    """From `serve` to the first page."""
    first, later = [], []
    async with httpx.AsyncClient(trust_env=False) as http:
        for _ in range(STARTS):
            with tempfile.TemporaryDirectory() as folder:
                site = Site(folder, env={"REDIS_URL": ""})
                first.append(await _time_to_first_page(site, http))
                later.append(await _time_to_first_page(site, http))
    for label, seconds in (("with a new data folder", first), ("after that", later)):
        median = statistics.median(seconds)
        print(f"{label}: {median:.1f} s ({min(seconds):.1f}-{max(seconds):.1f})")


async def _time_to_first_page(site: Site, http: httpx.AsyncClient) -> float:
    began = time.perf_counter()
    try:
        (await http.get(site.start(from_nothing=True).url)).raise_for_status()
        return time.perf_counter() - began
    finally:
        site.stop()


async def soak() -> None:
    """Memory over ten minutes of tables opening and closing, a fifth of them played to the end."""
    with servers.site() as site:
        opened, began = 0, time.monotonic()
        for minute in range(1, SOAK_MINUTES + 1):
            while time.monotonic() - began < 60 * minute:
                short = make_tables(site.url, 2, target=1)
                tables = make_tables(site.url, 8)
                await seat_all(site.url, short)
                await play_out(short)
                await seat_all(site.url, tables)
                await play(tables, 10)
                await leave_all(tables + short)
                opened += len(tables + short)
            megabytes = memory_kb(site) / 1024
            print(f"minute {minute}: {opened} tables, {megabytes:.1f} MB", flush=True)


async def engine() -> None:
    """Least deadwood of 10 random cards, against OpenSpiel's."""
    chance = random.Random(1)
    hands = [chance.sample(DECK, 10) for _ in range(20_000)]
    ours = [Cards.of(hand) for hand in hands]
    theirs = [["scdh".index(c[1]) * 13 + RANKS.index(c[0]) for c in hand] for hand in hands]
    min_deadwood = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    calls = (
        lambda: [deadwood(hand) for hand in ours],
        lambda: [deadwood(Cards.of(hand)) for hand in hands],
        lambda: [min_deadwood(hand) for hand in theirs],
    )
    mine, listed, other = (
        1e6 * min(timeit.repeat(call, timer=time.process_time, number=1)) / len(hands)
        for call in calls
    )
    print(f"{mine / other:.2f}x: {mine:.2f} against {other:.2f} microseconds")
    print(f"{listed / other:.2f}x when a list of names has to be made into `Cards` first")
