"""Small courtesies of the table: against slips of the finger, and in what it tells when."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.engine import Ending, view
from tests.browser.stage import GIN, KNOCK, NO_MELDS, Stage, position
from tests.browser.table_page import TablePage
from tests.support.player import Player


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(viewport=(390, 844)), site, opponent="Boris")


def test_with_confirming_off_no_tap_throws_a_knock_away(stage):
    match = position(*KNOCK)
    assert "2d" not in view(match, 0).knocks
    stage.show(match)
    stage.switch("Confirm before discard")
    stage.select("2d")
    stage.select("7c")
    expect(stage.card("7c")).to_have_attribute("aria-pressed", "true")
    assert not [message for message in stage.sent if message["type"] == "move"]


def test_a_showdown_keeps_its_ending_until_the_lay_offs(stage):
    page, knocked = stage.page, position(*KNOCK, "knock Kh")
    page.clock.install(time=0)
    stage.show(position(*KNOCK))
    page.clock.pause_at(60)
    stage.show(knocked)
    assert page.locator("#verdict").inner_text() == "You knocked with 1."
    expect(page.locator("#near-score")).to_have_text("0")
    page.clock.run_for(2000)
    expect(page.locator("#near-score")).to_have_text(str(knocked.scores[0]))
    expect(page.locator("#verdict .sum")).to_be_visible()


def test_only_the_winner_gets_gold_and_a_gin_is_called_one(stage):
    won = position(*GIN, "knock Kh", target=10)
    for seat, look, heading in (0, "won", "You went gin!"), (1, "lost", "Anna went gin"):
        stage.show(won, seat=seat)
        expect(stage.page.locator(".match-end")).to_have_class(f"match-end {look}")
        expect(stage.page.locator(".hand-end h2")).to_have_text(heading)
    expect(stage.page.locator("#side .moves")).to_contain_text("Anna went gin, discarding")


def test_loose_cards_keep_their_kin_and_the_best_discard_is_shown(stage):
    match = position(*NO_MELDS)
    stage.show(match)
    assert " ".join(stage.cards()) == "Ac 3c 5c 7c 2h 4h 6h 8h Ts Qs Kc"
    expect(stage.page.locator("#near-deadwood")).to_have_text("66 → 56")


def test_an_absent_opponent_is_named_after_a_while(stage):
    stage.show(position(*KNOCK, "discard Kh"))
    for is_here, words in (False, "Boris is not connected"), (True, "Boris’s turn"):
        stage.tell(type="presence", seats=[True, is_here], watchers=0)
        expect(stage.page.locator("#task")).to_have_text(words)


def test_a_line_is_reported_and_the_tally_follows_the_match(site, new_page):
    host = Player(site.url, "Anna")
    table = host.make_table()
    boris = TablePage(new_page(reduced_motion="reduce"))
    page = boris.page
    with host.connect(table) as anna:
        anna.send("ready")
        boris.join(f"{site.plain_url}/t/{table['id']}/join/{table['invite']}/", "Boris")
        anna.send("chat", text="Something rude")
        page.get_by_role("button", name="Report").click()
        page.locator("#report-dialog [value=report]").click()
        expect(page.locator("#chat .speaker")).to_contain_text("Reported")
        anna.send("resign")
    for place in "#verdict .tally", "#side [data-tally]":
        expect(page.locator(place)).to_have_text("Head to head: you have won 1, lost 0")
    page.get_by_role("link", name="Replay", exact=True).click()
    page.locator("#table.replay[data-version]").wait_for()
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_contain_text("Anna resigned.")


def test_a_host_can_copy_an_onlookers_link_as_well_as_the_invite(stage):
    stage.show(position(*KNOCK), onlooker_key="k" * 20)
    stage.open("menu")
    stage.press("open-onlooker")
    stage.page.locator("#onlooker-dialog [data-share-copy]").click()
    expect(stage.page.locator("#onlooker-dialog .share-status")).to_have_text("The link is copied.")


def test_no_rematch_is_offered_against_a_closed_account(stage):
    over = position(*GIN, "knock Kh", target=1)
    stage.show(over)
    expect(stage.page.locator("#rematch")).to_be_visible()
    players = [{"name": "Anna", "guest": True}, {"name": "Boris", "guest": False, "closed": True}]
    stage.show(over, players=players)
    expect(stage.page.locator("#rematch")).to_be_hidden()


def test_a_spectator_who_catches_up_is_offered_no_hand_after_the_last(stage):
    page = stage.page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    stage.show(position(*GIN), seat=None)
    stage.show(first := position(*GIN, "knock Kh"), seat=None)
    last = replace(first, hand=position(*GIN).hand)
    over = last.end(Ending("resign", 0))
    for match in (last, over, over):
        stage.tell(**stage.staged(match, seat=None))
    page.locator("#skip-showdown").click()
    stage.wait_for_status("playing")
    page.clock.run_for(700)
    stage.wait_for_status("finished")
    expect(page.locator("#skip-showdown")).to_be_hidden()
