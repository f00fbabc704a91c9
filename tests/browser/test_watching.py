"""A spectator, an onlooker, and a replay of a stored or an uploaded record."""

import json
import re

import pytest
from playwright.sync_api import expect

from games import engine
from tests.browser.axe import assert_accessible
from tests.browser.known_deal import fix_first_deal
from tests.browser.layout import SIZES, misfits
from tests.browser.table_page import MARKUP, TablePage
from tests.support.player import Player, cards_named, deal, play_hand, play_move, seat_two


@pytest.fixture(scope="module")
def going_on(site):
    """A match in its third hand: its page, its record so far, and the players' sockets."""
    host, friend = Player(site.url, "Anna"), Player(site.url, MARKUP)
    table = host.make_table(rules={"target": 1000})
    fix_first_deal(site, table)  # in which both draw from the stock
    friend.join(table)
    with host.connect(table) as north, friend.connect(table) as south:
        for _ in range(2):
            play_hand([north, south])
        deal([north, south])
        play_move([north, south])
        yield f"{site.plain_url}/t/{table['id']}/", host.record(table), [north, south]


def dealt_to(record, number, seat):
    hand = record["hands"][number - 1]
    start = 10 if seat == hand["dealer"] else 0
    return set(hand["deck"].split()[start : start + 10])


def test_a_spectator_steps_back_and_returns_to_live(going_on, new_page):
    url, record, sockets = going_on
    spectator = TablePage(new_page(reduced_motion="reduce"))
    page = spectator.page
    page.goto(url)
    expect(page.locator("#progress")).to_contain_text("Hand 3")
    expect(page.locator("#side .moves li")).to_have_count(len(sockets[0].state["hand"]["log"]))
    spectator.press("flip")
    expect(page.locator("#near-name")).to_have_text(MARKUP)
    assert not spectator.cards() + spectator.cards("#far-hand")

    spectator.press("earlier-hands")
    expect(page.locator("#progress")).to_contain_text("Hand 2")
    assert set(spectator.cards()) == dealt_to(record, 2, 1)  # still flipped
    assert set(spectator.cards("#far-hand")) == dealt_to(record, 2, 0)
    expect(page.locator("#following-hand")).to_be_disabled()
    version = play_move(sockets)["version"]
    page.get_by_role("link", name="Back to live").click()
    spectator.wait_for_version(version)
    page.locator("#side .sheet a").first.click()
    expect(page).to_have_url(f"{url}hands/1/")


def test_a_spectator_has_time_for_a_showdown_and_a_replay_learns_of_it(site, new_page):
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    spectator, replay = TablePage(new_page(reduced_motion="reduce")), new_page()
    with host.connect(table) as north, friend.connect(table) as south:
        play_hand([north, south])
        deal([north, south])
        spectator.page.clock.install(time=0)
        spectator.page.clock.pause_at(3600)
        spectator.page.goto(f"{site.plain_url}/t/{table['id']}/")
        spectator.wait_for_status("playing")
        replay.goto(f"{spectator.page.url}hands/1/")
        expect(replay.locator("#following-hand")).to_be_disabled()
        while north.state["status"] == "playing":
            play_move([north, south])
        spectator.wait_for_status("between_hands")
        deal([north, south])
        expect(spectator.page.locator("#skip-showdown")).to_be_visible()
        expect(spectator.page.locator("#progress")).to_contain_text("Hand 2")
        spectator.page.clock.fast_forward(6000)
        expect(spectator.page.locator("#progress")).to_contain_text("Hand 3")
    expect(replay.locator("#following-hand")).to_be_enabled()


def test_a_replay_left_alone_stops_looking_for_new_hands_until_it_is_touched(going_on, new_page):
    page, looks = new_page(reduced_motion="reduce"), []
    page.on("request", lambda request: "format=json" in request.url and looks.append(request))
    page.clock.install()
    page.goto(f"{going_on[0]}hands/2/")
    TablePage(page).wait_for_version(0)
    with page.expect_request_finished(lambda request: "format=json" in request.url):
        page.clock.fast_forward("11:00")
    before = len(looks)
    page.clock.run_for("05:00")
    assert len(looks) == before
    with page.expect_request(re.compile("format=json")):
        page.keyboard.press("ArrowRight")
        page.clock.fast_forward("00:30")


