"""Two friends and a spectator, in three browsers, against Daphne and Redis."""

import json

from playwright.sync_api import expect

from tests.browser.table_page import (
    TablePage,
    TouchTablePage,
    play_hand,
    sit_down,
    to_move,
)
from tests.support.player import cards_named


def assert_nothing_hidden_reached(watcher):
    public = {}
    for text in watcher.frames:
        hand = json.loads(text).get("hand")
        if hand is None:
            assert not cards_named(text)
        elif hand["result"] is None:
            thrown = public.setdefault(hand["number"], set())
            thrown |= {*hand["pile"], *(action["card"] for action in hand["log"])}
            assert cards_named(text) <= thrown
    assert public


def test_two_friends_play_a_match_while_a_third_watches(site, new_page):
    anna = TablePage(new_page(viewport=(844, 390), reduced_motion="reduce"))
    boris = TouchTablePage(new_page(viewport=(390, 844), touch=True, reduced_motion="reduce"))
    watcher = TablePage(new_page(viewport=(360, 640), reduced_motion="reduce"))
    everyone = anna, boris, watcher
    sit_down(site.plain_url, anna, boris, target=1)
    watcher.page.goto(anna.page.url.partition("?")[0])
    watcher.wait_for_status("playing")
    expect(anna.page.get_by_role("img", name="1 spectator")).to_be_visible()

    while not (player := to_move(*everyone)).state["hand"]["drawn"]:
        player.play()
    held = player.cards()
    player.page.reload()
    player.wait_for_status("playing")
    assert len(held) == 11
    assert player.cards() == held
    assert set(watcher.cards("body")) == set(watcher.state["hand"]["pile"])
    assert watcher.cards("#near-hand") == watcher.cards("#far-hand") == []

    play_hand(*everyone)
    while anna.state["status"] != "finished":
        assert len(watcher.cards("#near-hand") + watcher.cards("#far-hand")) == 20
        anna.press("next-hand")
        expect(boris.page.locator("#far-ready")).to_be_visible()
        boris.press("next-hand")
        anna.wait_for_status("playing")
        play_hand(*everyone)

    state = anna.state
    winner, loser = (anna, boris) if state["winner"] == 0 else (boris, anna)
    name = state["players"][state["winner"]]["name"]
    expect(winner.page.locator("#verdict")).to_contain_text("You win the match!")
    expect(winner.page.locator("#near-score")).to_have_text(str(max(state["scores"])))
    for table in loser, watcher:
        expect(table.page.locator("#verdict")).to_contain_text(f"{name} wins the match")
        expect(table.page.locator(".sum .total")).to_have_text(str(state["sheet"][-1]["points"]))
    boris.open("sheet")
    expect(boris.page.locator("#sheet-dialog tbody tr")).to_have_count(len(state["sheet"]) + 1)
    assert_nothing_hidden_reached(watcher)


def test_resigning_ends_the_match_for_both(site, new_page):
    anna, boris = TablePage(new_page()), TablePage(new_page())
    sit_down(site.plain_url, anna, boris)
    anna.resign()
    expect(anna.page.locator("#verdict")).to_contain_text("Boris wins the matchYou resigned.")
    expect(boris.page.locator("#verdict")).to_contain_text("You win the match!Anna resigned.")
    expect(boris.page.locator(".final")).to_have_text("\u2068Boris\u2069 0 : 0 \u2068Anna\u2069")
