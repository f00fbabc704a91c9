"""A browser without a screen: cookies, forms, and a socket that carries the session."""

import re

import httpx

from games.engine import Rules
from tests.support.player import Socket


class Visitor:
    def __init__(self, url, session=None, tls=None):
        """`tls` is an SSLContext that trusts the site's certificate."""
        self.url = url
        self.tls = tls
        self.session = session
        self._csrf = None

    def request(self, method, path, headers=None, **options):
        cookies = {"sessionid": self.session, "csrftoken": self._csrf}
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items() if value)
        answer = httpx.request(
            method,
            self.url + path,
            headers={"Origin": self.url, "Cookie": cookie, **(headers or {})},
            verify=self.tls or False,
            trust_env=False,
            timeout=30,
            **options,
        )
        self.session = answer.cookies.get("sessionid", self.session)
        self._csrf = answer.cookies.get("csrftoken", self._csrf)
        return answer

    def submit(self, path, **fields):
        page = self.request("GET", path).raise_for_status().text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        answer = self.request("POST", path, data={"csrfmiddlewaretoken": token, **fields})
        assert answer.status_code in (302, 303), answer.text
        return answer

    def sign_up(self, name, password):
        self.submit("/accounts/sign-up/", username=name, password1=password, password2=password)
        return self

    def sign_in(self, name, password):
        return self.submit("/accounts/sign-in/", username=name, password=password)

    def sit_down(self, table, name=""):
        self.submit(httpx.URL(table["invite_url"]).path, name=name)
        return self

    def make_table(self, name):
        fields = {key: value for key, value in Rules().as_dict().items() if value is not False}
        fields |= {"preset": "classic", "shown_preset": "classic", "seat": "invite"}
        answer = self.submit("/new/", name=name, spectators="anyone", **fields)
        return {"id": answer.headers["Location"].split("/")[2]}

    def connect(self, table, **options):
        options = {"origin": self.url} | ({"ssl": self.tls} if self.tls else {}) | options
        headers = {"Cookie": f"sessionid={self.session}"}
        return Socket(self.url, table["id"], headers, **options)
