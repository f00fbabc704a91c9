import os
from contextlib import ExitStack

import pytest

from tests.browser_engines.seat import Seat
from tests.support.engines import ENGINES
from tests.support.programs import NotInstalledError


@pytest.fixture(scope="module", params=ENGINES)
def browsers(request, tmp_path_factory):
    """Two windows of one engine, a desktop's and a phone's, each with cookies of its own."""
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        start, pair = ENGINES[request.param], []
        for size in (1280, 750), (450, 800):
            try:
                browser = stack.enter_context(start(tmp_path_factory.mktemp("home")))
            except NotInstalledError as lack:
                (pytest.fail if os.environ.get("CI") else pytest.skip)(str(lack))
            browser.resize(*size)
            pair.append(browser)
        yield pair


@pytest.fixture
def seats(browsers):
    yield [Seat(browser) for browser in browsers]
    for browser in browsers:
        browser.driver.delete_all_cookies()
        browser.go("about:blank")
