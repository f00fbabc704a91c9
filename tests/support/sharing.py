"""A pytest plugin that shares the test files among pytest-xdist's workers.

A file stays with one worker, so its fixtures are made once.
"""

import os
from pathlib import Path

import pytest

MOST_WORKERS = 6
# The bots' tests compile the kernel, long before any other test needs it. Then come the files
# that take longest, so that no worker is left alone with one at the end.
FIRST = (
    "tests/bots/test_choosing.py",
    "tests/browser/test_every_page.py",
    "tests/browser/test_table_looks.py",
    "tests/browser_engines/",
    "tests/bots/",
    "tests/faults/",
    "tests/setup/test_install.py",
    "tests/setup/test_serve.py",
    "tests/operations/",
    "tests/browser/",
    "tests/sockets/",
    "tests/runtime/",
)


@pytest.hookimpl(tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """None for named files or `-s`. Otherwise one to spare, as many tests wait for a server."""
    if config.getoption("capture") == "no" or not any(Path(arg).is_dir() for arg in config.args):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_WORKERS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    def place(item):
        return next((n for n, path in enumerate(FIRST) if item.nodeid.startswith(path)), len(FIRST))

    items.sort(key=place)
