"""Notices in a browser, from the offer to the table that one opens.

No push service can be reached from here. So the browser is handed a subscription of the tests'
own service, and what that one decrypts is delivered to the service worker as a real push event.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table_page import MARKUP, TablePage
from tests.browser.test_looking_away import LOOK
from tests.support import browsers, programs
from tests.support.player import Player
from tests.support.processes import wait_until
from tests.support.push_service import PushService

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
SUBSCRIBE = """if (window.PushManager) {
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const { endpoint, ...keys } = await window.subscription(applicationServerKey);
    return { toJSON: () => ({ endpoint, keys }) };
  };
}"""
# Chromium forgets a notice if it is asked for the list while that one is still being put up.
WATCH = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  self.isShown = false;
  registration.showNotification = (...given) => show(...given).then(() => { isShown = true; });
}"""
SHOWN = """async () => (await registration.getNotifications()).map((each) => each.title)"""
# Only a person's click lets a worker open a window, so the test opens the one that it asks for.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((opened) => {
    clients.openWindow = opened;
    const tap = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(tap, { waitUntil() {} }));
  });
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def site(start_lasting_site, service):
    site = start_lasting_site(env=service.env)
    yield site
    site.stop()


class Device:
    """A browser with a profile, as a private window takes no notices."""

    def __init__(self, context, site, service):
        self.context, self.site, self.service = context, site, service
        self.key, self._seen = None, len(service.received)
        context.grant_permissions(["notifications"], origin=site.url)
        context.expose_function("subscription", self._subscription)
        context.add_init_script(SUBSCRIBE)

    def _subscription(self, key):
        self.key = key
        return self.service.subscription()

    def receive(self):
        """Waits for the site's next push, and gives the title of the notice that is then shown."""
        self._seen += 1
        push = self.service.wait_for(self._seen)
        assert push.signer == self.key
        blank, found = self.context.pages[0], []
        tools = self.context.new_cdp_session(blank)
        tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(*e.values()))
        tools.send("ServiceWorker.enable")
        wait_until(lambda: blank.evaluate("true") and found, "the worker's registration")
        where = {"origin": self.site.url, "registrationId": found[0]["registrationId"]}
        self._ask_worker(WATCH)
        tools.send("ServiceWorker.deliverPushMessage", where | {"data": push.text})
        wait_until(lambda: self._ask_worker("isShown"), "a notice")
        [title] = self._ask_worker(SHOWN)
        return title

    def tap(self):
        address = self._ask_worker(TAP)
        table = TablePage(self.context.new_page())
        table.page.goto(address)
        return table

    def _ask_worker(self, script):
        return self.context.service_workers[-1].evaluate(script)


@pytest.fixture
def device(browser, site, service, tmp_path):
    context = browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=programs.find("Chromium"), args=browsers.ARGUMENTS
    )
    watch = browsers.ErrorWatch(context)
    yield Device(context, site, service)
    context.close()
    assert watch.unexpected() == []


def slow_match(site, page):
    """The page's player has just ended a turn. Gives their table, the opponent, and the match."""
    boris = Player(site.url, MARKUP)
    match, anna = boris.make_table(turn_days=3), TablePage(page)
    with boris.connect(match) as seat:
        seat.send("ready")
        anna.join(f"{site.url}/t/{match['id']}/join/{match['invite']}/", "Anna")
        if seat.until(lambda state: state["hand"])["hand"]["legal"]:
            page.locator(".notice-offer").wait_for()  # She waits already, and may well leave.
            anna.wait_for_version(seat.move("pass")["version"])
            page.reload()
            anna.wait_for_status("playing")
    expect(page.locator(".notice-offer")).to_have_count(0)  # never on arrival
    anna.play("upcard")
    anna.play(next(move for move in anna.state["hand"]["legal"] if move.startswith("discard")))
    return anna, boris, match


def take_a_turn(player, match):
    with player.connect(match) as seat:
        legal = seat.move("stock")["hand"]["legal"]
        seat.move(next(move for move in legal if move.startswith("discard")))


