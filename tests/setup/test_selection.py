"""Which tests a run leaves out, tried on a small suite of its own."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.site import CHECKOUT

SUITE = """
import pytest
from tests.support import programs

@pytest.fixture
def postgres(): pass

@pytest.fixture
def browser(): pass

def test_quick(): pass
def test_page(browser): pass
@pytest.mark.quick
def test_chosen_page(browser): pass
def test_unmarked(): programs.find("Git")
def test_database(postgres): pass
@pytest.mark.slow
def test_slow(): pass
@pytest.mark.needs("Caddy")
def test_proxy(): pass
"""
EVERY_TEST = {"quick", "page", "chosen_page", "unmarked", "database", "slow", "proxy"}


@pytest.fixture
def run(tmp_path):
    (tmp_path / "test_suite.py").write_text(SUITE)

    def run(*args):
        plugins = "-p", "xdist.plugin", "-p", "tests.support.selection"
        printed = subprocess.run(
            [sys.executable, "-m", "pytest", "-rA", *plugins, *args],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(CHECKOUT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            text=True,
        ).stdout
        return set(re.findall(r"(?:PASSED|FAILED) test_suite.py::test_(\w+)", printed)), printed

    return run


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_quick_run_says_what_it_left_out_and_notices_a_forgotten_mark(run, workers):
    ran, printed = run("-n", workers)
    assert ran == {"quick", "chosen_page", "unmarked"}
    for why in "1 that need PostgreSQL", "1 that need Caddy", "2 that are slow":
        assert f" {why}\n" in printed
    assert 'so mark it @pytest.mark.needs("Git")' in printed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("--all", EVERY_TEST),
        ("test_suite.py", EVERY_TEST),
        ("test_suite.py::test_slow", {"slow"}),
        ("-mslow", {"slow", "page"}),
    ],
)
def test_what_is_asked_for_runs(run, argument, expected):
    ran, printed = run(argument)
    assert ran == expected
    assert "left out" not in printed