def test_a_replay_steps_plays_scrubs_and_links_to_a_move(going_on, new_page):
    url, record, _ = going_on
    replay = TablePage(new_page(reduced_motion="reduce"))
    page = replay.page
    page.goto(f"{url}hands/")
    replay.wait_for_version(0)
    page.keyboard.press("ArrowRight")
    replay.press("step-forward")
    replay.wait_for_version(2)
    replay.press("play")
    expect(page.locator("#step-count")).to_have_text(re.compile(r"^[4-9] /"))
    page.keyboard.press("End")
    last = len(record["hands"][0]["moves"])
    replay.wait_for_version(last)
    expect(page.locator("#verdict .hand-end")).to_be_visible()
    positions = list(engine.positions(engine.read_record(json.dumps(record).encode())))
    expect(page.locator("#near-score")).to_have_text(str(positions[last + 1].scores[0]))
    dealt = engine.deadwood(positions[1].hand.held[0])
    assert (
        page.locator("#deadwood-chart svg").get_attribute("aria-label").startswith(f"Anna: {dealt}")
    )

    page.locator("#scrubber").fill("3")
    page.locator("#viewpoint").select_option(label=f"As {MARKUP}")
    expect(page).to_have_url(f"{url}hands/1/?move=3&seat=1")
    page.reload()
    replay.wait_for_version(3)
    assert set(replay.cards()) == set(positions[4].hand.held[1])
    assert not replay.cards("#far-hand")
    expect(page.locator("#deadwood-chart .key:not(.mark) bdi")).to_have_text([MARKUP])
    draws = page.locator("#steps button", has_text="from the stock")
    expect(draws.filter(has_text="Anna").first).to_contain_text("Anna drew from the stock.")
    expect(draws.filter(has_text=MARKUP).first).to_contain_text(re.compile(r"drew the \w+ of"))

    page.keyboard.press("Shift+ArrowRight")
    expect(page).to_have_url(f"{url}hands/2/?seat=1")
    assert set(replay.cards()) == dealt_to(record, 2, 1)
    replay.open("menu")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text()) == record


@pytest.mark.parametrize("locale", ["en-US", "lv"])
def test_a_replay_fits_and_is_accessible(going_on, new_page, locale):
    replay = TablePage(new_page(locale=locale, reduced_motion="reduce"))
    page, faults = replay.page, set()
    page.goto(f"{going_on[0]}hands/1/?move=3")
    for key in "v", "End":
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults |= {f"{width}, before {key}: {fault}" for fault in misfits(page, False)}
        page.keyboard.press(key)
    assert_accessible(page)
    for width, height in SIZES[::-1]:
        page.set_viewport_size({"width": width, "height": height})
        faults |= {f"{width}, at the end: {fault}" for fault in misfits(page, False)}
    assert not faults, "\n".join(sorted(faults))
    for dialog in "study", "menu":
        replay.open(dialog)
        assert_accessible(page)
        page.keyboard.press("Escape")
    assert page.locator("img[src=x]").count() == 0


def test_an_uploaded_record_is_replayed_and_outlasts_a_refusal(site, going_on, new_page):
    record = going_on[1]
    replay = TablePage(new_page(reduced_motion="reduce", expect_errors=["status of (429|503)"]))
    page = replay.page
    page.goto(f"{site.plain_url}/records/upload/")
    saved = json.dumps(record, indent=1).replace("\n", "\r\n").encode("utf-16")
    page.get_by_label("Record").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": saved}
    )
    page.get_by_role("button", name="Show the replay").click()
    expect(page.locator("#far-name")).to_have_text(MARKUP)
    replay.press("step-forward")
    banner = page.locator(".banners p:visible")
    for status, words in (503, "could not be loaded"), (429, "Too many hands"):
        page.route("**/upload/?*", lambda route, _, status=status: route.fulfill(status=status))
        replay.press("following-hand")
        expect(banner).to_contain_text(words)
        expect(page.locator("#progress")).to_contain_text("Hand 1")
        assert replay.version == 1
    replay.press("step-forward")
    expect(banner).to_have_count(0)
    page.unroute_all()
    page.locator("#match-sheet a").nth(1).click()
    expect(page.locator("#progress")).to_contain_text("Hand 2")
    assert set(replay.cards()) == dealt_to(record, 2, 0)


def test_an_onlooker_sees_one_hand_until_the_link_is_withdrawn(site, new_page):
    host = Player(site.url, "Anna")
    table = host.make_table()
    boris, clara, spectator = (TablePage(new_page(reduced_motion="reduce")) for _ in range(3))
    with host.connect(table) as seat:
        seat.send("ready")
        boris.join(f"{site.plain_url}/t/{table['id']}/join/{table['invite']}/", "Boris")
        hidden = set(seat.until(lambda state: state["hand"])["hand"]["cards"])
    spectator.watch(boris)
    boris.open("menu")
    boris.press("open-onlooker")
    boris.press("invite-onlooker")
    link = boris.page.locator("#onlooker-link")
    expect(link).to_be_visible()
    address = link.input_value()
    clara.join(address, "Clara")

    assert set(clara.cards()) == set(boris.cards())
    assert clara.page.locator("#near-hand button, #chat-form:visible, #take:visible").count() == 0
    assert not hidden & cards_named(" ".join(clara.frames))
    expect(boris.page.locator("#onlooker-facts")).to_have_text("Clara (guest) can see your cards.")
    expect(spectator.page.locator("#far-onlooker")).to_have_accessible_name(
        "Clara (guest) can see Boris’s cards."
    )

    boris.press("withdraw-onlooker")
    expect(clara.page.locator("#onlooker-news")).to_contain_text("The link was withdrawn")
    assert not clara.cards() + clara.cards("#far-hand")
    expect(clara.page.locator("#chat-form")).to_be_visible()
    expect(spectator.page.locator("#far-onlooker")).to_be_hidden()
