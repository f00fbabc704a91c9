"""Learning from a lost hand, and the day's puzzle."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.layout import SIZES, misfits
from tests.browser.table_page import TablePage, TouchTablePage
from tests.browser.test_computer import blunder
from tests.support.processes import wait_until

PHONE = (360, 740)
UNSOLVED = "print(Puzzle.objects.filter(solution__isnull=True).count())"


def position_of(page):
    return json.loads(page.locator("#position").text_content())


def lose_a_hand(table):
    while True:
        table.page.locator(
            "#table:is(.my-turn, [data-status=between_hands], [data-status=finished])"
        ).wait_for()
        if table.state["status"] != "playing":
            return
        table.play(blunder(table.state))


def the_answer(page):
    page.locator("[data-shows]:visible").click()
    page.locator(".odds").wait_for()
    return page.locator("[data-advised]").get_attribute("data-advised")


def test_a_new_player_loses_learns_why_retries_and_meets_it_again(start_site, new_page):
    # Without the setting of its speed, the computer would not move within this test's patience.
    site = start_site(redis=False, env={"GINRUMMY_BOT_PAUSE": "99"})
    table = TouchTablePage(page := new_page(viewport=PHONE, touch=True, reduced_motion="reduce"))
    page.add_init_script("localStorage.setItem('ginrummy.pace', '0')")
    for _deal in range(8):  # The computer may go out before any clear mistake was made.
        page.goto(site.url)
        page.get_by_role("button", name="Start a match").tap()
        lose_a_hand(table)
        page.get_by_role("link", name="Lesson").tap()
        site.wait_for_review(page.locator("[data-advised]").is_visible)
        lesson = page.url
        if page.locator("#advice .mistake").count():
            site.wait_for_review(lambda: site.manage("shell", "-v0", "-c", UNSOLVED).strip() == "0")
            best = the_answer(page)
            if page.get_by_text("will come back in Practice").count():
                break

    page.goto(lesson)
    expect(page.locator("#advice p").first).not_to_be_empty()
    expect(page.locator(".odds, [data-marks~=advised]")).to_have_count(0)
    faced = position_of(page)["hand"]
    page.get_by_role("button", name="Try again").tap()
    table.make(best)
    expect(page.locator("#advice")).to_contain_text("That is the best move.")
    expect(page.locator(".odds small")).to_have_text(["your answer", "played"])

    for _mistake in range(16):
        page.goto(f"{site.url}/practice/")
        page.get_by_role("link", name="Put one right").tap()
        page.get_by_text("Your own mistake.").wait_for()
        if position_of(page)["hand"] == faced:
            break
        the_answer(page)
    assert position_of(page)["hand"] == faced


def test_the_computer_opens_at_once_though_its_script_comes_after_the_deal(start_site, new_page):
    site = start_site(redis=False, env={"GINRUMMY_BOT_PAUSE": "99"})
    table, late = TablePage(page := new_page()), []
    page.add_init_script("localStorage.setItem('ginrummy.pace', '0')")
    page.route("**/table/computer*.js", lambda route: late.append(route))
    for _deal in range(40):  # until the computer is first to move
        page.goto(site.url)
        late.clear()
        page.get_by_role("button", name="Start a match").click()
        page.locator("#table[data-status=playing]").wait_for()
        if table.state["hand"]["turn"] != table.state["seat"]:
            break
    assert table.state["hand"]["turn"] != table.state["seat"]
    wait_until(lambda: page.evaluate("1") and late, "the script to be asked for")[-1].continue_()
    expect(page.locator("#table.my-turn")).to_be_visible()


@pytest.mark.quick
def test_the_days_puzzle_is_answered_wrongly_offline_and_rightly(site, new_page):
    scout = new_page()
    scout.goto(f"{site.url}/puzzles/daily/")
    best = the_answer(scout)

    table = TablePage(page := new_page(viewport=PHONE, expect_errors=["ERR_INTERNET"]))
    page.goto(site.url)
    page.get_by_role("link", name="Today’s puzzle").click()
    expect(page).to_have_url(scout.url)
    expect(page.locator("#near-hand button").first).to_be_visible()
    page.context.set_offline(True)
    table.make(best)
    expect(page.locator("#unreachable")).to_be_visible()
    page.context.set_offline(False)
    table.make(best)
    expect(page.locator("#advice")).to_contain_text("Your streak: 1 day")
    expect(page.locator("#unreachable")).to_be_hidden()
    page.get_by_role("button", name="Share").click()
    expect(page.locator("#share-dialog input")).to_have_value(scout.url)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator(".question")).to_contain_text("Find the best move.")


@pytest.mark.parametrize("locale", ["en-US", "lv"])
def test_a_puzzle_fits_and_is_accessible_before_and_after_its_answer(site, new_page, locale):
    page, faults = new_page(locale=locale, reduced_motion="reduce"), set()
    page.goto(f"{site.plain_url}/practice/knock/")
    for is_asking in True, False:
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults |= {f"{width}, {is_asking}: {fault}" for fault in misfits(page, is_asking)}
            if page.locator("#advice").evaluate("it => it.scrollWidth > it.clientWidth"):
                faults.add(f"{width}: the odds scroll sideways")
        assert_accessible(page)
        if is_asking:
            the_answer(page)
    assert not faults, "\n".join(sorted(faults))
