"""Play anyone, regulars and blocks, by the words that a visitor reads."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import TablePage, sit_down


def tap_play_anyone(page, site):
    page.goto(site.url)
    page.get_by_role("button", name="Play anyone").click()


def expect_at_one_table(*pages):
    for page in pages:
        expect(page.locator("#near-hand button")).to_have_count(10)
        expect(page.locator("#seeking")).to_be_hidden()
    assert len({page.url for page in pages}) == 1


def test_two_strangers_meet_with_one_tap_each(start_site, new_page):
    site = start_site()
    first, second = new_page(), new_page(viewport=(390, 844), touch=True)
    tap_play_anyone(first, site)
    expect(first.get_by_text("Looking for an opponent…")).to_be_visible()
    tap_play_anyone(second, site)
    expect_at_one_table(first, second)


def test_a_place_is_held_during_a_match_with_the_computer(start_site, new_page):
    site = start_site()
    first, second = new_page(viewport=(360, 640)), new_page()
    tap_play_anyone(first, site)
    first.get_by_role("button", name="Play the computer meanwhile").click()
    expect(first.locator("#near-hand button")).to_have_count(10)
    first.reload()
    expect(first.get_by_text("Looking for an opponent…")).to_be_visible()
    second.goto(site.url)
    second.get_by_role("region", name="Open tables").get_by_role("listitem").wait_for()
    second.get_by_role("button", name="Play anyone").click()
    expect(first).to_have_title(re.compile("An opponent is here!"))
    with first.expect_navigation():
        first.get_by_role("link", name="Play", exact=True).click()
    expect_at_one_table(first, second)


def test_whoever_stops_looking_leaves_the_other_looking(start_site, new_page):
    site = start_site()
    first, second = new_page(), new_page(expect_errors=["WebSocket"])
    tap_play_anyone(first, site)
    first.get_by_text("Looking for an opponent…").wait_for()
    first.goto(f"{site.url}/rules/")
    second.goto(site.url)
    second.get_by_role("region", name="Open tables").get_by_role("listitem").wait_for()
    second.get_by_role("button", name="Play anyone").click()
    expect(first.get_by_text("An opponent is here!")).to_be_visible()
    expect(second.get_by_text("you go on looking")).to_be_visible()
    first.get_by_role("button", name="Stop").click()
    expect(second.get_by_text("Your opponent did not come")).to_be_visible()
    expect(first.locator("#seeking")).to_be_hidden()
    expect(first).to_have_url(f"{site.url}/rules/")


@pytest.mark.parametrize("way", ["menu", "chat"])
def test_a_block_at_the_table_silences_the_chat_until_it_is_lifted(site, new_page, way):
    anna, boris = TablePage(new_page()), TablePage(new_page())
    sit_down(site.url, anna, boris)
    page, table = anna.page, anna.page.url
    lines = page.locator("#chat-lines .said")
    anna.say("hello")
    expect(lines).to_have_count(1)
    boris.say("insult")
    expect(lines).to_have_text(["hello", "insult"])
    if way == "menu":
        anna.open("menu")
        page.get_by_role("button", name="Block your opponent").click()
    else:
        page.locator("#chat-lines .report").click()
        page.get_by_role("button", name="Block its author").click()
    page.get_by_role("button", name="Block", exact=True).click()
    page.get_by_role("dialog", name="You have blocked").get_by_role("button").click()
    boris.say("another")
    expect(boris.page.locator("#chat-lines .said")).to_have_count(3)
    anna.say("bye")
    expect(lines).to_have_text(["hello", "bye"])

    page.goto(f"{site.url}/blocked/")
    page.get_by_role("button", name="Unblock").click()
    page.get_by_text("You have unblocked Boris").wait_for()
    page.goto(table)
    expect(lines).to_have_count(4)


def test_a_regular_who_is_online_is_challenged_in_one_tap(site, new_page):
    anna, boris = TablePage(new_page()), TablePage(new_page())
    sit_down(site.url, anna, boris)
    boris.resign()
    anna.wait_for_status("finished")
    for each in anna, boris:
        each.page.goto(site.url)
    anna.page.get_by_role("region", name="Regulars").get_by_role("button", name="Challenge").click()
    boris.page.get_by_role("button", name="Accept").click()
    expect_at_one_table(anna.page, boris.page)
