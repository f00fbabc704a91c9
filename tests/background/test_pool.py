"""The search process, with jobs that need no kernel."""

import os
import signal

import pytest

from games.background import searcher
from games.background.pool import Searcher
from tests.support.processes import wait_until


@pytest.fixture
async def process(monkeypatch):
    monkeypatch.setattr(searcher, "warm", os.getpid)
    process = Searcher(niceness=1)
    assert await process.run(30, os.getpid) is None  # nothing waits for it to start
    await process.warm()
    yield process
    process.stop()


async def test_a_process_that_is_killed_while_idle_is_replaced(process):
    first = await process.run(30, os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await process.run(30, os.getpid) is None
    await process.warm()
    assert await process.run(30, os.getpid) not in (None, first)


async def test_searches_that_were_given_up_on_are_not_queued(process, tmp_path):
    gate = tmp_path / "gate"
    assert await process.run(0.05, wait_until, gate.exists, "the gate") is None
    assert await process.run(0.05, os.mkdir, tmp_path / "abandoned") is None
    gate.touch()
    assert await process.run(30, int, "not a number") is None
    assert await process.run(30, os.listdir, tmp_path) == ["gate"]
