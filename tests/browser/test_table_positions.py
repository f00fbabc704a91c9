"""Positions that a fair deal seldom brings. The page is the site's; its state is staged."""

import pytest
from playwright.sync_api import expect

from games.engine import view
from tests.browser.stage import (
    GIN,
    KNOCK,
    NO_MELDS,
    TWO_WAYS,
    Stage,
    dealt,
    position,
    stock_drawn_out,
)
from tests.browser.table_page import MARKUP


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(reduced_motion="reduce"), site)


@pytest.mark.quick
def test_a_knock_offers_its_arrangements(stage):
    match = position(*TWO_WAYS)
    ways = view(match, 0).knocks["Kh"]
    stage.show(match)
    stage.select("Kh")
    stage.press("knock")
    choices = stage.page.get_by_role("radio")
    expect(choices).to_have_count(len(ways))
    expect(choices.first).to_be_checked()
    choices.nth(1).check()
    stage.confirm()
    assert stage.moves_sent() == [ways[1].move]


def test_throwing_away_gin_asks_first(stage):
    stage.show(position(*GIN))
    expect(stage.page.locator("#knock")).to_have_text("Gin")
    stage.make("discard 2d")
    stage.page.get_by_role("button", name="Go gin").click()
    assert stage.moves_sent() == ["knock Kh"]


def test_the_card_just_taken_says_why_it_stays(stage):
    stage.show(position(*KNOCK))
    stage.select("Ks")
    expect(stage.page.locator("#notice")).to_contain_text("You just took this card")
    expect(stage.page.locator("#discard")).to_be_disabled()
    stage.select("Kh")
    expect(stage.page.locator("#near-deadwood")).to_have_text("11 → 1")


@pytest.mark.quick
def test_the_showdown_lays_off_and_spells_out_the_sum(stage):
    stage.show(position(*KNOCK, "knock Kh"))
    assert "2d 3d 4d 5d 6d" in " ".join(stage.cards())
    expect(stage.page.locator(".sum b")).to_have_text(["37", "1", "36"])
    expect(stage.page.locator("#verdict")).to_contain_text(f"{MARKUP} laid off 2 cards.")


def test_terms_explain_themselves_by_tap_hover_and_keyboard(site, new_page):
    stage = Stage(new_page(viewport=(390, 844), touch=True), site)
    page, definition = stage.page, stage.page.locator("#definition")
    stage.show(position(*KNOCK))
    page.locator("#near-count").tap()
    expect(definition).to_contain_text("The cards outside your melds")
    page.locator("#task").tap()
    expect(definition).to_be_hidden()
    page.locator("#stock-count").hover()
    expect(definition).to_contain_text("The face-down cards")
    page.mouse.move(-1, -1)  # or the knock would jolt the table under it, and close the note
    stage.show(position(*KNOCK, "knock Kh"))
    page.locator("#verdict [aria-describedby^=meaning-lay]").wait_for()  # the verdict's second act
    page.locator("#verdict h2 .explained").focus()
    page.keyboard.press("Tab")
    expect(definition).to_contain_text("Lay-off")
    page.keyboard.press("Escape")
    expect(definition).to_be_hidden()
    page.locator("#open-rules").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The first to 100 points wins.")


def test_tips_stop_after_three_hands_or_when_dismissed(stage):
    tip = stage.page.locator("#tip")
    for _ in range(3):
        stage.show(position(*KNOCK))
        expect(tip).to_contain_text("You may knock to end the hand")
        stage.show(position(*KNOCK, "knock Kh"))
    stage.show(position(*KNOCK))
    expect(tip).to_be_hidden()
    stage.switch("Tips for beginners")
    stage.press("no-tips")
    stage.reload()
    expect(tip).to_be_hidden()


def test_settings_take_effect_and_are_remembered(stage):
    page = stage.page
    stage.show(position(*NO_MELDS))
    club = stage.card("3c").locator(".card")
    expect(club).to_have_css("color", "rgb(28, 36, 33)")
    for name in "Sound", "Four-colour deck", "Automatic arranging", "Confirm before discard":
        stage.switch(name)
    stage.open("menu")
    page.get_by_role("button", name="Latviešu").click()
    expect(page.locator("#sorting")).to_have_text("Pēc masta")
    expect(club).to_have_css("color", "rgb(27, 122, 54)")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    stage.select("Qs")
    assert stage.moves_sent() == ["discard Qs"]


def test_the_last_chance_warns_and_may_be_passed(stage):
    match = stock_drawn_out(last_chance=True)
    stage.show(match, seat=match.turn)
    expect(stage.page.locator("#stock-count")).to_have_text("2 Running out")
    expect(stage.page.locator("#stock")).to_be_disabled()
    stage.press("pass")
    assert stage.moves_sent() == ["pass"]


def test_the_pile_opens_only_if_the_rules_allow_and_the_news_is_the_latest(stage):
    moves = "pass", "pass", "stock", "discard Kh"
    stage.show(dealt(*KNOCK, *moves, open_pile=False))
    expect(stage.page.locator("#open-pile")).to_be_hidden()
    expect(stage.page.locator("#last-turn")).to_have_text("You discarded the king of hearts.")
    stage.show(dealt(*KNOCK, *moves))
    stage.open("pile")
    assert stage.cards("#pile-cards") == ["Kh", "Ks"]
