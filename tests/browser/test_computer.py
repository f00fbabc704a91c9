"""A match against the computer, its hints, and a match's review."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.known_deal import fix_first_deal
from tests.browser.layout import SIZES, misfits
from tests.browser.stage import KNOCK, Stage, dealt
from tests.browser.table_page import MARKUP, TablePage
from tests.support.player import Player, deal, play_move, sensible_move


def wait_for_my_turn(table):
    """The computer may move first, and knock at once."""
    while True:
        table.page.locator("#table:is(.my-turn, [data-status=between_hands])").wait_for()
        if table.state["status"] == "playing":
            return
        table.press("next-hand")
        table.wait_for_status("playing")


def test_one_click_starts_a_match_with_hints_and_an_instant_rematch(site, new_page):
    table = TablePage(new_page(reduced_motion="reduce"))
    page = table.page
    page.goto(site.plain_url)
    page.get_by_role("button", name="Start a match").click()
    wait_for_my_turn(table)
    expect(page.locator("#far-name")).to_have_text("Computer")
    expect(page.locator("#far-level")).to_have_text("medium")
    expect(page.locator("#near-presence")).to_be_visible()
    for absent in "#waiting", "#far-guest", "#far-presence", "#chat":
        expect(page.locator(absent)).to_be_hidden()

    table.play("upcard" if "upcard" in table.state["hand"]["legal"] else "stock")
    page.keyboard.press("h")
    expect(page.locator("#notice")).to_contain_text("Hint: ")
    (hint,) = (message for message in map(json.loads, table.frames) if message["type"] == "hint")
    assert bool(hint.get("reason")) != hint.get("stand_in", False)
    advised = page.locator("[data-marks~=advised]")
    expect(advised).to_have_attribute("data-key", hint["move"].split()[1][:2])
    table.play(hint["move"].partition(":")[0])
    expect(advised).to_have_count(0)

    with Player(site.url).connect({"id": table.state["id"]}):
        expect(page.locator("#chat")).to_be_visible()
    first = page.url
    table.resign()
    table.press("rematch")
    expect(page).not_to_have_url(first)
    table.wait_for_status("playing")


def blunder(state):
    """Keeps the most deadwood, and so never goes out."""
    discards = state["hand"]["discards"]
    return f"discard {max(discards, key=discards.get)}" if discards else sensible_move(state)


@pytest.fixture(scope="module")
def badly_played(site):
    """The page of a match in which the host threw away melds."""
    host, friend = Player(site.url, MARKUP), Player(site.url, "Anna")
    table = host.make_table(rules={"target": 10})
    fix_first_deal(site, table)  # as what a review finds depends on the cards
    friend.join(table)
    with host.connect(table) as north, friend.connect(table) as south:
        deal([north, south])
        while north.state["status"] == "playing":
            is_hosts = north.state["hand"]["legal"]
            play_move([north, south], blunder(north.state) if is_hosts else None)
        assert north.state["status"] == "finished"
    return f"{site.plain_url}/t/{table['id']}/"


def test_the_end_of_a_match_leads_to_its_review(site, badly_played, new_page):
    page = new_page(viewport=(390, 844), reduced_motion="reduce")
    page.goto(badly_played)
    page.get_by_role("button", name="Review").click()
    page.locator("#review-panel :is(progress, .split-chart)").wait_for()
    assert_accessible(page)
    site.wait_for_review(page.locator(".split-chart").is_visible)
    values = page.locator(".split-chart td:last-child").all_inner_texts()
    *parts, difference = (int(value.replace("−", "-")) for value in values)
    scores = json.loads(page.locator("#first-hand").text_content())["totals"][-1]
    assert sum(parts) == difference == scores[0] - scores[1]

    worst = page.locator(".seat-0 .costliest a").first
    cost = worst.locator(".grade").inner_text()
    worst.click()
    expect(page.locator("#advice")).to_contain_text(f"Mistake {cost}")
    address = re.sub(r"moves/(\d+)/", r"?move=\1", page.url)
    page.goto(address)
    expect(page.locator("#grade-slip")).to_contain_text(f"Mistake {cost} Better: ")
    expect(page.locator("#steps [aria-current] .grade")).to_have_text("Mistake")

    latvian = new_page(locale="lv", reduced_motion="reduce")
    latvian.goto(address)
    faults = set()
    for shown in page, latvian:
        for place in "a mistake", "the end":
            for width, height in SIZES[::-1]:
                shown.set_viewport_size({"width": width, "height": height})
                faults |= {f"{width}, {place}: {fault}" for fault in misfits(shown, False)}
            if place == "a mistake":
                assert_accessible(shown)
            shown.keyboard.press("End")
        shown.locator("#open-review").click()
        shown.locator("#review-panel summary").click()
        assert shown.locator("#review-dialog").evaluate("d => d.scrollWidth <= d.clientWidth")
        assert shown.locator("img[src=x]").count() == 0
    assert not faults, "\n".join(sorted(faults))
    assert_accessible(latvian)
    words = [
        set(shown.locator("#review-dialog").inner_text().splitlines()) for shown in (page, latvian)
    ]
    assert not {line for line in words[0] & words[1] if re.search("[a-z]", line)}


def test_the_table_says_when_medium_has_moved_for_hard(site, new_page):
    stage = Stage(page := new_page(), site, "Computer")
    stage.show(dealt(*KNOCK))
    expect(page.locator("#stand-in")).to_be_hidden()
    stage.show(dealt(*KNOCK), stand_in_moves=1)
    expect(page.locator("#stand-in")).to_be_visible()
    expect(page.locator("#stand-in")).to_contain_text("medium")
    stage.show(dealt(*KNOCK, "pass"), stand_in_moves=1)
    expect(page.locator("#stand-in")).to_be_hidden()
    expect(page.locator("#side-sheet")).to_contain_text("made 1 move for the hard one")
