"""The README's pictures: real matches, stopped when Anna may knock, and a puzzle."""

import base64
import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.table_page import TablePage
from tests.support.browsers import launch
from tests.support.player import Player
from tests.support.site import Site

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "img"
SCREENS = {"desktop": (1440, 900), "phone": (390, 844)}


def sit_at(page: Page, site: Site, opponent: str) -> dict[str, str]:
    """Signs in as Anna. Gives what `photogenic.prepare` tells of her table."""
    code = f"from scripts.photogenic import prepare; prepare({opponent!r})"
    table: dict[str, str] = json.loads(site.manage("shell", "-v0", "-c", code))
    page.goto(f"{site.url}/accounts/continue/{table['code']}/")
    page.evaluate("localStorage.setItem('ginrummy.tips', 'false')")
    page.get_by_role("button", name="Continue here").click()
    page.wait_for_url(f"{site.url}/")
    return table


def with_a_friend(anna: TablePage, site: Site) -> None:
    boris = Player(site.url, "Boris")
    table = sit_at(anna.page, site, "Boris")
    with boris.connect(table) as friend:
        friend.send("chat", text="Good luck. I want that last hand back!")
        friend.read("chat")
        anna.page.goto(f"{site.url}/t/{table['id']}/", wait_until="networkidle")
        anna.page.get_by_role("img", name="Connected", exact=True).nth(1).wait_for()
        anna.select(anna.sensible_move().split()[1])
        save(anna.page, "desktop")


def with_the_computer(anna: TablePage, site: Site) -> None:
    table = sit_at(anna.page, site, "")
    anna.page.goto(f"{site.url}/t/{table['id']}/", wait_until="networkidle")
    anna.press("hint")
    anna.page.locator("[data-marks~=advised]").wait_for()
    save(anna.page, "phone")


def with_a_puzzle(anna: TablePage, site: Site) -> None:
    anna.page.goto(f"{site.url}/practice/knock/", wait_until="networkidle")
    anna.press("give-up")
    anna.page.locator(".odds").wait_for()
    save(anna.page, "phone", "coach")


def save(page: Page, name: str, subject: str = "table") -> None:
    """Chromium writes WebP, a fraction of a PNG's size, but only when asked directly."""
    page.mouse.move(0, 0)
    page.screenshot(animations="disabled")  # It waits for a settled frame.
    devtools = page.context.new_cdp_session(page)
    width, height = SCREENS[name]
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1.5}
    picture = devtools.send(
        "Page.captureScreenshot", {"format": "webp", "quality": 88, "clip": clip}
    )
    path = PICTURES / f"{subject}-{name}.webp"
    path.write_bytes(base64.b64decode(picture["data"]))
    print(f"{path} ({path.stat().st_size // 1000} KB)")


def photograph(
    browser: Browser, site: Site, name: str, scene: Callable[[TablePage, Site], None]
) -> None:
    width, height = SCREENS[name]
    with browser.new_page(locale="en-US", reduced_motion="reduce", device_scale_factor=2) as page:
        page.set_viewport_size({"width": width, "height": height})
        scene(TablePage(page), site)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        env = {"REDIS_URL": "", "GINRUMMY_PUBLIC_URL": ""}
        site = Site(folder, env=env)
        try:
            site.start()
            with sync_playwright() as playwright:
                browser = launch(playwright)
                photograph(browser, site, "desktop", with_a_friend)
                photograph(browser, site, "phone", with_the_computer)
                photograph(browser, site, "phone", with_a_puzzle)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
