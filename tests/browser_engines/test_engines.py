"""A match in Firefox and in WebKit, and the things that they do unlike Chromium."""

from itertools import pairwise

import pytest
from PIL import ImageColor, ImageStat

from tests.browser_engines.seat import play_hand, play_until_a_card_is_drawn, sit_down, to_move
from tests.support.processes import wait_until

pytestmark = pytest.mark.needs("Firefox", "WebKitGTK")

BOX = """(node) => {
  const {left, top, right, bottom} = node.getBoundingClientRect();
  return [left, top, right, bottom].map(Math.round);
}"""
COUNT_TRIES = """() => {
  window.tries = {polls: 0, sockets: 0};
  const counted = (name, trap) => ({
    [trap]: (...call) => { tries[name]++; return Reflect[trap](...call); },
  });
  window.fetch = new Proxy(fetch, counted("polls", "apply"));
  window.WebSocket = new Proxy(WebSocket, counted("sockets", "construct"));
}"""


def box(browser, selector):
    return browser.run(BOX, browser.find(selector))


def wait_to_see(browser, looks_right):
    """What is painted may lag behind the page."""
    wait_until(lambda: looks_right(browser.picture()), looks_right.__name__)


def test_two_friends_finish_a_match_from_an_invite_with_chat_and_a_rematch(site, seats):
    anna, boris = seats
    sit_down(site.url, anna, boris, target=1)
    anna.say("Good game, ķēniņ")
    boris.browser.click("#open-chat")
    boris.browser.wait_for_text("#chat-lines", "Good game, ķēniņ")
    boris.browser.click("#phrases button")
    anna.browser.wait_for_text("#chat-lines", "Hello!")

    play_hand(*seats)
    while (last := anna.state())["status"] != "finished":
        for seat in seats:
            seat.browser.click("#next-hand")
        anna.wait_for_status("playing")
        play_hand(*seats)
    winner = seats[last["winner"]].browser
    winner.wait_for_text("#verdict", "You win the match!")
    winner.wait_for_text("#near-score", str(max(last["scores"])))
    name = last["players"][last["winner"]]["name"]
    seats[1 - last["winner"]].browser.wait_for_text("#verdict", f"{name} wins the match")

    anna.browser.click("#rematch")
    boris.browser.wait_for_text("#verdict", "Anna offers a rematch.")
    boris.browser.click("#rematch")
    for seat in seats:
        seat.wait_for_status("playing")
    assert last["id"] != anna.state()["id"] == boris.state()["id"]
    to_move(*seats).play()


def test_cards_have_edges_the_selected_one_a_ring_and_terms_dots(site, seats):
    sit_down(site.url, *seats)
    player = play_until_a_card_is_drawn(*seats)
    browser = player.browser
    accent = ImageColor.getrgb(browser.style("body", "--accent"))
    player.select(browser.find("#near-hand .piece").get_attribute("data-key"))

    def edges(picture):
        """Where one card lies on another, only its edge parts paper from paper."""
        cards = [box(browser, f"#near-hand .piece:nth-child({n + 1}) .card") for n in range(11)]
        overlying = [b for a, b in pairwise(cards) if a[1] == b[1] and b[0] < a[2]]
        strips = [picture.crop((x - 1, y + 10, x, bottom - 10)) for x, y, _, bottom in overlying]
        return strips and all(strip.convert("L").getextrema()[1] < 215 for strip in strips)

    def a_ring(picture):
        left, top, right, _ = box(browser, "[data-marks~=selected] .card")
        return picture.getpixel(((left + right) // 2, top - 2)) == pytest.approx(accent, abs=12)

    wait_to_see(browser, a_ring)
    wait_to_see(browser, edges)
    assert browser.style("#stock-caption", "text-decoration-line") == "underline"
    assert browser.style("#stock-caption", "text-decoration-style") == "dotted"


def test_the_replays_picker_is_light_on_felt(site, seats):
    sit_down(site.url, *seats)
    browser, table = seats[0].browser, seats[0].state()["id"]
    for button in "[data-opens=menu-dialog]", "#resign", "#resign-dialog [value=resign]":
        browser.click(button)
    seats[0].wait_for_status("finished")
    browser.go(f"{site.url}/t/{table}/hands/1/")
    browser.find("#viewpoint option")

    def light_on_dark(picture):
        face = picture.crop(box(browser, "#viewpoint")).convert("L")
        return ImageStat.Stat(face).median[0] < 100 and face.getextrema()[1] > 200

    wait_to_see(browser, light_on_dark)


@pytest.mark.parametrize("browsers", ["firefox"], indirect=True)
def test_a_page_asks_whether_the_server_is_back_before_it_opens_a_socket(start_site, seats):
    """After each failed handshake Firefox holds the next one back longer, up to a minute."""
    site = start_site(redis=False)
    sit_down(site.url, *seats)
    browser = seats[0].browser
    browser.run(COUNT_TRIES)
    site.kill()
    wait_until(lambda: browser.run("() => tries.polls + tries.sockets") >= 4, "four tries")
    assert browser.run("() => tries.sockets") <= 1  # the first try, as a link may heal at once
    site.start()
    for seat in seats:
        seat.browser.find("#link-lost[hidden]")
    to_move(*seats).play()


def test_a_puzzle_is_solved_on_the_board_and_its_odds_fit(site, seats):
    scout, phone = (seat.browser for seat in seats)
    scout.go(f"{site.url}/practice/discard/")
    scout.click("#give-up")
    scout.find(".odds")
    best = scout.find("[data-advised]").get_attribute("data-advised")

    phone.go(scout.driver.current_url)
    seats[1].select(best.removeprefix("discard "))
    phone.click("#discard")
    phone.find(f'[data-chosen="{best}"] .odds')
    (left, _, right, _), (start, _, end, _) = box(phone, "#advice"), box(phone, ".odds")
    assert 0 <= left <= start < end <= right <= phone.run("() => innerWidth")
