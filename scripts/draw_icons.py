"""Draws the icons and the link preview in static/img from the logo and the cards.

Run it after changing either: .venv/bin/python -m scripts.draw_icons
"""

import struct
from pathlib import Path
from typing import Literal

from playwright.sync_api import Page, sync_playwright

from tests.support.browsers import launch

STATIC = Path(__file__).resolve().parents[1] / "static"
IMAGES = STATIC / "img"
GIN_HAND = "As 2s 3s 4s 7h 7c 7d Jh Qh Kh"
FAVICON_SIZES = (16, 32, 48)


def photograph(
    page: Page, body: str, width: int, height: int, kind: Literal["png", "jpeg"] = "png"
) -> bytes:
    styles = "".join((STATIC / "css" / name).read_text() for name in ("tokens.css", "cards.css"))
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f"<style>{styles} body {{ margin: 0; overflow: hidden }}</style>{body}")
    return page.screenshot(type=kind, omit_background=True, quality=82 if kind == "jpeg" else None)


def icon(page: Page, size: int, inset: int | None = None) -> bytes:
    """With an inset (in %), the logo lies on a full square, for systems that cut it to shape."""
    square = "" if inset is None else f"background: var(--felt-deep); padding: {inset}vw"
    logo = (IMAGES / "logo.svg").read_text()
    return photograph(page, f'<div style="display: grid; {square}">{logo}</div>', size, size)


def favicon(page: Page) -> bytes:
    """An ICO file is a directory of sizes, followed by a PNG for each."""
    pictures = [icon(page, size) for size in FAVICON_SIZES]
    directory = struct.pack("<3H", 0, 1, len(pictures))
    offset = len(directory) + 16 * len(pictures)
    for size, picture in zip(FAVICON_SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size, size, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def preview(page: Page) -> bytes:
    """It has no words, so that it suits every language."""
    fan = "".join(
        f'<svg class="card" data-card="{card}" style="position: absolute; left: 475px; top: 95px;'
        f' transform-origin: 50% 235%; rotate: {(place - 4.5) * 6.4}deg">'
        f'<use href="#{card}"/></svg>'
        for place, card in enumerate(GIN_HAND.split())
    )
    sprite = (IMAGES / "cards.svg").read_text()
    felt = "radial-gradient(var(--felt-light), var(--felt) 55%, var(--felt-deep))"
    body = f'<div style="height: 100vh; --card-width: 250px; background: {felt}">{fan}</div>'
    return photograph(page, body + sprite, 1200, 630, "jpeg")


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        pictures = {
            "icon-192.png": icon(page, 192),
            "icon-512.png": icon(page, 512),
            "icon-maskable.png": icon(page, 512, inset=12),
            "apple-touch-icon.png": icon(page, 180, inset=3),
            "favicon.ico": favicon(page),
            "preview.jpg": preview(page),
        }
    for name, picture in pictures.items():
        (IMAGES / name).write_bytes(picture)


if __name__ == "__main__":
    main()
