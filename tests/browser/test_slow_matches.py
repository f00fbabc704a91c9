"""Several matches that are played over days, from a phone."""

import re

from playwright.sync_api import expect

from tests.browser.table_page import TablePage
from tests.support.player import Player


def left_with_the_turn(site, anna, name):
    """A slow match in which the opponent has played, written a line, and gone."""
    host = Player(site.url, name)
    match = host.make_table(turn_days=3)
    with host.connect(match) as seat:
        seat.send("ready")
        anna.page.goto(f"{site.url}/t/{match['id']}/join/{match['invite']}/")
        for field in anna.page.locator("input[name=name]").all():
            field.fill("Anna")
        anna.page.locator("main form .primary").click()
        anna.wait_for_status("playing")
        if not seat.until(lambda state: state["hand"])["hand"]["legal"]:
            anna.play("pass")
            seat.until(lambda state: state["hand"]["legal"])
        anna.page.goto(f"{site.url}/rules/")
        legal = seat.move("upcard")["hand"]["legal"]
        seat.move(next(move for move in legal if move.startswith("discard")))
        seat.send("chat", text="Your go")
        seat.read("chat")
    return f"{site.url}/t/{match['id']}/"


def test_next_table_goes_round_the_tables_that_wait_and_ends_in_the_lobby(site, new_page):
    anna = TablePage(page := new_page(viewport=(360, 740)))
    tables = {name: left_with_the_turn(site, anna, name) for name in ("Boris", "Cilda")}
    page.goto(site.url)
    rows = page.locator(".row-news")
    expect(rows).to_contain_text(["1 unread message"] * 2)
    expect(rows.first).to_contain_text(re.compile(r"Last move: (now|\d+ minutes? ago)"))

    page.goto(tables["Boris"])
    for name, address in tables.items():
        expect(page).to_have_url(address)
        expect(page.locator("#last-turn")).to_contain_text(f"{name} took the")
        expect(page.locator("#next-table")).to_be_hidden()
        if name == "Boris":
            anna.open("chat")
            expect(page.locator("#chat-lines .said")).to_have_text("Your go")
            page.keyboard.press("Escape")
        anna.play("stock")
        anna.play(next(move for move in anna.state["hand"]["legal"] if move.startswith("discard")))
        page.get_by_role("link", name="Next table").click()
    expect(page.get_by_text("No table is waiting for you now.")).to_be_visible()
    expect(page.locator(".row", has_text="unread message")).to_contain_text("Cilda")
