"""The search process, with jobs that need no kernel."""

import os
import signal

import pytest

from games.runtime.search_process import SearchProcess
from tests.support.processes import wait_until


@pytest.fixture
async def process():
    process = SearchProcess(niceness=1, prepare=os.getpid)
    assert await process.run(0, os.getpid) is None
    assert await process.run(60, os.getpid)  # it waits for the process to start
    yield process
    process.stop()


async def test_a_process_that_is_killed_while_idle_is_replaced(process):
    first = await process.run(30, os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await process.run(30, os.getpid) is None
    assert await process.run(60, os.getpid) not in (None, first)


async def test_searches_that_were_given_up_on_are_not_queued(process, tmp_path):
    gate = tmp_path / "gate"
    assert await process.run(0.05, wait_until, gate.exists, "the gate") is None
    assert await process.run(0.05, os.mkdir, tmp_path / "abandoned") is None
    gate.touch()
    assert await process.run(30, int, "not a number") is None
    assert await process.run(30, os.listdir, tmp_path) == ["gate"]


def die_noting(path):
    with path.open("a") as deaths:
        deaths.write("x")
    os._exit(1)


async def test_insisting_outlives_one_death_but_gives_up_on_a_deadly_search(process, tmp_path):
    first = await process.run(30, os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await process.insist(60, os.getpid) not in (None, first)
    assert await process.insist(60, die_noting, tmp_path / "deaths") is None
    assert (tmp_path / "deaths").read_text() == "xx"
