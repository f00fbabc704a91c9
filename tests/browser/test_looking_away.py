"""A table tells whoever looks away, leaves or only watches what they would miss."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import DECK, PRESETS, Ending, parse_move
from tests.browser.stage import GIN, KNOCK, Stage, dealt, position
from tests.browser.table_page import TablePage, sit_down
from tests.support.player import Player

LOOK = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
CHOOSE_NOBODY = """(fields) => {
  for (const field of fields)
    if (field.type === "radio") field.checked = field.value === "nobody";
    else field.value = "nobody";
}"""
COUNT_TONES = """() => {
  const start = OscillatorNode.prototype.start;
  window.tones = 0;
  OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
}"""


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(reduced_motion="reduce"), site, "Boris")


def test_a_hidden_host_of_a_timed_table_is_called_by_title_icon_and_sound(site, new_page):
    anna = TablePage(page := new_page())
    page.goto(f"{site.plain_url}/new/?open")  # an open table has a clock
    page.locator("input[name=name]").fill("Anna")
    page.locator("#new-table .primary").click()
    page.wait_for_url("**/t/*/")
    table = {"id": page.url.split("/")[-2]}
    anna.wait_for_version(0)
    page.locator("#seat-free h2").click()
    page.evaluate(COUNT_TONES)
    page.evaluate(LOOK, True)
    friend = Player(site.url, "Boris")
    friend.join(table)
    with friend.connect(table) as boris:
        boris.send("ready")
        expect(page).to_have_title(re.compile("^● Boris has sat down"))
        icon = page.locator("link[rel=icon]")
        expect(icon).to_have_attribute("href", re.compile("logo-calling.svg$"))
        assert page.request.get(icon.get_attribute("href").replace(site.plain_url, site.url)).ok
        assert page.evaluate("tones") > 0
        page.evaluate(LOOK, False)
        anna.wait_for_status("playing")
        expect(icon).to_have_attribute("href", re.compile("logo.svg$"))
        assert "sat down" not in page.title()
        boris.send("resign")


def test_an_offer_of_a_rematch_ends_when_its_maker_leaves(site, new_page):
    anna, boris = (TablePage(new_page(reduced_motion="reduce")) for _ in range(2))
    sit_down(site.plain_url, anna, boris)
    anna.resign()
    anna.press("rematch")
    expect(boris.page.locator("#rematch")).to_have_text("Accept")
    expect(boris.page).to_have_title(re.compile("Anna offers a rematch"))
    anna.press("leave")
    expect(boris.page.locator(".rematch-news")).to_have_text("Anna has left.")
    expect(boris.page.locator("#rematch")).to_have_text("Rematch")


def test_a_refused_rematch_says_why(stage):
    stage.show(dealt(*KNOCK).end(Ending("resign", 0)))
    stage.press("rematch")
    [offer] = stage.wait_until_sent("rematch")
    stage.tell(type="error", code="too_many_tables", message="Finish one first.", id=offer["id"])
    expect(stage.page.locator(".rematch-news")).to_have_text("Finish one first.")


def test_a_spectator_sees_the_last_showdown_and_finishes_a_line_before_the_rematch(stage, site):
    page, here = stage.page, stage.page.url
    rematch = {"wanted": [True, True], "table": Player(site.url).make_table()["id"]}
    page.clock.install(time=0)
    page.clock.pause_at(60)
    stage.show(position(*GIN, target=10), seat=None)
    won = position(*GIN, "knock Kh", target=10)
    stage.show(won, seat=None)
    stage.show(won, seat=None, rematch=rematch)
    page.clock.run_for(5000)
    expect(page.locator(".rematch-news")).to_have_text("A rematch has begun.")
    page.locator("#chat-text").fill("What a fini")
    page.clock.run_for(3000)
    assert page.url == here
    page.locator("#chat-text").fill("")
    page.clock.run_for(1000)
    page.wait_for_url(f"**/t/{rematch['table']}/")


def test_a_players_half_typed_line_goes_along_to_the_rematch(stage, site):
    over, table = dealt(*KNOCK).end(Ending("resign", 0)), Player(site.url).make_table()["id"]
    stage.show(over)
    stage.page.locator("#chat-text").fill("Good ga")
    stage.tell(**stage.staged(over, rematch={"wanted": [True, True], "table": table}))
    stage.page.wait_for_url(f"**/t/{table}/")
    expect(stage.page.locator("#chat-text")).to_have_value("Good ga")


def test_after_a_showdown_a_spectator_is_shown_each_move_made_meanwhile(stage):
    page, knocked = stage.page, position(*KNOCK, "knock Kh")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    stage.show(position(*KNOCK), seat=None)
    stage.show(knocked, seat=None)
    match = knocked.deal(DECK)
    stage.tell(**stage.staged(match, seat=None))
    for move in "pass", "pass", "stock":
        match = match.play(parse_move(move))
        stage.tell(**stage.staged(match, seat=None))
    stage.tell(type="presence", seats=[True, True], watchers=7)
    expect(page.locator("#watcher-count")).to_have_text("7")
    page.clock.run_for(6100)
    for news in "", "Boris passed.", "Anna passed.", "Boris drew from the stock.":
        expect(page.locator("#progress")).to_contain_text("Hand 2")
        expect(page.locator("#last-turn")).to_have_text(news)
        page.clock.run_for(600)


def test_the_final_slip_explains_each_bonus_and_offers_the_replay(stage):
    rules = PRESETS["bonuses"].as_dict() | {"target": 10}
    won = position(*GIN, "knock Kh", **rules)
    stage.show(won, seat=1)
    points = won.scores[0]
    expect(stage.page.locator(".bonus-lines > *")).to_have_text(
        [
            *("Points from hands", f"0 : {points}"),
            *("Game bonus (for the win)", "0 : 100"),
            *("Box bonus (25 a hand won)", "0 : 25"),
            *("Shutout bonus (no hand lost)", "0 : 100"),
        ]
    )
    expect(stage.page.locator(".final")).to_contain_text(f"0 : {points + 225}")
    shown = stage.page.locator(".controls .button:visible")
    expect(shown).to_have_text(["Lobby", "Replay", "Review", "Rematch"])
    stage.show(won, annulled=True)
    expect(stage.page.locator(".annulled")).to_contain_text("does not count")


def test_a_private_table_whose_player_was_signed_out_is_not_called_closed(site, new_page):
    page = new_page()
    page.goto(f"{site.plain_url}/new/")
    page.locator("input[name=name]").fill("Anna")
    page.locator("[name=spectators]").evaluate_all(CHOOSE_NOBODY)
    page.locator("#new-table .primary").click()
    TablePage(page).wait_for_version(1)  # her page has said ready
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.plain_url}/accounts/sign-out/")
    other_tab.locator("main form button").last.click()
    expect(page.locator("#seat-lost")).to_be_visible()
    expect(page.locator("#link-gone")).to_be_hidden()
