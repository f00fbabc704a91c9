import re
import signal
from contextlib import ExitStack

import httpx
import pytest

from tests.support.closing import close_code
from tests.support.player import deal, play_hand, play_move, seat_two
from tests.support.processes import has_ended, wait_until


def clients(worker, site):
    """The ports of the clients that this worker serves."""
    return {
        each.raddr.port
        for each in worker.net_connections("tcp")
        if each.raddr and each.laddr.port == site.port
    }


def worker_of(socket, site):
    port = socket.ws.local_address[1]
    [worker] = [worker for worker in site.workers if port in clients(worker, site)]
    return worker


@pytest.mark.slow
def test_workers_share_the_players_outlive_one_of_their_own_and_stop_together(start_site):
    site = start_site(args=["--workers", "2"])
    assert re.search(r"Workers: +2", site.log)
    assert re.search(r"/static/[0-9a-f]{12}/", httpx.get(site.url, timeout=30).text)
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    with ExitStack() as stack:
        norths = [stack.enter_context(host.connect(table)) for _ in range(20)]
        # A worker that the system kept waiting meanwhile must get the next ones.
        while min(len(clients(worker, site)) for worker in site.workers) < len(norths) / 4:
            assert len(norths) < 40
            norths.append(stack.enter_context(host.connect(table)))
        by_worker = {worker_of(socket, site): socket for socket in norths}
        south = stack.enter_context(friend.connect(table))
        [doomed] = set(by_worker) - {worker_of(south, site)}
        deal([by_worker[doomed], south])
        before = play_move([by_worker[doomed], south])

        doomed.kill()
        assert close_code(by_worker[doomed]) is None
        north = stack.enter_context(host.connect(table))
        assert north.state["hand"] == before["hand"]
        play_hand([north, south])

        def the_new_worker_serves():
            with host.connect(table) as socket:
                return worker_of(socket, site) not in by_worker

        wait_until(the_new_worker_serves, "a new worker")
        workers = site.workers
        assert len(workers) == 2
        for worker in workers:  # As a terminal does on Ctrl-C.
            worker.send_signal(signal.SIGINT)
        assert site.stop(signal.SIGINT) == 0
        assert (close_code(north), close_code(south)) == (1012, 1012)
    assert not any(worker.is_running() for worker in workers)
    [line] = site.log.partition("Matches are kept.\n")[2].splitlines()
    assert "ended with status -9" in line


@pytest.mark.slow
@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_workers_end_with_their_parent(start_site, how, status):
    site = start_site(args=["--workers", "2"])
    workers = site.workers
    table, host, _ = seat_two(site.url)
    with host.connect(table) as north:
        assert site.stop(how) == status
        assert close_code(north) == 1012
    wait_until(lambda: all(map(has_ended, workers)), "the workers to end")
    assert len(workers) == 2
