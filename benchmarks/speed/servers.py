"""Starting the servers under test on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.support.postgres import PostgresServer
from tests.support.processes import end, free_port, wait_until
from tests.support.redis_server import RedisServer
from tests.support.site import CHECKOUT, Site


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    stores: dict[str, int]  # the process ids of its Redis and PostgreSQL, by name


@dataclass(frozen=True)
class GinServer(Server):
    manage: Callable[..., str]

    def shell(self, code: str) -> str:
        return self.manage("shell", "-v0", "-c", code)


@contextmanager
def site(
    *, redis: bool = True, postgresql: bool = False, workers: int = 1, stored: int = 0, **env: str
) -> Iterator[GinServer]:
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        env["REDIS_URL"], stores = "", {}
        if redis:
            layer = cleanup.enter_context(RedisServer(folder))
            env["REDIS_URL"], stores["Redis"] = layer.url, layer.process.pid
        if postgresql:
            cluster = cleanup.enter_context(PostgresServer(durable=True))
            env["DATABASE_URL"], stores["PostgreSQL"] = cluster.new_database(), cluster.process.pid
        server = Site(folder, env=env, args=["--workers", str(workers)])
        if stored:
            command = [sys.executable, "-m", "benchmarks.generate", str(stored)]
            subprocess.run(command, cwd=CHECKOUT, env=server.env, check=True, capture_output=True)
            os.sync()  # or the first commits would wait for those gigabytes
        cleanup.callback(server.stop)
        server.start()
        yield GinServer(server.url, server.process.pid, stores, server.manage)


@contextmanager
def relay(layer: str) -> Iterator[Server]:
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
            yield Server(f"http://127.0.0.1:{port}", process.pid, {"Redis": redis.process.pid})
        finally:
            end(process)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def starved(server: Server, rivals: int) -> Iterator[None]:
    """Confines the server to one core, which it shares with this many busy programs."""
    spin = "import time; end = time.time() + 600\nwhile time.time() < end: pass"
    programs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(rivals)]
    try:
        if programs:
            threads = [int(each) for each in os.listdir(f"/proc/{server.pid}/task")]
            for pid in (*threads, *(program.pid for program in programs)):
                os.sched_setaffinity(pid, {min(os.sched_getaffinity(0))})
        yield
    finally:
        for program in programs:
            end(program)
