"""Taps on two processes that share a database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.visitor import Visitor


@pytest.mark.slow
def test_strangers_who_tap_at_one_instant_on_two_processes_meet(start_site):
    first = start_site()
    sites = first, start_site(beside=first)
    for _ in range(5):
        start = Barrier(2)

        def tap(site, start=start):
            visitor = Visitor(site.url)
            fields = visitor.fill("/")
            start.wait()
            visitor.request("POST", "/anyone/", data=fields)
            return visitor, fields

        with ThreadPoolExecutor(2) as threads:
            tapped = list(threads.map(tap, sites))
        places = [
            visitor.request("POST", "/anyone/carry-on/", data=fields).json()["table"]
            for visitor, fields in tapped
        ]
        assert places[0] == places[1]
        for visitor, _fields in tapped:
            with visitor.connect({"id": places[0]}) as socket:
                assert socket.state["seat"] is not None
