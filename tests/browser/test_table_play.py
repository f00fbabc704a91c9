"""Each way of handling the cards, and a link that fails, at a real table."""

import json

import pytest
from playwright.sync_api import expect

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
    sit_down(site.url, anna, boris, target=500)
    play_hand(anna, boris)
    expect(boris.page.locator("#next-hand")).to_be_focused()
    anna.press("next-hand")
    boris.press("next-hand")
    expect(boris.page.get_by_role("log")).to_contain_text("Hand 2 is dealt.")


def test_an_order_of_ones_own_survives_a_draw_and_a_reload(site, new_page):
    anna, boris = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    sit_down(site.url, anna, boris)
    player = to_move(anna, boris)
    *rest, last = player.cards()
    player.drag(player.card(last), player.card(rest[0]))
    assert player.cards() == [last, *rest]
    player.play("upcard")
    player.page.reload()
    player.wait_for_status("playing")
    assert player.cards() == [last, *rest, player.state["hand"]["drawn"]]
    player.press("sort")
    expect(player.page.locator("#sorting")).to_have_text("By melds")


class FaultyLink:
    """Stands between a page and its socket, and fails once, at the next move."""

    def __init__(self, page):
        self.fault = None
        self.moves = []
        page.route_web_socket("**/ws/tables/**", self.relay)

    def relay(self, client):
        server = client.connect_to_server()
        dead = []

        def upward(text):
            if json.loads(text)["type"] == "move":
                self.moves.append(text)
                fault, self.fault = self.fault, None
                if fault:
                    dead.append(fault)
                if fault == "answer lost":
                    server.send(text)
                if fault in ("answer lost", "move lost"):
                    client.close()
            if not dead:
                server.send(text)

        client.on_message(upward)
        server.on_message(lambda text: dead or client.send(text))


@pytest.mark.parametrize("fault", ["move lost", "answer lost", "silence"])
def test_a_move_over_a_failing_link_is_played_once(site, new_page, fault):
    anna, boris = TablePage(new_page(**STILL)), TablePage(new_page(**STILL))
    links = {table: FaultyLink(table.page) for table in (anna, boris)}
    sit_down(site.url, anna, boris)
    player = to_move(anna, boris)
    links[player].fault = fault
    player.play("upcard")
    assert to_move(anna, boris) is player
    assert [action["kind"] for action in player.state["hand"]["log"]] == ["upcard"]
    assert len(player.cards()) == 11
    if fault != "answer lost":
        assert len(links[player].moves) == 2
    expect(player.page.locator("#link-lost")).to_be_hidden()
    expect(player.page.locator("#notice")).to_be_empty()
