"""A real table's page, shown states that are staged with the engine."""

import json

import msgspec
from playwright.sync_api import expect

from games.engine import parse_move, view
from games.protocol import game_columns, game_views
from tests.browser.table_page import MARKUP, TablePage
from tests.support.hands import played, stacked
from tests.support.processes import wait_until
from tests.support.visitor import Visitor

DEFENDER = "5d 6d 9c 9h 9s Tc Jh 3s 4c Kd"
KNOCK = "2d 3d 4d 7c 7h 7s Js Qs Ah Kh", "Ks"
GIN = "2d 3d 4d 7c 7h 7s 7d Js Qs Kh", "Ks"
TWO_WAYS = "Ac Ad Ah 2h 3h 7c 7d 7h 7s Kh", "2c"
NO_MELDS = "Ac 3c 5c 7c 2h 4h 6h 8h Ts Qs", "Kc"
LONG_MELDS = "2c 3c 5c 6c 7c 8c Qc Qd Qh Kh", "As"


def dealt(held, upcard, *moves, defender=DEFENDER, **rules):
    return played(stacked(held, defender, upcard), *moves, **rules)


def position(held, upcard, *moves, **options):
    """Seat 0 has taken the upcard."""
    return dealt(held, upcard, "upcard", *moves, **options)


def stock_drawn_out(**rules):
    """Seat 0 passed first, and each drawn card has been thrown away."""
    match = dealt(*KNOCK, "pass", "pass", **rules)
    while (hand := view(match, match.turn)).stock > 2 or hand.drawn:
        match = match.play(parse_move(f"discard {hand.drawn}" if hand.drawn else "stock"))
    return match


class Stage(TablePage):
    def __init__(self, page, site, opponent=MARKUP):
        super().__init__(page)
        anna = Visitor(site.url)
        table = anna.make_table("Anna")
        with anna.connect(table) as socket:
            real = socket.state
        players = [{"name": name, "guest": True} for name in ("Anna", opponent)]
        self._real = real | {"players": players, "ready": [False, False]}
        self._staged = self._real | {"version": 1000}
        self.sent = []
        page.route_web_socket("**/ws/tables/**", self._answer)
        cookie = {"name": "sessionid", "value": anna.session, "url": site.plain_url}
        page.context.add_cookies([cookie])
        page.goto(f"{site.plain_url}/t/{table['id']}/")
        self.wait_for_version(self._staged["version"])

    def _answer(self, socket):
        def hear(text):
            self.sent.append(json.loads(text))
            if self.sent[-1]["type"] == "ping":
                socket.send('{"type": "pong"}')

        self._socket = socket
        socket.on_message(hear)
        self.tell(**self._staged)

    def tell(self, **message):
        self._socket.send(msgspec.json.encode(message).decode())

    @property
    def last_state(self):
        return msgspec.json.encode(self._staged).decode()

    def hang_up(self, code=None):
        self._socket.close(code=code)

    def reload(self):
        self.page.reload()
        self.wait_for_version(self._staged["version"])

    def show(self, match, seat=0, **fields):
        self.tell(**self.staged(match, seat, **fields))
        self.wait_for_version(self._staged["version"])

    def staged(self, match, seat=0, **fields):
        status = "between_hands" if match.turn is None else "playing"
        self._staged = self._real | {
            "version": self._staged["version"] + 1,
            "seat": seat,
            "status": "finished" if match.is_over else status,
            "hand": view(match, fields.get("shoulder", seat)),
        }
        for name in "rules", "scores", "sheet", "winner", "bonuses", "final", "ended":
            self._staged[name] = getattr(match, name)
        if match.games:
            self._staged |= {"games": game_views(match), "game_columns": game_columns(match)}
        self._staged |= fields
        return self._staged

    def moves_sent(self):
        expect(self.page.locator("#table")).to_have_attribute("aria-busy", "true")
        return [message["move"] for message in self.wait_until_sent("move")]

    def come_back_as(self, **fields):
        """Changes what the next socket is told."""
        self._staged |= fields

    def wait_until_sent(self, kind, times=1):
        def sent():
            self.page.evaluate("0")  # Playwright hands over messages only while it is called
            messages = [message for message in self.sent if message["type"] == kind]
            return messages if len(messages) >= times else None

        wait_until(sent, f"the page to send {kind}")
        return sent()
