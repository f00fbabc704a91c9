"""Fingers slip and flick."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import KNOCK, NO_MELDS, Stage, position
from tests.browser.table_page import CORNER


@pytest.fixture
def stage(site, new_page):
    return Stage(new_page(viewport=(360, 640), touch=True), site, "Boris")


def swipe(stage, card, right, up):
    stage.card(card).click(trial=True, position=CORNER)  # waits until it lies still
    box, touch = stage.card(card).bounding_box(), stage.page.context.new_cdp_session(stage.page)
    for step, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
        point = {"x": box["x"] + 8 + right * step / 2, "y": box["y"] + 24 - up * step / 2}
        points = [] if kind == "touchEnd" else [point]
        event = {"type": kind, "touchPoints": points, "timestamp": 1e9 + step * 0.03}
        touch.send("Input.dispatchTouchEvent", event)


def test_a_slipping_tap_selects_and_a_short_flick_changes_nothing(stage):
    stage.show(position(*KNOCK))
    for slip in (12, 20):
        swipe(stage, "Ah" if slip == 12 else "Kh", slip, 0)
        expect(stage.card("Ah" if slip == 12 else "Kh")).to_have_attribute("aria-pressed", "true")
    before = stage.cards()
    swipe(stage, "Ah", 0, 90)
    stage.card("Js").tap(position=CORNER)
    expect(stage.card("Js")).to_have_attribute("aria-pressed", "true")
    assert stage.cards() == before
    assert "move" not in [message["type"] for message in stage.sent]


def test_a_hand_with_no_melds_keeps_two_rows(stage):
    stage.show(position(*NO_MELDS, "discard Qs"))
    for card in stage.cards():
        stage.card(card).click(trial=True, position=CORNER)
    assert len({round(stage.card(card).bounding_box()["y"]) for card in stage.cards()}) == 2
