import re

import pytest
from playwright.sync_api import expect

from tests.browser.lobby_page import make_table, sit_down


@pytest.mark.quick
def test_three_clicks_and_one_deal_the_cards_on_plain_http(site, new_page):
    host, friend = new_page(), new_page(viewport=(390, 844), touch=True)
    invite = make_table(host, site.plain_url, "Anna")
    host.get_by_role("button", name="Copy link").click()
    expect(host.get_by_text("The link is copied.")).to_be_visible()

    friend.goto(invite)
    sit_down(friend, "Jānis")
    for page in (host, friend):
        expect(page.locator("#near-hand button")).to_have_count(10)

    host.goto(f"{site.plain_url}/new/")
    host.get_by_label("Points to win").focus()
    host.evaluate("addEventListener('paste', e => window.pasted = e.clipboardData.getData('text'))")
    host.keyboard.press("Control+V")
    assert host.evaluate("window.pasted") == invite


def test_house_rules_follow_the_preset_but_typed_ones_stay(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/new/")
    target, changed = page.get_by_label("Points to win"), page.locator("#rules-changed")
    page.get_by_role("radio", name="Oklahoma").check()
    expect(target).to_have_value("150")
    target.fill("60")
    page.get_by_role("radio", name="With bonuses").check()
    page.get_by_text("House rules").click()
    expect(page.get_by_label("Big gin bonus")).to_have_value("31")
    expect(changed).to_be_hidden()
    page.get_by_role("spinbutton", name="Knock limit").fill("5")
    expect(changed).to_be_visible()
    gin = page.get_by_role("spinbutton", name="Gin bonus", exact=True)
    gin.fill("7")
    for preset in ("Classic", "Oklahoma", "With bonuses"):
        page.get_by_role("radio", name=preset).check()
        expect(gin).to_have_value("7")

    page.get_by_label("Your name").fill("Anna")
    page.get_by_role("button", name="Make the table").click()
    rules = page.locator("#waiting .rules-in-force")
    expect(rules).to_contain_text(re.compile("first to 60 points.*5 or less.*earns 31", re.S))


def test_a_visitor_learns_that_the_table_was_cancelled(site, new_page):
    host, visitor = new_page(), new_page()
    make_table(host, site.url, "Anna", is_open=True)
    visitor.goto(host.url)
    expect(visitor.get_by_role("button", name="Sit down")).to_be_visible()
    host.get_by_role("button", name="Cancel the table").click()
    expect(host.get_by_text("The table is cancelled.")).to_be_visible()
    expect(visitor.get_by_text("The table is cancelled.")).to_be_visible()
    expect(visitor.get_by_role("button", name="Sit down")).to_be_hidden()


def test_the_lists_stay_live_across_a_restart_and_keep_the_focus(start_site, new_page):
    site = start_site()
    watcher, anna, marta = (new_page(expect_errors=["WebSocket", "net::ERR_"]) for _ in range(3))
    watcher.goto(site.url)
    site.restart()
    open_tables = watcher.get_by_role("region", name="Open tables").get_by_role("listitem")

    make_table(anna, site.url, "Anna", is_open=True)
    annas = open_tables.get_by_role("link", name="Anna")
    annas.focus()
    make_table(marta, site.url, "Marta", is_open=True)
    expect(open_tables).to_have_count(2)
    expect(annas).to_be_focused()

    marta.goto(site.url)
    expect(open_tables).to_have_count(1)
    marta.get_by_role("link", name="Anna").click()
    marta.get_by_role("button", name="Sit down").click()
    expect(open_tables).to_have_count(0)
    expect(watcher.get_by_role("region", name="Matches to watch")).to_contain_text("Marta")

    expect(marta.locator("#near-hand button")).to_have_count(10)
    mover, other = (marta, anna) if marta.locator("#pass").is_visible() else (anna, marta)
    other.goto(site.url)
    mine = other.get_by_role("region", name="Your matches")
    expect(mine).to_contain_text("Their turn")
    mover.locator("#pass").click()
    expect(mine.get_by_role("listitem").first).to_contain_text("Your turn")
    expect(other).to_have_title("(1) Gin Rummy")


def test_a_double_tap_makes_one_table_and_going_back_makes_another(site, new_page):
    page = new_page()
    for _ in range(2):
        page.go_back() if "/t/" in page.url else page.goto(site.url)
        page.get_by_role("button", name="Start a match").evaluate(
            "button => { button.click(); setTimeout(() => button.click()) }"
        )
        page.wait_for_url("**/t/*/")
    page.goto(site.url)
    expect(page.get_by_role("region", name="Your matches").get_by_role("listitem")).to_have_count(2)


def test_the_form_follows_the_number_of_players(site, new_page):
    page = new_page(viewport=(360, 740))
    page.goto(f"{site.url}/new/")
    target = page.get_by_label("Points to win")
    page.locator("[name=preset][value=hollywood]").check()
    page.locator("[name=seat][value=open]").check()
    for players, suggested in ("4", "125"), ("3", "100"):
        page.locator(f"[name=players][value='{players}']").check()
        expect(target).to_have_value(suggested)
    for gone in "[name=seat][value=open]", "[name=preset][value=hollywood]":
        expect(page.locator(gone)).to_be_hidden()
    target.fill("60")
    page.locator("[name=players][value='4']").check()
    expect(target).to_have_value("60")
    page.locator("[name=name]").fill("Anna")
    page.get_by_role("button", name="Make the table").click()
    expect(page).to_have_url(re.compile("/e/"))
    page.goto(site.url)
    expect(page.locator("[data-key=mine]")).to_contain_text("Partners · Classic · to 60 points")


@pytest.mark.parametrize("locale", ["en", "lv"])
def test_the_numbers_of_players_fit_their_tiles(site, new_page, locale):
    fits = """word => {
      const range = document.createRange();
      range.selectNodeContents(word);
      const [line, ...more] = range.getClientRects();
      const radio = word.closest("label").querySelector("input").getBoundingClientRect();
      return !more.length && line.right <= radio.left;
    }"""
    page = new_page(touch=True, locale=locale)
    page.goto(f"{site.url}/new/")
    for width in 320, 360, 390, 420:
        page.set_viewport_size({"width": width, "height": 740})
        words = page.locator(".how-many .tile b").all()
        assert [word.evaluate(fits) for word in words] == [True] * 3, width
