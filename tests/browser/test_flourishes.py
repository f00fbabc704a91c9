"""Avatars, the moments of a hand's end, marked pick-ups, and cards that keep their row."""

import pytest
from playwright.sync_api import expect

from games.accounts.avatars import AVATARS, drawn_from
from games.engine import parse_move
from tests.browser.stage import GIN, KNOCK, Stage, dealt, position
from tests.browser.table_page import TablePage, sit_down

UNDERCUTTER = "5d 6d 7d 9c 9h 9s Tc Td Th Ac"
ROWS = """() => Object.fromEntries([...document.querySelectorAll("#near-hand .piece")]
  .map((card) => [card.dataset.key, card.getBoundingClientRect().y]))"""


def test_the_table_and_the_site_draw_the_same_face_until_one_is_chosen(site, new_page):
    anna, friend = TablePage(new_page()), TablePage(new_page())
    sit_down(site.url, anna, friend, name="Zoë 🂡")
    face, tint = drawn_from("Zoë 🂡")
    shown = anna.page.locator(f"#far-plate .avatar.tint-{tint} use")
    assert shown.get_attribute("href").endswith(f"#{face}")
    chosen = next(each for each in AVATARS if each != face)
    friend.page.goto(f"{site.url}/accounts/avatar/")
    friend.page.locator(f"[value={chosen}]").click()
    expect(shown).to_have_attribute(
        "href", shown.get_attribute("href").split("#")[0] + f"#{chosen}"
    )
    assert shown.evaluate("use => use.getBBox().width") > 10


@pytest.mark.parametrize(
    ("before", "move", "kinds"),
    [
        (position(*GIN), "knock Kh", ["burst"]),
        (position(*GIN, target=10), "knock Kh", ["burst", "shower"]),
        (position(*KNOCK, defender=UNDERCUTTER), "knock Kh", ["cut against"]),
    ],
    ids=["gin", "gin and the match", "undercut"],
)
def test_each_ending_has_its_moment_which_a_key_ends(site, new_page, before, move, kinds):
    stage = Stage(page := new_page(), site)
    stage.show(before)
    with page.expect_response("**/moments.css"):
        stage.show(before)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    stage.show(before.play(parse_move(move)))
    moment = page.locator(".moment")
    page.clock.run_for(1200)  # past the lay-offs
    for kind in kinds:
        page.clock.run_for(1500 * (kind != kinds[0]))
        expect(moment).to_have_class(f"moment {kind}")
    expect(page.locator("#verdict")).to_have_css("opacity", "0")
    page.keyboard.press("Shift")
    expect(moment).to_have_count(0)
    expect(page.locator("#verdict")).to_have_css("opacity", "1")


def test_a_game_of_one_hand_is_not_called_a_match(site, new_page):
    stage = Stage(new_page(reduced_motion="reduce"), site, opponent="Boris")
    for seat, said in enumerate(["You win!", "Anna wins"]):
        stage.show(position(*GIN, "knock Kh", hands=1), seat)
        expect(stage.page.locator(".match-end h2")).to_have_text(said)


def test_with_reduced_motion_only_the_slip_marks_gin(site, new_page):
    stage = Stage(page := new_page(reduced_motion="reduce"), site)
    stage.show(position(*GIN))
    with page.expect_response("**/moments.css"):
        stage.show(position(*GIN))
    stage.show(position(*GIN, "knock Kh"))
    expect(page.locator(".hand-end.by-gin")).to_be_visible()
    assert page.locator(".moment").count() == 0


@pytest.mark.parametrize("locale", ["en-US", "lv"])
def test_the_sites_links_keep_to_one_row(site, new_page, locale):
    page = new_page(locale=locale)
    page.goto(f"{site.plain_url}/practice/")
    tops = "links => new Set(links.map((link) => link.offsetTop)).size"
    for width in 320, 440, 568, 600, 740:
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator(".site-nav a:visible").evaluate_all(tops) == 1, width


def test_what_the_opponent_took_is_marked_until_they_throw_it(site, new_page):
    stage = Stage(new_page(viewport=(360, 640), reduced_motion="reduce"), site)
    match = dealt(*KNOCK, "pass", "upcard", "discard Kd")
    stage.show(match)
    assert stage.cards("#far-hand") == []
    expect(stage.page.locator("#tip")).to_be_visible()
    stage.switch("Mark what they picked up")
    assert stage.cards("#far-hand") == ["Ks"]
    expect(stage.page.locator('#far-hand [data-key="Ks"]')).to_be_visible()
    expect(stage.page.locator("#tip")).to_be_hidden()
    expect(stage.page.locator("#far-hand .piece")).to_have_count(10)
    for move in "upcard", "discard Kh", "stock", "discard Ks":
        match = match.play(parse_move(move))
    stage.show(match)
    assert stage.cards("#far-hand") == []


def test_a_new_meld_moves_no_card_to_the_other_row(site, new_page):
    stage = Stage(page := new_page(viewport=(390, 844), reduced_motion="reduce"), site)
    held = "Ac 3h 5s 6c 8s 9d Td Js Qc Qh", "Qd"

    def upper_row():
        rows = page.evaluate(ROWS)
        return {card for card, y in rows.items() if y == min(rows.values())} - {"Qd"}

    stage.show(dealt(*held))
    before = upper_row()
    assert len(before) >= 4
    assert "Qc" not in before
    stage.show(position(*held))
    assert upper_row() == before
    assert list(page.evaluate(ROWS).values()) == sorted(page.evaluate(ROWS).values())  # as read


def test_a_reload_moves_no_card(site, new_page):
    stage = Stage(page := new_page(viewport=(390, 844), reduced_motion="reduce"), site)
    held = "Ac 3h 5s 6c 8s 9d Td Js Qc Qh", "Qd"
    stage.show(dealt(*held))
    stage.show(position(*held))
    before, order = page.evaluate(ROWS), stage.cards()
    assert order[0][0] != "Q"  # a hand laid afresh has its meld first
    wide = page.context.new_page()
    wide.set_viewport_size({"width": 844, "height": 390})
    wide.route_web_socket("**/ws/tables/**", lambda socket: socket.send(stage.last_state))
    wide.goto(page.url)
    expect(wide.locator("#near-hand .piece")).to_have_count(11)
    stage.reload()
    assert (page.evaluate(ROWS), stage.cards()) == (before, order)
