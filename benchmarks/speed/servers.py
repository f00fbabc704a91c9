"""Starting the servers under test on loopback, and reading what they use."""

import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import psutil  # type: ignore[import-untyped]

from tests.support.postgres import PostgresServer
from tests.support.processes import end, free_port, wait_until
from tests.support.redis_server import RedisServer
from tests.support.site import CHECKOUT, Site


@contextmanager
def site(
    *, redis: bool = True, postgresql: bool = False, workers: int = 1, stored: int = 0, **env: str
) -> Iterator[Any]:
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        env["REDIS_URL"] = cleanup.enter_context(RedisServer(folder)).url if redis else ""
        if postgresql:
            env["DATABASE_URL"] = cleanup.enter_context(PostgresServer()).new_database()
        server = Site(folder, env=env, args=["--workers", str(workers)])
        if stored:
            command = [sys.executable, "-m", "benchmarks.generate", str(stored)]
            subprocess.run(command, cwd=CHECKOUT, env=server.env, check=True, capture_output=True)
        cleanup.callback(server.stop)
        yield server.start()


@contextmanager
def relay(layer: str) -> Iterator[tuple[str, Any]]:
    """Its address and its process."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        daphne = [sys.executable, "-m", "daphne", "-v", "0", "-p", str(port)]
        process = subprocess.Popen(
            [*daphne, "benchmarks.speed.relay:application"],
            cwd=CHECKOUT,
            env=os.environ | {"RELAY_LAYER": layer, "REDIS_URL": redis.url},
        )
        try:
            wait_until(lambda: _answers(port), "the relay to start")
            yield f"http://127.0.0.1:{port}", process
        finally:
            end(process)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _family(process: Any) -> list[Any]:
    parent = psutil.Process(process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(process: Any) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in _family(process)))


def memory_kb(process: Any) -> float:
    return float(sum(each.memory_info().rss for each in _family(process)) / 1024)


@dataclass(frozen=True)
class Run:
    """Times are in milliseconds."""

    per_second: float
    p50: float
    p99: float
    cpu: float  # of the server's processes, for each move

    def __str__(self) -> str:
        speed = f"{self.per_second:.0f} moves/s, p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms"
        return f"{self.cpu:.2f} ms of CPU a move, {speed}"


async def measured(process: Any, playing: Awaitable[list[float]]) -> Run:
    cpu, began = cpu_seconds(process), time.perf_counter()
    waits = await playing
    cpu, seconds = cpu_seconds(process) - cpu, time.perf_counter() - began
    cuts = statistics.quantiles(waits, n=100)
    return Run(len(waits) / seconds, 1000 * cuts[49], 1000 * cuts[98], 1000 * cpu / len(waits))
