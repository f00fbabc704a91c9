"""A tournament's table in a browser: arriving, a walkover, and being carried on."""

import re

from playwright.sync_api import expect

from tests.browser.table_page import MARKUP, TablePage
from tests.browser.test_looking_away import LOOK
from tests.browser.wake_locks import count_wake_locks, expect_wake_locks
from tests.support.event_players import enter_event
from tests.support.player import Player, deal

PHONE = {"viewport": (390, 844), "touch": True, "reduced_motion": "reduce"}


class Evening:
    """Anna plays in a browser, and programs are the organiser and everyone else."""

    def __init__(self, site, page, others=3, **fields):
        self.site, self.page, self.anna = site, page, TablePage(page)
        self.event, (self.organiser,) = enter_event(
            site.url, ["Host"], name=MARKUP, play=False, **{"format": "round_robin"} | fields
        )
        self.path = f"events/{self.event['id']}"
        page.goto(f"{site.plain_url}/e/{self.event['id']}/join/{self.event['invite']}/")
        page.locator("input[name=name]").fill("Anna")
        page.locator("main form .primary").first.click()
        page.wait_for_url(f"**/e/{self.event['id']}/")
        page.goto(f"{site.plain_url}/rules/")  # or the standings would carry her to her table
        self.players = [None, *(Player(site.url, f"Rival {n}") for n in range(1, others + 1))]
        for player in self.players[1:]:
            player.post(f"{self.path}/join", invite=self.event["invite"]).raise_for_status()
        self.organiser.post(f"{self.path}/start").raise_for_status()

    def pairing(self, hers=True):
        pairings = self.organiser.get(self.path).json()["rounds"][-1]
        return next(each for each in pairings if (0 in each["players"]) == hers)

    def open(self, pairing, page=""):
        self.page.goto(f"{self.site.plain_url}/t/{pairing['table']}/{page}")
        self.page.locator("#table[data-version]").wait_for()

    def rival(self, pairing):
        return self.players[max(pairing["players"])].connect({"id": pairing["table"]})

    def end(self, pairing, winner):
        answer = self.organiser.post(
            f"{self.path}/end-table", table=pairing["table"], winner=winner
        )
        answer.raise_for_status()


def test_a_player_is_dealt_in_only_while_looking_and_is_carried_on(site, new_page):
    page = new_page(**PHONE)
    evening = Evening(site, page)
    first, beside = evening.pairing(), evening.pairing(hers=False)
    page.add_init_script(f"if (!sessionStorage.looked) ({LOOK})(true); sessionStorage.looked = 1")
    evening.open(first)
    expect(page.locator("#in-tournament")).to_contain_text(f"{MARKUP} Round 1 of 3")
    expect(page.locator("#walkover-clock")).to_have_text(re.compile(r"\d:\d\d"))
    expect(page).to_have_title(re.compile("Your table is ready"))
    assert "calling" in page.locator("link[rel=icon]").get_attribute("href")
    with evening.rival(first) as rival:
        rival.send("ready")
        rival.until(lambda state: any(state["ready"]))
        expect(page.locator(".arrivals [data-if=ready]:visible")).to_have_count(1)
        expect(page.locator(".arrivals [data-if=here]:visible")).to_have_count(1)
        page.evaluate(LOOK, False)
        evening.anna.wait_for_status("playing")
        expect(page.locator("#open-onlooker")).to_have_count(0)
        page.evaluate(LOOK, True)  # which holds the pause
        rival.send("resign")
        evening.anna.wait_for_status("finished")
    expect(page.locator("#rematch")).to_be_hidden()
    expect(page.locator("#verdict #summons-standings")).to_be_visible()
    evening.end(beside, None)
    expect(page.locator("#summons-table")).to_be_visible()
    page.evaluate(LOOK, False)
    page.locator("#summons-stay").tap()
    expect(page.locator("#summons-count")).to_be_hidden()
    page.locator("#summons-go").tap()
    page.wait_for_url(f"**/t/{evening.pairing()['table']}/")
    expect(page.locator("#in-tournament")).to_contain_text("Round 2 of 3")


def test_the_screen_stays_on_before_the_deal_and_a_loser_can_read_how_to_stay(site, new_page):
    page = count_wake_locks(new_page(**PHONE))
    evening = Evening(site, page)
    evening.open(first := evening.pairing())
    expect_wake_locks(page, 1)
    evening.end(first, max(first["players"]))
    stay = page.locator("#verdict #summons-stay")
    expect(stay).to_be_visible()
    words = page.locator(".match-end").evaluate("slip => getComputedStyle(slip).color")
    expect(stay).to_have_css("color", words)
    stay.tap()
    evening.organiser.post(f"{evening.path}/end").raise_for_status()
    expect_wake_locks(page, 0)


def test_a_walkover_is_told_and_a_watcher_is_called_to_her_own_table(site, new_page):
    page = new_page(**PHONE)
    evening = Evening(site, page)
    first, beside = evening.pairing(), evening.pairing(hers=False)
    evening.open(first)
    evening.end(first, 0)
    expect(page.locator("#verdict")).to_contain_text(re.compile("Walkover: Rival . did not play"))
    page.wait_for_url(f"**/e/{evening.event['id']}/", timeout=40_000)

    pair = [evening.players[n].connect({"id": beside["table"]}) for n in beside["players"]]
    with pair[0], pair[1]:
        deal(pair)
        page.goto(f"{site.plain_url}/rules/")  # or the standings' socket could be the one heard
        evening.anna.frames.clear()
        with page.expect_websocket(lambda socket: "brief" in socket.url) as brief:
            evening.open(beside)
        if not any('"type":"event"' in frame for frame in evening.anna.frames):
            brief.value.wait_for_event("framereceived")
        evening.end(beside, None)
    expect(page.locator("#verdict")).to_contain_text("The organiser or the staff ended the match.")
    expect(page.locator("#summons-table")).to_be_visible()
    page.wait_for_url(f"**/t/{evening.pairing()['table']}/", timeout=40_000)

    evening.open(beside, "hands/1/")
    expect(page.locator("#in-tournament")).to_contain_text("Round 1 of 3")
    expect(page.locator("#summons-go")).to_have_attribute(
        "href", f"/t/{evening.pairing()['table']}/"
    )


def test_in_a_league_ready_takes_a_tap_and_the_clock_is_in_words(site, new_page):
    page = new_page(**PHONE)
    evening = Evening(site, page, all_at_once=True, turn_days=2)
    evening.open(first := evening.pairing())
    expect(page.locator("#walkover-clock")).to_have_text("42 days left")
    with evening.rival(first) as rival:
        rival.send("ready")
        expect(page.locator(".arrivals [data-if=ready]:visible")).to_have_count(1)
    expect(page.locator("#summons")).to_be_hidden()
    page.locator("#say-ready").tap()
    evening.anna.wait_for_status("playing")
    expect(page.locator(".clock:visible")).to_have_text("2 days left")