def turn_on(page):
    page.locator("[name=turn-on]").click()
    expect(page.locator("[data-says=done]")).to_be_visible()


def test_with_the_site_closed_a_notice_comes_and_opens_the_turn(site, device):
    page = device.context.new_page()
    _, boris, match = slow_match(site, page)
    turn_on(page)
    page.close()
    assert [each.url for each in device.context.pages] == ["about:blank"]
    take_a_turn(boris, match)
    assert device.receive() == "Your turn"
    anna = device.tap()
    anna.wait_for_status("playing")
    assert anna.page.url == f"{site.url}/t/{match['id']}/"
    anna.play("stock")
    assert len(anna.cards()) == 11


def test_a_host_who_went_off_to_send_the_link_is_called_back(site, device):
    anna = TablePage(page := device.context.new_page())
    page.clock.install()
    table_id, invite = re.search(r"/t/(\w+)/join/([^/]+)", anna.host(site.url, "Anna")).groups()
    turn_on(page)
    closed = []
    page.on("websocket", lambda socket: socket.on("close", closed.append))
    page.reload()
    anna.wait_for_version(1)
    with page.expect_response("**/resting.js"):
        page.evaluate(LOOK, True)
    wait_until(lambda: page.clock.run_for(1000) or closed, "the hidden tab to let go")
    boris, match = Player(site.url, "Boris"), {"id": table_id, "invite": invite}
    boris.join(match)
    assert device.receive() == "Boris (guest) has sat down"
    with boris.connect(match) as seat:
        seat.send("ready")
        page.evaluate(LOOK, False)
        anna.wait_for_status("playing")


def test_the_page_of_notices_turns_a_device_on_tests_it_and_turns_it_off(site, device):
    TablePage(page := device.context.new_page()).host(site.url, "Anna")
    page.goto(f"{site.url}/accounts/notices/")
    page.locator("[name=turn-on]").click()
    expect(page.locator(".devices li")).to_contain_text(["This device"])
    assert_accessible(page)
    page.get_by_role("button", name="Send a test").click()
    assert device.receive() == "Notices work"
    page.get_by_role("button", name="Turn off").click()
    expect(page.locator("[name=turn-on]")).to_be_visible()


def test_the_offer_goes_at_a_touch_of_the_table_and_for_good_at_a_no(site, new_page):
    anna, boris, match = slow_match(site, page := new_page(viewport=(390, 844)))
    offer = page.locator(".notice-offer")
    expect(offer).to_be_visible()
    assert_accessible(page)
    page.locator("#task").click()
    expect(offer).to_have_count(0)
    take_a_turn(boris, match)
    page.reload()
    anna.wait_for_status("playing")
    anna.play("stock")
    anna.play(next(move for move in anna.state["hand"]["legal"] if move.startswith("discard")))
    with page.expect_response("**/notices/decline/"):
        offer.get_by_role("button", name="No, thanks").click()
    assert page.request.get(f"{site.url}/notices/offer/turn/").text() == ""


@pytest.mark.parametrize("format", ["three", "swiss"])
def test_whoever_waits_for_an_event_is_offered_notices(site, new_page, format):
    event, page = Player(site.url).post("events", format=format).json(), new_page()
    page.goto(f"{site.url}/e/{event['id']}/join/{event['invite']}/")
    page.locator("input[name=name]").fill("Anna")
    page.locator("main form .primary").first.click()
    expect(page.get_by_role("button", name="Tell me when my table is ready")).to_be_visible()


@pytest.mark.parametrize("obstacle", ["insecure", "home-screen", "denied"])
def test_where_push_cannot_work_the_offer_says_what_would(site, new_page, obstacle):
    is_iphone = obstacle == "home-screen"
    page = new_page(**({"touch": True, "user_agent": IPHONE} if is_iphone else {}))
    page.add_init_script("delete window.PushManager" if is_iphone else SUBSCRIBE)
    TablePage(page).host(site.plain_url if obstacle == "insecure" else site.url, "Anna")
    page.locator("[name=turn-on]").click()
    expect(page.locator(f"[data-says={obstacle}]")).to_be_visible()
