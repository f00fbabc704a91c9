"""Every state and dialog of the table: it fits each screen, and axe-core finds no fault."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games.engine import Ending
from tests.browser.axe import assert_accessible
from tests.browser.layout import MEASURE, SIZES, misfits, overlap
from tests.browser.stage import (
    GIN,
    KNOCK,
    LONG_MELDS,
    NO_MELDS,
    TWO_WAYS,
    Stage,
    dealt,
    position,
    stock_drawn_out,
)
from tests.browser.table_page import MARKUP, TablePage

UNDERCUTTER = "5d 6d 9c 9h 9s Tc Th Td 9d As"
OFFERED = {"rematch": {"wanted": [False, True], "table": None}}
WON = position(*KNOCK, "knock Kh", target=10, game_bonus=100, box_bonus=25, shutout_bonus=100)
LAST_CHANCE = stock_drawn_out(last_chance=True)
CLOCK = {"clock": {"allowed": 600, "left": 600}}
LATE = {"clock": {"allowed": 45, "left": 9}, "timeouts": [2, 0]}
KEPT_WAITING = {"abandon_at": "2020-01-01T00:00:00Z"}
ONLOOKERS = {"onlookers": [{"name": MARKUP, "guest": True}] * 2}
COMPUTER = {"players": [{"name": "Anna", "guest": True}, {"name": "Computer", "bot": "medium"}]}
STATES = {
    "offer": (dealt(*KNOCK), {}),
    "draw": (position(*KNOCK, "discard Kh", "upcard", "discard Tc"), {}),
    "knock available": (position(*KNOCK), {}),
    "no melds": (position(*NO_MELDS), {}),
    "long melds": (position(*LONG_MELDS, spades_double=True), {}),
    "their turn": (position(*KNOCK, "discard Kh"), {}),
    "knock": (position(*KNOCK, "knock Kh"), {}),
    "gin": (position(*GIN, "knock Kh"), {}),
    "big gin": (position("2d 3d 4d 7c 7h 7s 7d Js Qs Ts", "Ks", "biggin", big_gin_bonus=31), {}),
    "undercut": (position(*KNOCK, "knock Kh", defender=UNDERCUTTER, spades_double=True), {}),
    "last chance": (LAST_CHANCE, {"seat": LAST_CHANCE.turn}),
    "void": (stock_drawn_out(), {}),
    "match over": (WON, {}),
    "rematch offered": (WON, OFFERED),
    "spectator": (position(*KNOCK, "discard Kh"), {"seat": None}),
    "last warning": (position(*KNOCK), LATE),
    "timed out": (position(*KNOCK, "discard Kh", "stock", "discard Tc"), CLOCK | {"timed_out": 1}),
    "next deal": (position(*KNOCK, "knock Kh"), CLOCK),
    "forfeit": (position(*KNOCK).end(Ending("forfeit", 0)), {}),
    "their clock": (position(*KNOCK, "discard Kh"), ONLOOKERS | CLOCK),
    "kept waiting": (position(*KNOCK, "discard Kh"), KEPT_WAITING),
    "looked on": (position(*KNOCK), ONLOOKERS | CLOCK),
    "computer": (position(*KNOCK), COMPUTER),
    "computer thinks": (position(*KNOCK, "discard Kh"), COMPUTER),
    "onlooker": (position(*KNOCK), ONLOOKERS | CLOCK | {"seat": None, "shoulder": 0}),
}
LIKE_THEIR_NEIGHBOURS = {
    "no melds",
    "long melds",
    "big gin",
    "timed out",
    "looked on",
    "their clock",
}


def states(stage):
    stage.tell(type="presence", seats=[True, True], watchers=12)
    for name, (match, fields) in STATES.items():
        # The tips take room, so they must not run out.
        stage.page.evaluate("localStorage.removeItem('ginrummy.hands-coached')")
        stage.show(match, **fields)
        if name == "computer":
            stage.tell(type="hint", version=stage.version, move="knock Kh")
            expect(stage.page.locator("#knock.advised")).to_be_visible()
        yield name, match.turn is not None and fields.get("seat", 0) is not None


def dialogs(stage):
    page = stage.page
    line = {"channel": "players", "seat": 1, "name": MARKUP, "guest": True, "mine": False}
    stage.tell(type="chat", number=1, text=MARKUP, **line)
    stage.show(position(*TWO_WAYS, "discard Kh", "stock", "discard Tc"))
    for name in "menu", "rules", "sheet", "pile", "chat":
        if page.locator(f"[data-opens={name}-dialog]:visible").count():
            stage.open(name)
            yield name
            page.keyboard.press("Escape")
    stage.open("menu")
    stage.press("resign")
    yield "resign"
    page.keyboard.press("Escape")
    stage.show(position(*KNOCK), onlooker_key="k" * 20)
    stage.open("menu")
    stage.press("open-onlooker")
    yield "onlooker"
    page.keyboard.press("Escape")
    for name, held, key in ("knock", TWO_WAYS, "k"), ("gin", GIN, "d"):
        stage.show(position(*held))
        stage.select("Kh")
        page.keyboard.press(key)
        expect(page.locator(f"#{name}-dialog")).to_be_visible()
        yield name
        page.keyboard.press("Escape")


@pytest.mark.parametrize("locale", ["lv", "en-US"])
def test_everything_fits_at_every_size(site, new_page, locale):
    stage = Stage(new_page(locale=locale, reduced_motion="reduce"), site)
    page, faults = stage.page, set()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for name, holds_cards in states(stage):
            faults |= {f"{width}, {name}: {fault}" for fault in misfits(page, holds_cards)}
        if min(width, height) < 400 and height < 800:  # where dialogs are tightest
            for name in dialogs(stage):
                faults |= {f"{width}, {name} dialog: {fault}" for fault in misfits(page, False)}
    assert not faults, "\n".join(sorted(faults))


def test_a_small_phone_shows_a_showdowns_cards_large_and_clear_of_the_verdict(site, new_page):
    stage = Stage(new_page(viewport=(360, 640), reduced_motion="reduce"), site, "Boris")
    # The last comes twice, as a line under the result once misplaced the cards on a redraw.
    for name in "knock", "gin", "big gin", "undercut", "match over", *["rematch offered"] * 2:
        match, fields = STATES[name]
        stage.show(match, **fields)
        assert not list(misfits(stage.page, holds_cards=False)), name
        seen = stage.page.evaluate(MEASURE)
        assert min(card["height"] for card in seen["cards"] + seen["theirs"]) >= 64, name


def test_a_chat_bubble_covers_nothing_of_a_showdown(site, new_page):
    stage = Stage(new_page(viewport=SIZES[0], reduced_motion="reduce"), site, "Boris")
    stage.tell(type="presence", seats=[True, True], watchers=1)
    stage.page.evaluate("() => { window.setTimeout = () => 0 }")  # or the bubbles would pass
    stage.show(position(*KNOCK, "knock Kh"), seat=None)
    line = {"channel": "players", "name": "A", "guest": True, "mine": False, "text": "Ouch! " * 40}
    for seat in 0, 1:
        stage.tell(type="chat", number=seat + 1, seat=seat, **line)
    expect(stage.page.locator(".bubble:visible")).to_have_count(2)
    for width, height in SIZES[:-1]:
        stage.page.set_viewport_size({"width": width, "height": height})
        seen = stage.page.evaluate(MEASURE)
        slip = [box for box in seen["texts"] if box["name"] == "verdict"]
        assert len(seen["bubbles"]) == 2
        for bubble, box in product(seen["bubbles"], seen["cards"] + seen["theirs"] + slip):
            assert not overlap(bubble, box), (width, box["name"])


def test_the_side_sheet_shows_five_hands_and_whole_names_beside_the_chat(site, new_page):
    stage = Stage(new_page(viewport=(1280, 750), reduced_motion="reduce"), site, "Computer")
    stage.show(position(*KNOCK), sheet=WON.sheet * 5)
    expect(stage.page.locator("#side #chat-text")).to_be_in_viewport(ratio=1)
    whole = "n => n.scrollHeight <= n.clientHeight + 1 && n.scrollWidth <= n.clientWidth"
    for part in "[data-sheet]", "thead bdi >> nth=1":
        assert stage.page.locator(f"#side-sheet {part}").evaluate(whole), part


def test_a_long_score_sheet_keeps_its_heading_total_and_button_in_view(site, new_page):
    stage = Stage(new_page(viewport=(1280, 750), reduced_motion="reduce"), site, "Boris")
    sheet = stage.page.locator("#side-sheet")
    for match in position(*KNOCK), WON:
        stage.show(match, sheet=WON.sheet * 12)
        for part in "h2", "thead th bdi >> nth=0", ".total th >> nth=-1", "button":
            expect(sheet.locator(part)).to_be_in_viewport(ratio=0.95)
        assert sheet.locator("h2").bounding_box()["y"] - sheet.bounding_box()["y"] >= 16


def test_the_waiting_room_fits_a_phone_and_on_its_side_shows_the_whole_qr_code(site, new_page):
    page = new_page(viewport=(844, 390), locale="lv")
    TablePage(page).host(site.plain_url, "Anna")
    # A browser's own bars take some of the height.
    for width, height in (844, 390), (844, 290), (640, 360), (568, 270), (320, 568):
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".waiting-room").evaluate("n => n.scrollWidth <= n.clientWidth")
        if width > height:
            expect(page.locator(".share-code svg")).to_be_in_viewport(ratio=1)


def test_axe_finds_no_fault_and_markup_stays_text(site, new_page):
    stage = Stage(new_page(viewport=(390, 844), reduced_motion="reduce"), site)
    page = stage.page

    def check():
        assert_accessible(page)
        assert page.locator("img[src=x]").count() == 0

    for _ in dialogs(stage):
        check()
    page.set_viewport_size({"width": 1440, "height": 900})
    for name, _ in states(stage):
        if name not in LIKE_THEIR_NEIGHBOURS:
            check()
    stage.show(STATES["spectator"][0], seat=None)
    line = {"seat": None, "name": MARKUP, "guest": True, "mine": False, "text": MARKUP}
    stage.tell(type="chat", number=2, channel="spectators", **line)
    for place in "#far-name", "#task", "#side .sheet", "#chat .speaker", "#chat .said":
        expect(page.locator(place)).to_contain_text(MARKUP)
    page.route_web_socket("**/ws/tables/**", lambda socket: None)
    stage.hang_up()
    expect(page.locator("#link-lost")).to_be_visible()
    check()
