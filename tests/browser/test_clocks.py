"""Time at the table, and a server that cannot answer just now."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import Ending, parse_move
from tests.browser.stage import KNOCK, Stage, dealt, position
from tests.browser.table_page import TablePage
from tests.support.player import Player


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(reduced_motion="reduce"), site, opponent="Boris")


def test_the_clock_runs_hurries_and_finishes_a_turn(site, new_page):
    host = Player(site.url, "Anna")
    table = host.make_table(turn_seconds=5)
    boris, spectator = TablePage(new_page()), TablePage(new_page())
    spectator.page.goto(f"{site.plain_url}/t/{table['id']}/")
    with host.connect(table) as anna:
        anna.send("ready")
        boris.join(f"{site.plain_url}/t/{table['id']}/join/{table['invite']}/", "Boris")
        if anna.until(lambda state: state["hand"])["hand"]["legal"]:
            anna.move("pass")
        expect(boris.page.locator("#near-clock")).to_have_text(re.compile("0:0[1-5]"))
        expect(spectator.page.locator("#far-clock")).to_have_text(re.compile("0:0[1-5]"))
        expect(boris.page.locator("#alarm")).to_have_text(re.compile("[1-3] seconds? left"))
        expect(boris.page.locator("#last-turn")).to_contain_text("Your time ran out")
        expect(spectator.page.locator("#last-turn")).to_contain_text("Boris ran out of time")
        expect(boris.page.locator("#far-clock")).to_be_visible()
        expect(boris.page.locator("#near-clock")).to_be_hidden()
        anna.send("resign")


def test_warnings_countdowns_and_endings_are_put_in_words(stage):
    page = stage.page
    stage.show(dealt(*KNOCK), timeouts=[2, 0], clock={"allowed": 45, "left": 45})
    expect(page.locator("#warning")).to_contain_text("One more timeout forfeits the match.")
    stage.show(position(*KNOCK, "knock Kh"), clock={"allowed": 30, "left": 1})
    expect(page.locator("#next-deal")).to_have_text("Next deal in 0:00")
    for ending, words in {
        Ending("forfeit", 1): "You ran out of time three turns in a row.",
        Ending("abandoned", None): "The match was abandoned.",
        Ending("admin", None): "An administrator ended the match.",
    }.items():
        stage.show(dealt(*KNOCK).end(ending), timeouts=[3, 0])
        expect(page.locator("#verdict")).to_contain_text(words)


def by_the_clock(match, *moves):
    for move in moves:
        match = match.play(parse_move(move), by_clock=True)
    return match


@pytest.mark.parametrize(
    ("open_pile", "told"),
    [(True, "discarded the king of hearts"), (False, "played your last turn")],
)
def test_whoever_comes_back_is_told_what_the_clock_did_beside_the_news(stage, open_pile, told):
    page = stage.page
    match = by_the_clock(position(*KNOCK, open_pile=open_pile), "discard Kh")
    match = match.play(parse_move("stock")).play(parse_move("discard Kd"))
    stage.show(match, timeouts=[2, 0])
    stage.reload()
    expect(page.locator("#warning")).to_have_text(
        f"Your time ran out, so the clock {told}. One more timeout forfeits the match."
    )
    expect(page.locator("#last-turn")).to_be_visible()
    expect(page.locator("#last-turn")).to_contain_text("discarded the king of diamonds")
    expect(page.locator("#side .moves")).not_to_contain_text("You discarded")
    for seat in 1, None:
        stage.show(match, seat=seat, timeouts=[2, 0])
        expect(page.locator("#warning")).to_have_text(
            "If Anna runs out of time again, they forfeit the match."
        )
    stage.show(match)
    expect(page.locator("#warning")).to_be_hidden()


@pytest.mark.parametrize("open_pile", [True, False])
def test_a_move_shows_that_it_waits_and_that_the_clock_overtook_it(stage, open_pile):
    page, match = stage.page, position(*KNOCK, open_pile=open_pile)
    stage.show(match)
    stage.make("discard Ah")
    expect(page.locator("#task")).to_have_text("Sending your move…")
    expect(page.locator('[data-key="Ah"]')).to_have_css("outline-style", "dashed")
    match = by_the_clock(match, "discard Kh")
    stage.show(match, timed_out=0, timeouts=[1, 0])
    expect(page.locator("#warning")).to_have_text("Your move came too late.")
    expect(page.locator("#task")).to_have_text("Boris’s turn")
    stage.show(match.play(parse_move("stock")), timeouts=[1, 0])
    expect(page.locator("#warning")).to_contain_text("Your move came too late. Your time ran out")


def test_a_move_that_another_page_overtook_is_not_dropped_in_silence(stage):
    for made, notice in ("Kh", "Another page of yours made this move first."), ("Ah", ""):
        stage.show(position(*KNOCK))
        stage.make("discard Ah")
        stage.show(position(*KNOCK, f"discard {made}"))
        expect(stage.page.locator("#notice")).to_have_text(notice)
        expect(stage.page.locator("#warning")).to_be_hidden()


def test_a_player_kept_waiting_is_offered_an_end_when_the_time_comes(stage):
    page = stage.page
    page.clock.install(time="2030-01-01T00:00:00Z")
    stage.show(position(*KNOCK, "discard Kh"), abandon_at="2030-01-01T00:10:00Z")
    expect(page.locator("#abandon")).to_be_hidden()
    page.clock.fast_forward("10:01")
    stage.press("abandon")
    page.locator("#abandon-dialog .danger").click()
    stage.wait_until_sent("abandon")


def test_a_move_is_sent_again_until_the_server_can_take_it(stage):
    stage.show(position(*KNOCK))
    stage.make("discard Kh")
    [move] = stage.wait_until_sent("move")
    stage.tell(type="error", code="try_again", message="Try again.", id=move["id"])
    expect(stage.page.locator("#link-busy")).to_be_visible()
    first, second = stage.wait_until_sent("move", times=2)
    assert first == second
    stage.show(position(*KNOCK, "discard Kh"))
    expect(stage.page.locator("#link-busy")).to_be_hidden()


def test_a_socket_that_comes_back_as_someone_else_drops_its_move(stage):
    stage.show(position(*KNOCK))
    stage.make("discard Kh")
    stage.wait_until_sent("move")
    stage.come_back_as(seat=None)
    stage.hang_up(4401)
    expect(stage.page.locator("#seat-lost")).to_be_visible()
    expect(stage.page.locator("#table")).to_have_attribute("aria-busy", "false")
    assert len(stage.wait_until_sent("move")) == 1


def test_a_page_over_the_limit_says_why_and_comes_back(start_site, new_page):
    site = start_site(redis=False, env={"GINRUMMY_SPECTATORS_PER_TABLE": "1"})
    table = Player(site.url).make_table()
    page = new_page()
    page.clock.install()
    with Player(site.url).connect(table):
        page.goto(f"{site.plain_url}/t/{table['id']}/")
        expect(page.locator("#link-refused")).to_contain_text("no room for more spectators")
    page.clock.fast_forward("01:30")
    page.locator("#table[data-version]").wait_for()
    expect(page.locator("#link-refused")).to_be_hidden()


def test_a_win_is_claimed_after_its_countdown_and_each_forfeit_has_its_reason(stage):
    page = stage.page
    match, timed = dealt(*KNOCK, "pass"), {"turn_seconds": 60, "claims": True}
    stage.show(match, **timed, claim_clock={"allowed": 60, "left": 50})
    expect(page.locator("#claim-clock")).to_be_visible()
    expect(page.locator("#claim")).to_be_hidden()
    stage.show(match, **timed, claim_clock={"allowed": 60, "left": 0.2})
    page.locator("#claim").click()
    stage.wait_until_sent("claim")

    stage.show(match, **timed, timeouts=[0, 1], timeouts_total=[0, 4])
    expect(page.locator("#claim-news")).to_be_hidden()
    expect(page.locator("#warning")).to_contain_text("Boris has run out of time 4 times.")
    stage.show(match, **timed, timeouts_total=[5, 0])
    expect(page.locator("#warning")).to_contain_text("You have run out of time 5 times.")
    for in_a_row, in_all, reason in (
        (0, 1, "Boris was gone for a minute"),
        (2, 2, "Boris was gone for a minute"),
        (0, 6, "Boris ran out of time six times."),
        (2, 3, "Boris lost on time."),
    ):
        counts = {"timeouts": [0, in_a_row], "timeouts_total": [0, in_all]}
        stage.show(match.end(Ending("forfeit", 0)), **timed, **counts)
        expect(page.locator("#verdict")).to_contain_text(reason)
