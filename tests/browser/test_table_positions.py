"""Positions that a fair deal seldom brings. The page is the site's; its state is staged."""

import json
from itertools import pairwise

import msgspec
import pytest
from playwright.sync_api import expect

from games.engine import DECK, Match, parse_move, parse_rules, view
from tests.browser.table_page import TablePage

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1440, 900)]
MARKUP = "<img src=x onerror=alert(1)>"
DEFENDER = "5d 6d 9c 9h 9s Tc Jh 3s 4c Kd"
KNOCK = "2d 3d 4d 7c 7h 7s Js Qs Ah Kh", "Ks"
GIN = "2d 3d 4d 7c 7h 7s 7d Js Qs Kh", "Ks"
TWO_WAYS = "Ac Ad Ah 2h 3h 7c 7d 7h 7s Kh", "2c"
NO_MELDS = "Ac 3c 5c 7c 2h 4h 6h 8h Ts Qs", "Kc"
LONG_MELDS = "2c 3c 5c 6c 7c 8c Qc Qd Qh Kh", "As"


def position(held, upcard, *moves):
    """Seat 0 has taken the upcard."""
    top = f"{held} {DEFENDER} {upcard}".split()
    match = Match(parse_rules({}), dealer=1).deal((*top, *(c for c in DECK if c not in top)))
    for move in ("upcard", *moves):
        match = match.play(parse_move(move))
    return match


class Stage(TablePage):
    def __init__(self, page, url):
        super().__init__(page)
        self.host(url, "Anna")
        page.locator("#table[data-version]").wait_for()
        self.real_state = self.state
        self.sent = []
        self.match = None
        page.route_web_socket("**/ws/tables/**", self._answer)

    def _answer(self, socket):
        match = self.match
        state = self.real_state | {
            "version": 1,
            "status": "between_hands" if match.turn is None else "playing",
            "players": [{"name": "Anna", "guest": False}, {"name": MARKUP, "guest": True}],
            "ready": [False, False],
            "scores": match.scores,
            "sheet": match.sheet,
            "hand": view(match, 0),
        }
        socket.on_message(lambda text: self.sent.append(json.loads(text).get("move")))
        socket.send(msgspec.json.encode(state).decode())

    def show(self, match):
        self.match = match
        self.page.reload()
        self.page.locator("#near-hand .piece").first.wait_for()

    def moves_sent(self):
        expect(self.page.locator("#table")).to_have_attribute("aria-busy", "true")
        return [move for move in self.sent if move]


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(reduced_motion="reduce"), site.url)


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


def test_the_showdown_lays_off_and_spells_out_the_sum(stage):
    stage.show(position(*KNOCK, "knock Kh"))
    assert "2d 3d 4d 5d 6d" in " ".join(stage.cards())
    expect(stage.page.locator(".sum b")).to_have_text(["37", "1", "36"])
    expect(stage.page.locator("#verdict")).to_contain_text(f"{MARKUP} laid off 2 cards.")


def boxes(page, selector):
    return [found.bounding_box() for found in page.locator(selector).locator("visible=true").all()]


def overlap(a, b):
    return all(
        min(a[start] + a[size], b[start] + b[size]) - max(a[start], b[start]) > 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(
    "staged", [KNOCK, NO_MELDS, LONG_MELDS, (*KNOCK, "knock Kh")], ids=lambda staged: staged[-1]
)
def test_everything_fits_at_every_size(stage, staged):
    page = stage.page
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        stage.show(position(*staged))
        buttons = boxes(page, "#board :is(.button, .place)")
        fixed = buttons + boxes(page, ".player, .deadwood, #task, #verdict")
        cards = boxes(page, "#near-hand .piece")
        assert min(button["height"] for button in buttons) >= 44
        for index, box in enumerate(fixed):
            assert not any(overlap(box, other) for other in fixed[:index] + cards), (width, box)
        for box in fixed + cards:
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]
        if stage.match.turn is not None:
            assert min(card["width"] for card in cards) >= 64
            pairs = pairwise(cards)
            assert all(b["x"] - a["x"] >= 30 for a, b in pairs if a["y"] == b["y"])
