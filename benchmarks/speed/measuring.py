"""What a server used, and how long its players waited."""

import statistics
import time
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil  # type: ignore[import-untyped]

from .servers import Server


@dataclass(frozen=True)
class Run:
    """Times are in milliseconds, and CPU is for each move."""

    per_second: float
    p50: float
    p99: float
    slowest: float
    cpu: float  # of the server's own processes
    stores: dict[str, float]  # and that of its Redis and PostgreSQL
    megabytes: float

    @property
    def all_cpu(self) -> float:
        return self.cpu + sum(self.stores.values())

    def __str__(self) -> str:
        stores = "".join(f", {name} {cpu:.2f}" for name, cpu in self.stores.items())
        speed = f"{self.per_second:.0f} moves/s; p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms"
        return f"{self.cpu:.2f} ms of CPU a move{stores}; {speed}; {self.megabytes:.0f} MB"


async def measured(server: Server, playing: Awaitable[list[float]]) -> Run:
    pids = [server.pid, *server.stores.values()]
    before, began = [cpu_seconds(pid) for pid in pids], time.perf_counter()
    waits = await playing
    seconds = time.perf_counter() - began
    own, *stores = (
        1000 * (cpu_seconds(pid) - used) / len(waits)
        for pid, used in zip(pids, before, strict=True)
    )
    cuts = statistics.quantiles(waits, n=100)
    return Run(
        per_second=len(waits) / seconds,
        p50=1000 * cuts[49],
        p99=1000 * cuts[98],
        slowest=1000 * max(waits),
        cpu=own,
        stores=dict(zip(server.stores, stores, strict=True)),
        megabytes=memory_kb(server) / 1024,
    )


def middle(runs: Iterable[Run]) -> Run:
    """The run with the median CPU."""
    ordered = sorted(runs, key=lambda run: run.cpu)
    return ordered[len(ordered) // 2]


def memory_kb(server: Server) -> float:
    return float(sum(each.memory_info().rss for each in _family(server.pid)) / 1024)


def cpu_seconds(pid: int) -> float:
    seconds = 0.0
    for each in _family(pid):
        with suppress(psutil.NoSuchProcess):  # its parent has taken over its time
            seconds += sum(each.cpu_times()[:4])
    return seconds


def _family(pid: int) -> list[Any]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]
