"""A first visit to a table is light, and asks nobody else for anything."""

import httpx
import pytest

from tests.browser.table_page import TablePage
from tests.support.player import Player

BUDGET = 150_000

pytestmark = pytest.mark.whole_browser  # which also asks for the icons


@pytest.mark.parametrize("language", ["en", "lv"])
def test_a_first_visit_to_a_table_is_within_budget(site, new_page, language):
    """The invite and then the table, headers included. Plain HTTP gets gzip, not Brotli."""
    host = Player(site.url, "Anna")
    table = host.make_table()
    page = new_page(viewport=(390, 844), touch=True, locale=language)
    network = page.context.new_cdp_session(page)
    asked, received = {}, {}
    network.on(
        "Network.requestWillBeSent", lambda e: asked.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished",
        lambda e: received.update({e["requestId"]: e["encodedDataLength"]}),
    )
    network.send("Network.enable")

    friend = TablePage(page)
    with host.connect(table) as seat:
        seat.send("ready")
        friend.join(f"{site.plain_url}/t/{table['id']}/join/{table['invite']}/", "Boris")
        page.wait_for_load_state("networkidle")

    fetched = {url for url in asked.values() if not url.startswith("data:")}
    assert all(url.startswith(f"{site.plain_url}/") for url in fetched)
    assert any("cards.svg" in url for url in fetched)
    total = sum(received.values()) + sum(len(frame.encode()) for frame in friend.frames)
    print(f"{language}: {total} bytes in {len(fetched)} files")
    assert total <= BUDGET

    assert page.locator("script:not([src])").count() == 0
    policy = httpx.get(f"{site.url}/t/{table['id']}/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "script-src" not in policy
