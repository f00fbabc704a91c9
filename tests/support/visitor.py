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
        # One that is given goes under the first release's name, which every site adopts.
        self.cookies = {"sessionid": session} if session else {}

    @property
    def session(self):
        keys = [text for name, text in self.cookies.items() if name.startswith("sessionid")]
        return keys[-1] if keys else None

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={text}" for name, text in self.cookies.items())

    def request(self, method, path, headers=None, **options):
        answer = httpx.request(
            method,
            self.url + path,
            headers={"Origin": self.url, "Cookie": self.cookie_header, **(headers or {})},
            verify=self.tls or False,
            trust_env=False,
            timeout=30,
            **options,
        )
        for header in answer.headers.get_list("Set-Cookie"):
            name, _, text = header.partition(";")[0].partition("=")
            self.cookies[name] = text
            if "Max-Age=0" in header:
                del self.cookies[name]
        return answer

    def fill(self, path, **fields):
        """What the form at `path` would send."""
        page = self.request("GET", path).raise_for_status().text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        return {"csrfmiddlewaretoken": token, **fields}

    def submit(self, path, **fields):
        answer = self.request("POST", path, data=self.fill(path, **fields))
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
        headers = {"Cookie": self.cookie_header}
        return Socket(self.url, table["id"], headers, **options)
