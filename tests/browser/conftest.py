import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import browsers, programs

PATIENCE_MS = 15_000
WATCHES = pytest.StashKey[list]()

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser(request):
    """Playwright keeps an event loop running in this thread for as long as it is open.

    That would break async tests, so it closes with each module. It also makes Django refuse
    queries here: browser tests reach their site through its pages, its API or `site.manage`.
    """
    programs.find("DejaVu")
    with sync_playwright() as playwright:
        chromium = browsers.launch(
            playwright, light=not request.node.get_closest_marker("whole_browser")
        )
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Opens a page as a new visitor, with cookies of their own.

    An error in its console fails the test, unless it matches a pattern in `expect_errors`.
    Other options go to Playwright's `new_context`.
    """
    contexts = []
    watches = request.node.stash[WATCHES] = []

    def open_page(viewport=(1280, 800), touch=False, locale="en-US", expect_errors=(), **options):
        if not isinstance(viewport, dict):
            viewport = {"width": viewport[0], "height": viewport[1]}
        options = {"has_touch": touch, "is_mobile": touch} | options
        context = browser.new_context(viewport=viewport, locale=locale, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(browsers.WIDE_FONTS)
        contexts.append(context)
        watches.append(browsers.ErrorWatch(context, expect_errors))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Judged here and not in teardown, where a site may have stopped under its open pages."""

    def complaints():
        return "\n".join(e for watch in item.stash.get(WATCHES, []) for e in watch.unexpected())

    try:
        outcome = yield
    except Exception as failure:
        if complaints():
            failure.add_note(f"The browser reported:\n{complaints()}")
        raise
    if complaints():
        pytest.fail(f"The browser reported:\n{complaints()}", pytrace=False)
    return outcome
