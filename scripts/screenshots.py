"""The README's pictures: a real match, stopped at a moment when the host may knock."""

import base64
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.table_page import TablePage
from tests.support.browsers import launch
from tests.support.player import Player, Socket, deal, play_move
from tests.support.site import Site

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "img"
SCREENS = {"desktop": (1440, 900), "phone": (390, 844)}
MOST_MATCHES = 30
MOST_HANDS = 5  # A longer score sheet scrolls.


def is_photogenic(state: dict[str, Any]) -> bool:
    """Both have scored, and the host has melded a court card and may knock, short of gin."""
    hand = state["hand"]
    return bool(
        all(state["scores"])
        and hand["knocks"]
        and len(hand["melds"]) >= 2
        and any(card[0] in "JQK" for meld in hand["melds"] for card in meld)
        and min(hand["discards"].values()) > 0
    )


def play_until_photogenic(host: Socket, friend: Socket) -> bool:
    while host.state["status"] != "finished" and len(host.state["sheet"]) < MOST_HANDS:
        deal([host, friend])
        while host.state["status"] == "playing":
            if is_photogenic(host.state):
                return True
            play_move([host, friend])
    return False


def stage(browser: Browser, site: Site) -> tuple[TablePage, Socket]:
    """The host's page at that moment, and the friend, who stays connected for the picture."""
    for _ in range(MOST_MATCHES):
        page = browser.new_page(locale="en-US", reduced_motion="reduce", device_scale_factor=2)
        table = TablePage(page)
        *_, table_id, _, invite, _ = table.host(site.url, "Anna").split("/")
        address = page.url
        page.evaluate("localStorage.setItem('ginrummy.tips', 'false')")
        page.goto("about:blank")
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
        boris = Player(site.url, "Boris")
        boris.join({"id": table_id, "invite": invite})
        friend = boris.connect({"id": table_id})
        with Socket(site.url, table_id, {"Cookie": cookies}, origin=site.url) as host:
            if play_until_photogenic(host, friend):
                friend.send("chat", text="Good luck. I want that last hand back!")
                host.read("chat")
                page.goto(address)
                table.wait_for_status("playing")
                return table, friend
        friend.close()
        page.close()
    raise SystemExit(f"{MOST_MATCHES} matches brought no good picture. Run this again.")


def save(page: Page, name: str) -> None:
    """Chromium writes WebP, a fraction of a PNG's size, but only when asked directly."""
    devtools = page.context.new_cdp_session(page)
    width, height = SCREENS[name]
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1.5}
    picture = devtools.send(
        "Page.captureScreenshot", {"format": "webp", "quality": 88, "clip": clip}
    )
    path = PICTURES / f"table-{name}.webp"
    path.write_bytes(base64.b64decode(picture["data"]))
    print(f"{path} ({path.stat().st_size // 1000} KB)")


def photograph(site: Site) -> None:
    with sync_playwright() as playwright:
        table, friend = stage(launch(playwright), site)
        with friend:
            for name, (width, height) in SCREENS.items():
                table.page.set_viewport_size({"width": width, "height": height})
                table.page.reload(wait_until="networkidle")
                table.select(table.sensible_move().split()[1])
                table.page.mouse.move(0, 0)
                table.page.screenshot(animations="disabled")  # It waits for a settled frame.
                save(table.page, name)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, env={"REDIS_URL": "", "GINRUMMY_PUBLIC_URL": ""})
        try:
            photograph(site.start())
        finally:
            site.stop()


if __name__ == "__main__":
    main()
