"""The page checks a deal by itself, on plain HTTP, and a server that cheats is caught."""

import hashlib

from playwright.sync_api import expect

from games.engine import Shuffle
from tests.browser.axe import assert_accessible
from tests.browser.faulty_link import FaultyLink
from tests.browser.table_page import TablePage
from tests.support.player import Player, deal
from tests.support.processes import wait_until
from tests.support.visitor import Visitor

HASH_ALL = """async (texts) => {
  const main = document.querySelector("script[src$='table/main.js']").src;
  const { sha256 } = await import(new URL("fair/sha256.js", main));
  return texts.map(sha256);
}"""


def check(page):
    page.keyboard.press("Escape")
    page.locator("[data-checks-deal]:visible").first.click()
    expect(page.locator("#deal-dialog")).to_be_visible()
    expect(page.locator("#deal-verdict")).not_to_have_attribute("data-mark", "")
    return page.locator(".finding").evaluate_all("all => all.map(mark => mark.classList[1])")


def reshuffled(hand, **changes):
    """A forgery that agrees with itself."""
    shuffle = hand["shuffle"] | changes
    return hand | {"shuffle": shuffle, "deck": " ".join(Shuffle(**shuffle).deck())}


def test_the_pages_sha256_agrees_with_hashlib(site, new_page):
    page = new_page()
    page.goto(f"{site.plain_url}/t/{Player(site.url).make_table()['id']}/")
    assert page.evaluate("crypto.subtle") is None
    texts = [("0123456789abcdef:" * 20)[:length] for length in range(260)] + ["kārts ♥ 🂡" * 999]
    assert page.evaluate(HASH_ALL, texts) == [hashlib.sha256(t.encode()).hexdigest() for t in texts]


def test_a_fair_deal_passes_and_each_forgery_is_caught(site, new_page):
    host = Player(site.url, "Anna")
    table = host.make_table()
    boris = TablePage(new_page(viewport=(390, 844), reduced_motion="reduce"))
    page = boris.page
    with host.connect(table) as anna:
        anna.send("ready", entropy="c0ffee")
        boris.join(f"{site.plain_url}/t/{table['id']}/join/{table['invite']}/", "Boris")
        anna.until(lambda state: state["hand"])
        while anna.state["hand"]["stock"] > 29:  # each draws a card
            boris.wait_for_version(anna.state["version"])
            if anna.state["hand"]["legal"]:
                anna.move(next(m for m in anna.state["hand"]["legal"] if m != "upcard"))
            else:
                boris.play(next(m for m in boris.state["hand"]["legal"] if m != "upcard"))
                anna.reach(boris.version)
        boris.wait_for_version(anna.state["version"])
        anna.send("resign")
    page.reload()
    boris.wait_for_status("finished")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert check(page) == ["passed"] * 4
    expect(page.locator("#deal-findings")).to_contain_text("The 12 cards that you saw")
    expect(page.locator("#deal-proof")).to_be_visible()
    assert_accessible(page)

    record = host.record(table)
    (hand,) = record["hands"]
    swapped = " ".join([*hand["deck"].split()[:50], *hand["deck"].split()[:49:-1]])
    mine = hand["shuffle"]["entropy"][1]
    for forged, marks in [
        (hand | {"deck": swapped}, "passed passed failed passed"),
        (reshuffled(hand, secret="0" * 64), "failed passed passed failed"),
        (reshuffled(hand, entropy=["c0ffee", ""]), "passed failed passed failed"),
        (reshuffled(hand, entropy=["bad", mine]), "passed passed passed failed"),
        (hand | {"shuffle": None}, "failed"),
    ]:
        answer = record | {"hands": [forged]}
        page.route("**/record", lambda route, _, answer=answer: route.fulfill(json=answer))
        assert check(page) == marks.split()
        expect(page.locator("#deal-verdict")).to_have_text("This deal does not check out")
        expect(page.locator("#deal-proof")).to_be_hidden()

    latecomer = TablePage(new_page())
    latecomer.watch(boris)
    assert check(latecomer.page) == ["unknown", "unknown", "passed", "unknown"]
    expect(latecomer.page.locator("#deal-verdict")).to_contain_text("only a part")


def test_a_deal_made_while_the_player_was_offline_is_not_called_unfair(site, new_page):
    anna, friend = Visitor(site.url), Player(site.url)
    table = friend.make_table()
    anna.submit(f"/t/{table['id']}/join/{table['invite']}/", name="Anna")
    page = new_page(reduced_motion="reduce")
    page.context.add_cookies([{"name": "sessionid", "value": anna.session, "url": site.plain_url}])
    link = FaultyLink(page)
    link.faults["ready"] = "held"
    page.goto(f"{site.plain_url}/t/{table['id']}/")
    wait_until(lambda: page.evaluate("1") and link.sent("ready"), "the page to say ready")
    with anna.connect(table) as elsewhere, friend.connect(table) as south:
        deal([elsewhere, south])  # as the clock deals: with no entropy
        TablePage(page).wait_for_status("playing")
        link.release()
        south.send("resign")
    TablePage(page).wait_for_status("finished")
    assert check(page) == ["passed", "unknown", "passed", "passed"]
    expect(page.locator("#deal-verdict")).to_contain_text("No fault found")
