"""Every page but the table is accessible, fits every screen, and is wholly translated."""

import re

import pytest

from tests.browser.axe import violations
from tests.browser.layout import SIZES
from tests.browser.table_page import MARKUP
from tests.browser.tour import CLUB_NAME, WIDEST_NAME, Tour, site_settings

REFUSED = "the server responded with a status of 4"
SAME_IN_LATVIAN = {
    "Gin Rummy",
    "Oklahoma",
    MARKUP,
    WIDEST_NAME,
    CLUB_NAME,
    "English",
    "Latviešu",
    "a@example.org",
}
WORDS = """() => {
    const found = [];
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())
        if (!walker.currentNode.parentElement.closest("[translate=no], script"))
            found.push(walker.currentNode.data);
    for (const name of ["aria-label", "title", "placeholder", "alt"])
        for (const node of document.querySelectorAll(`[${name}]`))
            found.push(node.getAttribute(name));
    return found;
}"""

# What is cut short or scrolls inside the page. The header's name is the reader's own, a wide
# table of standings is meant to scroll, and a projector or a table's strip gives a name one line.
CLIPPED = """() => [...document.querySelectorAll("body :not(svg *, input, select)")]
    .filter((node) => node.checkVisibility() && node.clientWidth > 1 && node.textContent.trim())
    .filter((node) => !node.matches(".account-menu bdi, .scrolls, .board *, .in-tournament bdi"))
    .filter((node) => node.matches(".button, .row, .panel, .tile, dt, th")
        || getComputedStyle(node).overflowX !== "visible")
    .filter((node) => node.scrollWidth > node.clientWidth + 1)
    .map((node) => `${node.className}: ${node.textContent.trim().slice(0, 30)}`)"""


def sentences(page):
    texts = (" ".join(text.split()) for text in page.evaluate(WORDS))
    parts = {part for text in texts for part in re.split(r"(?<=[.:)]) | · ", text)}
    return {part for part in parts if re.search(r"[A-Za-z]{2}", part)}


def faults(page, axe_size):
    if page.locator("[onerror]").count():
        yield "a name became markup"
    # axe passes no judgement on text over a gradient, so it gets the felt's lightest shade.
    page.evaluate("document.body.style.background = 'var(--felt-light)'")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"scrolls sideways at {width}x{height}"
        for part in page.evaluate(CLIPPED):
            yield f"clips at {width}x{height}: {part}"
        if (width, height) == axe_size:
            yield from violations(page)


@pytest.fixture
def new_tour(start_site, new_page, tmp_path):
    def new_tour(language):
        mail = tmp_path / language
        site = start_site(redis=False, env=site_settings(mail))
        page = new_page(locale=language, expect_errors=[REFUSED], reduced_motion="reduce")
        return Tour(site, mail, page, language)

    return new_tour


def test_every_page_in_both_languages(new_tour):
    english, latvian = new_tour("en"), new_tour("lv")
    found, naming = [], set()
    for stop, _ in zip(english.stops(), latvian.stops(), strict=True):
        # axe is slow: it sees each page on a phone, and on a desktop those that spread out.
        desktop = SIZES[-1] if "lobby" in stop or stop in ("rules", "my profile") else None
        found += [f"{stop}, en: {fault}" for fault in faults(english.page, desktop)]
        found += [f"{stop}, lv: {fault}" for fault in faults(latvian.page, SIZES[0])]
        shared = sentences(english.page) & sentences(latvian.page)
        found += [f"{stop}: untranslated: {text}" for text in shared - SAME_IN_LATVIAN]
        if MARKUP in shared:
            naming.add(stop)

    assert not found, "\n".join(found)
    assert naming >= {"busy lobby", "invite", "my lobby", "device link", "account"}
    assert naming >= {"watch", "leaderboard", "my profile", "new token"}
