"""A walk through every page but the table, by a visitor whose name is markup."""

import re

from django.template.loader import render_to_string
from django.utils import translation

from tests.browser.rivals import give_a_past
from tests.browser.table_page import MARKUP
from tests.support.club import Host
from tests.support.player import Player, deal

WIDEST_NAME = "W" * 30
CLUB_NAME = MARKUP.ljust(60, "W")
PASSWORD = "ten low cards"
ATTEMPTS = 2


def site_settings(mail_folder):
    return {"EMAIL_URL": f"filemail:///{mail_folder}", "GINRUMMY_SIGN_IN_ATTEMPTS": str(ATTEMPTS)}


class Tour:
    """`stops` yields the name of each page while it is shown. It needs an empty site of its own."""

    def __init__(self, site, mail_folder, page, language):
        self.site, self.mail_folder, self.page, self.language = site, mail_folder, page, language

    def stops(self):
        yield from self._as_a_stranger()
        yield from self._errors()
        yield from self._with_records()
        yield from self._at_tables()
        yield from self._at_a_tournament()
        yield from self._as_a_guest()
        yield from self._with_an_account()
        yield from self._at_a_closed_club()

    def _open(self, path):
        self.page.goto(self.site.plain_url + path)

    def _submit(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"main [name={name}]").fill(value)
        form = self.page.locator("main form").first
        form.evaluate("form => { form.noValidate = true }")  # The server's messages are wanted.
        with self.page.expect_navigation():
            form.locator(".primary").click()

    def _as_a_stranger(self):
        self._open("/")
        yield "empty lobby"
        self._open("/rules/")
        yield "rules"
        self._open("/leaderboard/")
        yield "empty leaderboard"
        self._open("/practice/")
        yield "practice"
        self._open("/puzzles/1/")
        yield "no such puzzle"
        self._open("/new/")
        self.page.locator("[name=seat][value=computer]").check()  # it shows one more field
        yield "new table"
        self.page.locator(".fold summary").click()
        self._submit(name="", target="0", gin_bonus="101")
        yield "new table refused"
        self._open("/new/?players=4")
        yield "new table for partners"
        self._open("/new/tournament/")
        yield "new tournament"
        self.page.locator(".fold summary").click()
        self._submit(name="", title=MARKUP, people="1")
        yield "new tournament refused"
        self._open("/accounts/sign-up/")
        self._submit(username="", email="no address", password1="1234", password2="1234")
        yield "sign up refused"

    def _errors(self):
        self._open("/nowhere/")
        yield "404"
        self._open("/t/nowhere/")
        yield "table gone"
        # No visitor can bring these about at will, so the browser is handed their templates.
        static = self.page.locator(".brand img").get_attribute("src").removesuffix("img/logo.svg")
        for name in ("400", "403", "403_csrf", "413", "500", "503"):
            with translation.override(self.language):
                context = {"most": 64, "can_reload": True, "is_upload": True}
                body = render_to_string(f"{name}.html", context).replace("/static/", static)
            self.page.route(f"**/{name}/", lambda route, _, body=body: route.fulfill(body=body))
            self.page.goto(f"{self.site.url}/{name}/")
            yield name

    def _with_records(self):
        self._open("/records/upload/")
        yield "upload"
        file = {"name": "match.json", "mimeType": "application/json", "buffer": b"{"}
        self.page.locator("[type=file]").set_input_files(file)
        self._submit()
        yield "upload refused"

    def _at_tables(self):
        host, other = Player(self.site.url, MARKUP), Player(self.site.url, WIDEST_NAME)
        watched, waiting = host.make_table(open=True), other.make_table(open=True)
        other.join(watched)
        invited = host.make_table()
        invite = f"/t/{invited['id']}/join/{invited['invite']}/"
        with host.connect(watched) as north, other.connect(watched) as south:
            deal([north, south])
            north.send("onlooker")
            key = north.until(lambda state: state["onlooker_key"])["onlooker_key"]
            for name, path in {
                "onlooker's link": f"onlooker/{key}/",
                "onlooker's link withdrawn": "onlooker/wrong/",
                "no replay yet": "hands/",
                "no review yet": "review/",
            }.items():
                self._open(f"/t/{watched['id']}/{path}")
                yield name
            with other.connect(waiting):
                self._open("/")
                self.page.locator(f'#lists [data-key="{waiting["id"]}"]').wait_for()
                yield "busy lobby"
                self._open("/watch/")
                self.page.locator(f'#lists [data-key="{watched["id"]}"]').wait_for()
                yield "watch"
        self._open(f"/t/{watched['id']}/join/")
        yield "seat taken"
        self._open(f"/t/{invited['id']}/join/wrong/")
        yield "wrong invite"
        game = host.post("events", format="partners", name=MARKUP).json()
        self._open(f"/e/{game['id']}/join/{game['invite']}/")
        yield "invite for four"
        self._open(invite)
        yield "invite"
        self._submit(name=" ")
        yield "invite refused"
        with host.connect(invited) as seat:
            seat.send("ready")
            self._submit(name=MARKUP)
            seat.until(lambda state: state["status"] == "playing")
            if seat.state["hand"]["legal"]:
                seat.move("pass")
            self._open("/")
            self.page.locator("[data-my-turn]").wait_for()
            yield "my turn"
            seat.send("resign")
            seat.until(lambda state: state["status"] == "finished")
        self._open(f"/t/{waiting['id']}/join/")
        self._submit()
        self._open("/new/")
        self._submit()
        self.page.goto(self.page.locator("#waiting .share input").input_value())
        yield "own invite"
        self._open("/")
        self.page.locator(".account-menu summary").click()
        yield "my lobby"
        self._open("/anyone/")
        yield "not looking"
        self._submit()
        yield "looking for anyone"
        self._open("/leaderboard/")
        yield "looking while elsewhere"
        self.page.locator("#seeking button:visible").click()

    def _at_a_tournament(self):
        host = Player(self.site.url, WIDEST_NAME)
        event = host.post("events", format="round_robin", name=MARKUP, all_at_once=True).json()
        path, api = f"/e/{event['id']}/", f"events/{event['id']}"
        self._open(f"{path}join/{event['invite']}/")
        yield "tournament's invite"
        self._submit()
        self.page.locator("#headline:not(:empty)").wait_for()
        yield "tournament before its start"
        Player(self.site.url, "J. K.").post(f"{api}/join", invite=event["invite"])
        host.post(f"{api}/start").raise_for_status()
        self.page.locator("#my-matches .match").first.wait_for()
        yield "league under way"
        self._open(f"{path}projector/")
        yield "projector"
        self._open("/")
        yield "lobby with a tournament"
        table = host.get(api).json()["tables"][0]
        self._open(f"/t/{table}/")
        self.page.locator("#walkover-clock:not(:empty)").wait_for()
        yield "tournament's table before its deal"
        host.post(f"{api}/end").raise_for_status()
        self._open(f"{path}print/")
        yield "tournament in print"
        private = host.post("events", format="swiss", spectators="nobody").json()
        self._open(f"/e/{private['id']}/")
        yield "private tournament"

    def _as_a_guest(self):
        for path in ("", "name/", "avatar/", "sign-out/", "device/"):
            self._open(f"/accounts/{path}")
            yield f"guest {path.strip('/') or 'account'}"
        link = self.page.locator(".share input").input_value()
        self.page.context.clear_cookies()
        self.page.goto(link)
        yield "device link"
        self._open("/accounts/continue/wrong/")
        yield "dead link"
        self._open("/accounts/code/")
        self._submit(code="AAAA-AAAA")
        yield "code refused"

    def _among_players(self):
        me, rival = give_a_past(self.site, MARKUP, WIDEST_NAME)
        for name, path in {
            "leaderboard": "/leaderboard/",
            "my profile": f"/players/{me}/",
            "rival's profile": f"/players/{rival}/",
            "regulars": "/regulars/?name=W",
            "nobody found": "/regulars/?name=J",
            "watch with results": "/watch/",
            "lobby with a challenge": "/",
        }.items():
            self._open(path)
            yield name
        with self.page.expect_navigation():
            self.page.locator(".challenge a").click()
        yield "challenge received"
        with self.page.expect_navigation():
            self.page.locator("form[action$='/decline/'] button").click()
        self._open(f"/players/{rival}/challenge/")
        yield "challenge"
        self._open(f"/players/{rival}/")
        with self.page.expect_navigation():
            self.page.locator("[name=act][value=block]").click()
        yield "blocked player's profile"
        self._open("/blocked/")
        yield "blocked players"
        self._open("/accounts/tokens/")
        yield "tokens"
        self._submit(label=MARKUP, old_password=PASSWORD)
        yield "new token"
        self._open("/accounts/delete/")
        yield "delete account"

    def _with_an_account(self):
        self._open("/accounts/sign-up/?next=/accounts/")
        self._submit(username=MARKUP, email="a@example.org", password1=PASSWORD, password2=PASSWORD)
        yield "account"
        for path in ("password", "email"):
            self._open(f"/accounts/{path}/")
            self._submit()
            yield f"{path} refused"
        yield from self._among_players()
        self.page.context.clear_cookies()
        self._open("/accounts/reset/")
        yield "reset"
        self._submit(email="a@example.org")
        yield "reset sent"
        (mail,) = self.mail_folder.iterdir()
        self.page.goto(re.search(r"http://\S+", mail.read_text())[0])
        self._submit(new_password1=PASSWORD, new_password2="another")
        yield "new password refused"
        self._open("/accounts/sign-in/")
        for attempt in range(1, ATTEMPTS + 1):
            self._submit(username=MARKUP, password="wrong")
            yield "sign in refused" if attempt < ATTEMPTS else "locked out"

    def _at_a_closed_club(self):
        host = Host(self.site)
        host.set(name=CLUB_NAME, welcome=MARKUP, members_only="on")
        self._open("/")
        yield "members only"
        self._open("/?club=old")
        yield "club's link replaced"
        self._open(f"/join/?club={host.key}")
        yield "club's link"
        self._submit(name=WIDEST_NAME)
        yield "club's own lobby"
