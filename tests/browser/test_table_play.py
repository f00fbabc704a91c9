"""Each way of handling the cards, and a link that fails, at a real table."""

import pytest
from playwright.sync_api import expect

from tests.browser.faulty_link import FaultyLink
from tests.browser.table_page import (
    DragTablePage,
    KeyboardTablePage,
    TablePage,
    play_hand,
    sit_down,
    to_move,
)

STILL = {"reduced_motion": "reduce"}


def test_a_hand_by_dragging_against_the_keyboard(site, new_page):
    anna, boris = DragTablePage(new_page(**STILL)), KeyboardTablePage(new_page(**STILL))
    sit_down(site.plain_url, anna, boris, target=500)
    boris.page.keyboard.press("ArrowRight")  # Anna may knock before he has had a card to choose
    play_hand(anna, boris)
    expect(boris.page.locator("#next-hand")).to_be_focused()
    anna.press("next-hand")
    boris.press("next-hand")
    expect(boris.page.locator("#announcements")).to_contain_text("Hand 2 is dealt.")


def test_an_order_of_ones_own_survives_a_draw_and_a_reload(site, new_page):
    anna, boris = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    sit_down(site.plain_url, anna, boris)
    player = to_move(anna, boris)
    *rest, last = player.cards()
    player.drag(player.card(last), player.card(rest[0]))
    assert player.cards() == [last, *rest]
    player.play("upcard")
    player.page.reload()
    player.wait_for_status("playing")
    assert player.cards() == [last, *rest, player.state["hand"]["drawn"]]
    own = player.cards()
    for sorting in "By melds", "By suit", "By rank", "My order":
        player.press("sort")
        expect(player.page.locator("#sorting")).to_have_text(sorting)
    assert player.cards() == own


def test_a_stale_tab_leaves_ones_own_order_alone(site, new_page):
    anna, boris = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    sit_down(site.plain_url, anna, boris)
    player = to_move(anna, boris)
    stale = TablePage(player.page.context.new_page())
    stale.page.clock.install()
    link = FaultyLink(stale.page)
    stale.watch(player)
    now = stale.page.evaluate("Date.now() / 1000")
    stale.page.clock.set_fixed_time(now)  # or on a slow machine the moment would have passed
    stale.page.clock.pause_at(now + 1)
    link.go_silent()
    player.play("upcard")
    drawn = player.state["hand"]["drawn"]
    first, *rest = (card for card in player.cards() if card != drawn)
    player.drag(player.card(first), player.card(rest[-1]))
    player.drag(player.card(drawn), player.card(rest[0]))
    own = player.cards()
    assert own.index(drawn) < 10
    expect(stale.page.locator("#sorting")).to_have_text("My order")
    assert stale.cards() == [card for card in own if card != drawn]
    player.page.reload()
    player.wait_for_status("playing")
    assert player.cards() == own


@pytest.mark.parametrize("fault", ["message lost", "answer lost", "silence"])
def test_a_move_over_a_failing_link_is_played_once(site, new_page, fault):
    anna, boris = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    links = {table: FaultyLink(table.page) for table in (anna, boris)}
    sit_down(site.plain_url, anna, boris)
    player = to_move(anna, boris)
    links[player].faults["move"] = fault
    player.play("upcard")
    assert to_move(anna, boris) is player
    assert [action["kind"] for action in player.state["hand"]["log"]] == ["upcard"]
    assert len(player.cards()) == 11
    if fault != "answer lost":
        assert len(links[player].sent("move")) == 2
    expect(player.page.locator("#link-lost")).to_be_hidden()
    expect(player.page.locator("#notice")).to_be_empty()


def test_a_phone_that_slept_catches_up_within_a_second(site, new_page):
    tables = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    links = {table: FaultyLink(table.page) for table in tables}
    for table in tables:
        table.page.clock.install()
    sit_down(site.plain_url, *tables)
    player = to_move(*tables)
    (sleeper,) = set(tables) - {player}
    # The page's own clock stands still but for the half second given to it after waking.
    sleeper.page.clock.pause_at(sleeper.page.evaluate("Date.now() / 1000 + 60"))
    links[sleeper].go_silent()
    player.play("pass")
    assert sleeper.version < player.version
    sleeper.page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    sleeper.page.clock.run_for(500)
    sleeper.wait_for_version(player.version)
    expect(sleeper.page.locator("#pass")).to_be_enabled()
