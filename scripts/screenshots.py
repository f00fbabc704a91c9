"""The README's pictures: real matches, each stopped at a moment when Anna may knock."""

import base64
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.table_page import TablePage
from tests.support.browsers import launch
from tests.support.player import Player, Socket, deal, play_move
from tests.support.site import Site

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "img"
SCREENS = {"desktop": (1440, 900), "phone": (390, 844)}
COMPILING_MS = 300_000  # The first hint compiles the search.
MOST_MATCHES = 30
MOST_HANDS = 5  # A longer score sheet scrolls.


def is_photogenic(state: dict[str, Any]) -> bool:
    """Both have scored, and Anna has melded a court card and may knock, short of gin."""
    hand = state["hand"]
    return bool(
        all(state["scores"])
        and hand["knocks"]
        and len(hand["melds"]) >= 2
        and any(card[0] in "JQK" for meld in hand["melds"] for card in meld)
        and min(hand["discards"].values()) > 0
    )


def play_until_photogenic(anna: Socket, friend: Socket | None = None) -> bool:
    """With no friend, her opponent is the computer."""
    while anna.state["status"] != "finished" and len(anna.state["sheet"]) < MOST_HANDS:
        deal([anna, friend] if friend else [anna])
        while anna.state["status"] == "playing":
            if is_photogenic(anna.state):
                return True
            if friend:
                play_move([anna, friend])
            else:
                if anna.state["hand"]["legal"]:
                    anna.move()
                anna.until(lambda state: state["status"] != "playing" or state["hand"]["legal"])
    return False


def make_table(page: Page, site: Site, seat: str, clock: str) -> str:
    """Gives its id."""
    page.goto(f"{site.url}/new/")
    page.locator("[name=name]").fill("Anna")
    page.locator(f"[name=seat][value={seat}]").check()
    page.locator("[name=turn_seconds]").select_option(clock)
    page.locator("#new-table .primary").click()
    return page.locator("#table").get_attribute("data-id") or ""


def take_over(page: Page, site: Site, table_id: str) -> Socket:
    """Anna's seat, played by a program while her page is away."""
    page.goto("about:blank")
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    return Socket(site.url, table_id, {"Cookie": cookies}, origin=site.url)


def with_a_friend(table: TablePage, site: Site) -> bool:
    table_id = make_table(table.page, site, seat="open", clock="45")
    with take_over(table.page, site, table_id) as anna:
        boris = Player(site.url, "Boris")
        boris.join({"id": table_id})
        with boris.connect({"id": table_id}) as friend:
            if not play_until_photogenic(anna, friend):
                return False
            friend.send("chat", text="Good luck. I want that last hand back!")
            anna.read("chat")
            table.page.goto(f"{site.url}/t/{table_id}/", wait_until="networkidle")
            table.select(table.sensible_move().split()[1])
            save(table.page, "desktop")
    return True


def with_the_computer(table: TablePage, site: Site) -> bool:
    table_id = make_table(table.page, site, seat="computer", clock="")
    with take_over(table.page, site, table_id) as anna:
        if not play_until_photogenic(anna):
            return False
    table.page.goto(f"{site.url}/t/{table_id}/", wait_until="networkidle")
    table.press("hint")
    table.page.locator("[data-marks~=advised]").wait_for(timeout=COMPILING_MS)
    save(table.page, "phone")
    return True


def save(page: Page, name: str) -> None:
    """Chromium writes WebP, a fraction of a PNG's size, but only when asked directly."""
    page.mouse.move(0, 0)
    page.screenshot(animations="disabled")  # It waits for a settled frame.
    devtools = page.context.new_cdp_session(page)
    width, height = SCREENS[name]
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1.5}
    picture = devtools.send(
        "Page.captureScreenshot", {"format": "webp", "quality": 88, "clip": clip}
    )
    path = PICTURES / f"table-{name}.webp"
    path.write_bytes(base64.b64decode(picture["data"]))
    print(f"{path} ({path.stat().st_size // 1000} KB)")


def photograph(
    browser: Browser, site: Site, name: str, match: Callable[[TablePage, Site], bool]
) -> None:
    width, height = SCREENS[name]
    for _ in range(MOST_MATCHES):
        with browser.new_page(
            locale="en-US", reduced_motion="reduce", device_scale_factor=2
        ) as page:
            page.set_viewport_size({"width": width, "height": height})
            page.goto(site.url)
            page.evaluate("localStorage.setItem('ginrummy.tips', 'false')")
            if match(TablePage(page), site):
                return
    raise SystemExit(f"{MOST_MATCHES} matches brought no good picture. Run this again.")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        env = {"REDIS_URL": "", "GINRUMMY_PUBLIC_URL": "", "GINRUMMY_BOT_PAUSE": "0.05"}
        site = Site(folder, env=env)
        try:
            site.start()
            with sync_playwright() as playwright:
                browser = launch(playwright)
                photograph(browser, site, "desktop", with_a_friend)
                photograph(browser, site, "phone", with_the_computer)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
