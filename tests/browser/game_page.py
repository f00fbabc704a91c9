"""A game of three or four as a visitor uses it."""

import json

from playwright.sync_api import expect

from tests.browser.table_page import TouchTablePage
from tests.support.player import cards_named
from tests.support.processes import wait_until

PHONE = (360, 640)
# What the page has on show, and the one thing that it wants of its player.
LOOK = """() => {
  const table = document.querySelector("#table");
  const offers = (id) => {
    const button = document.getElementById(id);
    return button.checkVisibility() && button.ariaDisabled !== "true";
  };
  return {
    status: table.dataset.status,
    version: Number(table.dataset.version),
    moves: table.matches(".my-turn") && table.ariaBusy === "false",
    ready: offers("next-hand"),
    skips: offers("skip-showdown"),
  };
}"""


class GamePage(TouchTablePage):
    def __init__(self, page, name=""):
        super().__init__(page)
        self.name = name
        self.loads = 0
        page.on("framenavigated", self._count_load)

    def _count_load(self, _frame):
        self.loads += 1

    def messages(self, kind):
        return [message for message in map(json.loads, self.frames) if message["type"] == kind]

    @property
    def event(self):
        return self.messages("event")[-1]

    def sit_down(self, invite, side=None):
        self.page.goto(invite)
        self.page.locator("input[name=name]").fill(self.name)
        if side:
            self.page.get_by_label(side).check()
        self.page.locator("main form .primary").click()
        self.page.wait_for_url(lambda url: "/join/" not in url)
        expect(self.page.locator("#places li")).not_to_have_count(0)
        self.loads = 0

    def host_game(self, url, format, target):
        """From the new-table form to the waiting room. Returns the invite link."""
        self.page.goto(f"{url}/new/")
        self.page.locator("input[name=name]").fill(self.name)
        players = {"three": 3, "partners": 4}[format]
        self.page.locator(f"[name=players][value='{players}']").check()
        self.page.locator("input[name=target]").fill(str(target))
        self.page.locator("#new-table .primary").click()
        invite = self.page.locator("#waiting .share input").input_value()
        self.loads = 0
        return invite

    def assert_saw_no_hidden_card(self):
        """While it watched, it was sent only cards that had lain face up. Returns how often."""
        watched = [
            state
            for state in self.messages("state")
            if state["seat"] is None and state["status"] == "playing"
        ]
        for state in watched:
            public = cards_named(json.dumps([state["hand"]["pile"], state["hand"]["log"]]))
            assert cards_named(json.dumps(state)) <= public
        assert not cards_named(json.dumps(self.messages("event")))
        return len(watched)

    def sheet_row(self, title):
        row = self.page.locator("#sheet-dialog tbody tr").filter(has_text=title)
        return row.locator("td")

    def look(self):
        return self.page.evaluate(LOOK)

    def press(self, control):
        """A script is quicker than any finger, and would be taken for a second tap."""
        self.page.evaluate("document.getElementById('tap-shield')?.remove()")
        super().press(control)

    def move_if_asked(self):
        seen = self.look()
        if moves := seen["moves"] and seen["version"] == self.state["version"]:
            self.play()
        return moves

    def go_on(self):
        """Takes the next step that the page offers, and says whether it is at the ending."""
        seen = self.look()
        if seen["ready"]:
            self.page.keyboard.press("n")
        elif seen["skips"]:
            self.page.locator("#skip-showdown").dispatch_event("click")
        else:
            self.move_if_asked()
        return seen["status"] == "finished"


def play_until(is_reached, *pages):
    """Makes moves only: nobody says ready."""

    def step():
        while any(page.move_if_asked() for page in pages):
            pass
        return is_reached()

    wait_until(step, "the hand to be played", timeout=120)


def play_to_the_end(*pages):
    def step():
        return sum(page.go_on() for page in pages) == len(pages)

    wait_until(step, "the game to end", timeout=300)
