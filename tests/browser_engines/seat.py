"""The table as a visitor uses it in Firefox or WebKit: every move is a real click."""

from types import SimpleNamespace

from tests.browser.table_page import TablePage
from tests.support.processes import wait_until

# Selenium cannot listen to the page's socket, so the test opens one more.
STATE = """() => {
  const table = document.querySelector("#table[data-version]");
  if (!table) return null;
  window.listener ??= Object.assign(
    new WebSocket(`ws://${location.host}/ws/tables/${table.dataset.id}/`),
    {
      onmessage: ({data}) => { if (JSON.parse(data).type === "state") window.heard = data; },
      onclose: () => { window.listener = null; },
    },
  );
  const state = JSON.parse(window.heard ?? "null");
  return String(state?.version) === table.dataset.version ? state : null;
}"""


class Seat:
    def __init__(self, browser):
        self.browser = browser

    def state(self, since=0):
        """What the page shows, once that is version `since` or later."""

        def shown():
            state = self.browser.run(STATE)
            return state if state and state["version"] >= since else None

        return wait_until(shown, f"version {since}")

    def wait_for_status(self, status):
        self.browser.find(f"#table[data-status={status}]")

    def host(self, url, name, target):
        """From the home page to a waiting table. Returns the invite link."""
        self.browser.go(url)
        self.browser.click('main a[href$="/new/"]')
        self.browser.fill("#new-table input[name=name]", name)
        self.browser.fill("input[name=target]", str(target))
        self.browser.click("#new-table .primary")
        return self.browser.find("#waiting .share input").get_attribute("value")

    def join(self, invite, name):
        self.browser.go(invite)
        self.browser.fill("input[name=name]", name)
        self.browser.click("main form .primary")
        self.wait_for_status("playing")

    def select(self, card):
        self.browser.click(f'#near-hand [data-key="{card}"]', corner=True)
        self.browser.find(f'[data-key="{card}"][aria-pressed=true]')

    def play(self):
        """Makes a sensible move, and waits until the page shows the server's answer."""
        state = self.state()
        kind, _, card = TablePage.sensible_move(SimpleNamespace(state=state)).partition(" ")
        if card:
            self.select(card)
        self.browser.click("#" + {"upcard": "pile", "biggin": "knock"}.get(kind, kind))
        hand = state["hand"]
        if kind == "knock" and len(hand["knocks"][card]) > 1 and hand["discards"][card]:  # not gin
            self.browser.click("#knock-dialog .primary")
        self.state(since=state["version"] + 1)

    def say(self, text):
        """On a wide screen, where the chat is beside the table."""
        self.browser.fill("#side #chat-text", text)
        self.browser.click("#chat-send")


def to_move(*seats):
    """The player whose turn it is once all pages show the same state, or None after the hand."""
    version = max(seat.state()["version"] for seat in seats)
    states = [seat.state(since=version) for seat in seats]
    return next((s for s, state in zip(seats, states, strict=True) if state["hand"]["legal"]), None)


def sit_down(url, host, friend, target=100):
    friend.join(host.host(url, "Anna", target), "Boris")
    host.wait_for_status("playing")


def play_hand(*seats):
    while player := to_move(*seats):
        player.play()


def play_until_a_card_is_drawn(*seats):
    """Returns the player who holds eleven cards."""
    while not (player := to_move(*seats)).state()["hand"]["drawn"]:
        player.play()
    return player
