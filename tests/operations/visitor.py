"""A browser without a screen: cookies, forms, and a socket that carries the session."""

import re

import httpx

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

    def connect(self, table):
        options = {"ssl": self.tls} if self.tls else {}
        headers = {"Cookie": f"sessionid={self.session}"}
        return Socket(self.url, table["id"], headers, origin=self.url, **options)
