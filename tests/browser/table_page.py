"""The table as a visitor uses it. Moves are chosen from the states, and made on the page."""

import json

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
# Only a card's corner is sure to show in a fanned hand.
CORNER = {"x": 14, "y": 24}


class TablePage:
    """Plays by clicking. Make it before the page opens the table, so that it hears every state."""

    def __init__(self, page):
        self.page = page
        self.frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))

    def _hear(self, text):
        self.frames.append(text)

    @property
    def state(self):
        messages = map(json.loads, reversed(self.frames))
        return next(message for message in messages if message["type"] == "state")

    @property
    def version(self):
        return int(self.page.locator("#table").get_attribute("data-version"))

    def wait_for_status(self, status):
        expect(self.page.locator("#table")).to_have_attribute("data-status", status)

    def wait_for_version(self, version):
        expect(self.page.locator("#table")).to_have_attribute("data-version", str(version))

    def card(self, card):
        return self.page.locator(f'#near-hand [data-key="{card}"]')

    def cards(self, within="#near-hand"):
        """The faces drawn there, in order."""
        faces = self.page.locator(f'{within} .card:not([data-card="back"])')
        return faces.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def host(self, url, name, target=None):
        """From the home page to a waiting table. Returns the invite link."""
        self.page.goto(url)
        self.page.locator('main a[href$="/new/"]').first.click()
        self.page.locator("input[name=name]").fill(name)
        if target:
            self.page.locator("input[name=target]").fill(str(target))
        self.page.locator("#new-table .primary").click()
        return self.page.locator("#waiting .share input").input_value()

    def join(self, invite, name):
        self.page.goto(invite)
        self.page.locator("input[name=name]").fill(name)
        self.page.locator("main form .primary").click()
        self.wait_for_status("playing")

    def sensible_move(self):
        hand = self.state["hand"]
        if "biggin" in hand["legal"]:
            return "biggin"
        if hand["discards"]:
            card = min(hand["discards"], key=hand["discards"].get)
            return f"knock {card}" if card in hand["knocks"] else f"discard {card}"
        top = hand["pile"][-1]
        loose = set(hand["cards"]).difference(*hand["melds"])
        if "upcard" in hand["legal"] and sum(card[0] == top[0] for card in loose) >= 2:
            return "upcard"
        return "stock" if "stock" in hand["legal"] else "pass"

    def play(self, move=None):
        """Makes a move, and waits until the page shows the server's answer."""
        version = self.version
        self.make(move or self.sensible_move())
        expect(self.page.locator("#table")).not_to_have_attribute("data-version", str(version))

    def make(self, move):
        kind, _, card = move.partition(" ")
        if card:
            self.select(card)
        self.press({"upcard": "pile", "biggin": "knock"}.get(kind, kind))
        if kind == "knock" and self.page.locator("#knock-dialog").is_visible():
            self.confirm()

    def select(self, card):
        self.card(card).click(position=CORNER)

    def press(self, control):
        self.page.locator(f"#{control}").click()

    def confirm(self):
        self.page.locator("dialog[open] .primary").click()

    def open(self, dialog):
        self.page.locator(f"[data-opens={dialog}-dialog]:visible").first.click()

    def switch(self, setting):
        self.open("menu")
        self.page.get_by_role("switch", name=setting).click()
        self.page.keyboard.press("Escape")

    def say(self, text):
        # On a wide screen the chat docks a frame after the first state.
        self.page.locator("#chat:visible, #open-chat:visible").first.wait_for()
        if not self.page.locator("#chat").is_visible():
            self.open("chat")
        self.page.locator("#chat-text").fill(text)
        self.page.keyboard.press("Enter")

    def watch(self, table):
        self.page.goto(table.page.url)
        self.page.locator("#table[data-version]").wait_for()

    def resign(self):
        self.open("menu")
        self.page.locator("#resign").click()
        self.page.locator("#resign-dialog [value=resign]").click()

    def drag(self, source, target):
        source.hover(position=CORNER)
        self.page.mouse.down()
        box = target.bounding_box()
        self.page.mouse.move(box["x"] + CORNER["x"] - 8, box["y"] + CORNER["y"], steps=3)
        self.page.mouse.up()


class TouchTablePage(TablePage):
    def select(self, card):
        self.card(card).tap(position=CORNER)

    def press(self, control):
        self.page.locator(f"#{control}").tap()

    def confirm(self):
        self.page.locator("dialog[open] .primary").tap()


class DragTablePage(TablePage):
    def make(self, move):
        kind, _, card = move.partition(" ")
        if kind == "discard":
            self.drag(self.card(card), self.page.locator("#pile"))
        elif kind in ("stock", "upcard"):
            source = self.page.locator("#stock" if kind == "stock" else "#pile")
            self.drag(source, self.page.locator("#near-hand"))
        else:
            super().make(move)


class KeyboardTablePage(TablePage):
    def select(self, card):
        for _ in self.cards():
            self.page.keyboard.press("ArrowRight")
            if self.page.evaluate("document.activeElement.dataset.key") == card:
                break
        self.page.keyboard.press("Enter")

    def press(self, control):
        self.page.keyboard.press({"pile": "t"}.get(control, control[0]))

    def confirm(self):
        self.page.keyboard.press("Enter")


def to_move(*tables):
    """The player whose turn it is once all pages show the same state, or None after the hand."""
    version = max(table.version for table in tables)
    for table in tables:
        table.wait_for_version(version)
    return next((table for table in tables if table.state["hand"]["legal"]), None)


def play_hand(*tables):
    while player := to_move(*tables):
        player.play()


def sit_down(url, host, friend, target=None, name="Boris"):
    """Anna makes a table and Boris takes her invite; returns once both have their cards."""
    friend.join(host.host(url, "Anna", target), name)
    host.wait_for_status("playing")
