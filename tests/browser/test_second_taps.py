"""A tap where the last one fell fires nothing, and a tap elsewhere is not slowed."""

import pytest
from playwright.sync_api import expect

from games.engine import Ending
from tests.browser.stage import KNOCK, Stage, dealt, position

# The shield's own timer, so that a slow machine cannot make a double tap into two single ones.
HOLD_SHIELD_AT = """(ms) => {
  const [timer] = document.getElementById("tap-shield").getAnimations();
  timer.pause();
  timer.currentTime = ms;
}"""
HOLD_AT_ONCE = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const animation = animate.apply(this, how);
    if (this.id === "tap-shield") animation.pause();
    return animation;
  };
}"""


@pytest.fixture(params=["finger", "mouse"])
def stage(site, new_page, request):
    page = new_page(viewport=(390, 844), touch=request.param == "finger", reduced_motion="reduce")
    stage = Stage(page, site, "Boris")
    page.evaluate(HOLD_AT_ONCE)
    stage.tap_at = page.touchscreen.tap if request.param == "finger" else page.mouse.click
    return stage


def middle(stage, selector):
    box = stage.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_again(stage, spot):
    stage.page.evaluate(HOLD_SHIELD_AT, 599)
    stage.tap_at(*spot)


def sent(stage):
    stage.page.evaluate("0")
    return [message.get("move", message["type"]) for message in stage.sent]


def test_two_taps_on_next_hand_leave_the_upcard_and_a_later_one_takes_it(stage):
    stage.show(position(*KNOCK, "knock Kh"))
    spot = middle(stage, "#next-hand")
    stage.tap_at(*spot)
    stage.show(dealt(*KNOCK))
    tap_again(stage, spot)
    expect(stage.page.locator("#table")).to_have_attribute("aria-busy", "false")
    assert "upcard" not in sent(stage)
    stage.page.evaluate("document.getElementById('tap-shield').getAnimations()[0].finish()")
    expect(stage.page.locator("#tap-shield")).to_have_count(0)
    stage.tap_at(*spot)
    assert stage.moves_sent() == ["upcard"]


def test_two_taps_on_rematch_leave_the_offer_and_a_tap_elsewhere_works_at_once(stage):
    over = dealt(*KNOCK).end(Ending("resign", 0))
    stage.show(over)
    spot = middle(stage, "#rematch")
    stage.tap_at(*spot)
    stage.show(over, rematch={"wanted": [True, False], "table": None})
    expect(stage.page.locator("#withdraw")).to_be_visible()
    tap_again(stage, spot)
    stage.tap_at(*middle(stage, "#open-sheet"))
    expect(stage.page.locator("#sheet-dialog")).to_be_visible()
    assert [message["want"] for message in stage.wait_until_sent("rematch")] == [True]


def test_a_second_tap_neither_answers_nor_closes_the_dialog_that_the_first_opened(stage):
    stage.show(position(*KNOCK))
    spot = middle(stage, "#knock")
    stage.tap_at(*spot)
    expect(stage.page.locator("#knock-dialog")).to_be_visible()
    tap_again(stage, spot)
    assert stage.page.locator("#knock-dialog").is_visible()
    expect(stage.page.locator("#table")).to_have_attribute("aria-busy", "false")


def test_the_shield_goes_along_to_the_next_page(site, new_page):
    page = new_page()
    page.clock.set_fixed_time(0)
    page.add_init_script(f"({HOLD_AT_ONCE})()")
    page.goto(site.plain_url, wait_until="load")
    link = page.get_by_role("link", name="Play a friend")
    box = link.bounding_box()
    link.click()
    page.wait_for_url("**/new/")
    shield = page.locator("#tap-shield").bounding_box()
    assert (shield["x"], shield["width"]) == pytest.approx((box["x"] - 4, box["width"] + 8), abs=2)


def test_the_next_page_does_not_show_before_its_shield(site, new_page):
    page, held = new_page(), []
    page.add_init_script(f"""({HOLD_AT_ONCE})();
      Date.now = () => 0;
      requestAnimationFrame(() => {{
        window.atFirst = document.getElementById("tap-shield") ? "shielded" : "bare";
      }});""")
    page.goto(site.plain_url, wait_until="load")
    page.route("**/taps.js", lambda route: held.append(route))
    with page.expect_request("**/taps.js"), page.expect_event("domcontentloaded"):
        page.get_by_role("link", name="Play a friend").click(no_wait_after=True)
    page.wait_for_timeout(300)  # A page that does not wait draws itself meanwhile.
    held[0].continue_()
    assert page.wait_for_function("window.atFirst").json_value() == "shielded"


def test_a_held_key_does_not_press_the_button_that_inherits_the_focus(site, new_page):
    stage = Stage(new_page(reduced_motion="reduce"), site, "Boris")
    # Each key is then pressed at the same instant, however slow the machine.
    stage.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 1}) && 0")
    over = dealt(*KNOCK).end(Ending("resign", 0))
    stage.show(over)
    stage.page.locator("#rematch").press("Enter")
    stage.show(over, rematch={"wanted": [True, False], "table": None})
    expect(stage.page.locator("#withdraw")).to_be_focused()
    stage.page.keyboard.press("Enter")
    assert [message["want"] for message in stage.wait_until_sent("rematch")] == [True]
