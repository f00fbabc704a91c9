"""The table under Hollywood and a fixed number of hands, on a small phone."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.engine import PRESETS, Line, Match, Rules, parse_move
from tests.browser.axe import assert_accessible
from tests.browser.layout import misfits
from tests.browser.stage import GIN, Stage, position, stock_drawn_out

HANDS = (0, 30), (1, 20), (0, 40), (0, 35), (1, 15), (0, 30)
CUT_OFF = "cells => cells.filter(cell => cell.scrollWidth > cell.clientWidth).length"


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(viewport=(360, 640), reduced_motion="reduce"), site, "Boris")


def about_to_go_gin(hands):
    match = Match(PRESETS["hollywood"], dealer=0)
    for winner, points in hands:
        match = match.with_line(Line("knock", winner, points))
    return replace(match, hand=position(*GIN).hand)


def test_hollywood_shows_the_current_game_and_a_sheet_of_three(stage):
    page, gin = stage.page, parse_move("knock Kh")
    stage.show(about_to_go_gin(HANDS[:5]))
    expect(page.locator("#progress")).to_have_text("Game 2 · to 100")
    expect(page.locator(".score b")).to_have_text(["15", "75"])
    stage.show(about_to_go_gin(HANDS[:3]).play(gin))
    expect(page.locator(".story")).to_contain_text("in games 1, 2, 3. That closes games 1, 2.")
    assert not list(misfits(page, holds_cards=False))

    stage.show(end := about_to_go_gin(HANDS).play(gin))
    last = f"{end.games[2].final[0]} : 0"
    expect(page.locator(".bonus-lines dd")).to_have_text(["280 : 45", "280 : 40", last])
    assert not list(misfits(page, holds_cards=False))
    page.locator("#open-sheet").click()
    rows = page.locator("#sheet-dialog tbody tr")
    expect(rows.nth(4).locator("td")).to_have_text(["", "–:15", ""])
    expect(rows.last).to_have_text(f"Final score{end.final[0]}:85")
    assert not page.locator("#sheet-dialog :is(td, th)").evaluate_all(CUT_OFF)
    assert_accessible(page)


def test_fixed_hands_are_counted_down_and_may_end_in_a_draw(stage):
    stage.show(position(*GIN, hands=5))
    expect(stage.page.locator("#progress")).to_have_text("Hand 1 of 5")
    drawn = stock_drawn_out(hands=1)
    stage.show(drawn)
    expect(stage.page.locator(".match-end h2")).to_have_text("Nobody wins")
    stage.show(drawn, rules=Rules(hands=5))
    expect(stage.page.locator(".match-end h2")).to_have_text("The match is a draw")
