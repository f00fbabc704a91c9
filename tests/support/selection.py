"""A pytest plugin that chooses the tests of a run.

A quick run leaves out what is marked `slow` or `needs(program)`. A test in a browser is slow unless
it is marked `quick`. With `--all` or `-m`, and in a file that is named on the command line, nothing
is left out.
"""

from collections import Counter

import pytest

from tests.support import programs

# What `scripts/test --all` runs once more, with everything stored in PostgreSQL.
SECOND_PASS = (
    "tests/services/",
    "tests/notices/",
    "tests/sockets/",
    "tests/runtime/",
    "tests/admin/test_club.py",
    "tests/admin/test_screening.py",
    "tests/club/test_running_site.py",
    "tests/operations/test_format_1.py",
    "tests/operations/test_release.py",
    "tests/operations/test_restore.py",
)
ONLY_WAITS_ON_REDIS = "after_15_idle_seconds"
LEFT_OUT = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="leave no test out")
    parser.addoption("--second-pass", action="store_true", help="run only the tests of storage")


def needs(item):
    """The programs that a test starts, beyond those of a quick run."""
    names = {name for mark in item.iter_markers("needs") for name in mark.args}
    return names | {"PostgreSQL"} if "postgres" in item.fixturenames else names


def why_not_quick(item):
    if names := needs(item):
        return f"need {' and '.join(sorted(names))}"
    return "are slow" if item.get_closest_marker("slow") else None


def pytest_itemcollected(item):
    if "browser" in item.fixturenames and not item.get_closest_marker("quick"):
        item.add_marker("slow")


def deselect(config, items, unwanted):
    dropped = [item for item in items if unwanted(item)]
    items[:] = [item for item in items if not unwanted(item)]
    config.hook.pytest_deselected(items=dropped)
    return dropped


@pytest.hookimpl(trylast=True)  # after -k, so that only what it chose is counted
def pytest_collection_modifyitems(config, items):
    if config.getoption("second_pass"):
        deselect(
            config,
            items,
            lambda item: (
                not item.nodeid.startswith(SECOND_PASS) or ONLY_WAITS_ON_REDIS in item.name
            ),
        )
    if config.getoption("all") or config.getoption("markexpr"):
        return
    here = config.invocation_params.dir
    named = {(here / arg.partition("::")[0]).resolve() for arg in config.args}
    dropped = deselect(
        config, items, lambda item: why_not_quick(item) and item.path.resolve() not in named
    )
    config.stash[LEFT_OUT] = dict(Counter(map(why_not_quick, dropped)))
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = config.stash[LEFT_OUT]


def pytest_testnodedown(node):
    """With several workers, it is they who collect. Each leaves out the same tests."""
    if left_out := getattr(node, "workeroutput", {}).get("left_out"):
        node.config.stash[LEFT_OUT] = left_out


def pytest_terminal_summary(terminalreporter, config):
    if left_out := config.stash.get(LEFT_OUT, None):
        terminalreporter.section("left out of this quick run", sep="-")
        for why, count in Counter(left_out).most_common():
            terminalreporter.line(f"{count:4} that {why}")
        terminalreporter.line("To run them too, type scripts/test --all, or name a test's file.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A forgotten mark fails at once, and not only on a machine that lacks the program."""
    find = programs.find

    def find_if_marked(name):
        if name not in programs.QUICK_FINDERS and not needs(item):
            pytest.fail(f'This test starts {name}, so mark it @pytest.mark.needs("{name}").')
        return find(name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(programs, "find", find_if_marked)
        return (yield)
