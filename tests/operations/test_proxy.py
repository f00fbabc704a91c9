"""The arrangement of deploy/compose.yaml with no containers: its Caddyfile, on loopback."""

import os
import ssl
import subprocess

import httpx
import psutil
import pytest

from tests.support import programs
from tests.support.player import Player, Socket, play_hand
from tests.support.postgres import PASSWORD as DATABASE_PASSWORD
from tests.support.processes import end, free_port, wait_for_server
from tests.support.site import CHECKOUT
from tests.support.visitor import Visitor

PASSWORD = "only-for-this-test"


class Caddy:
    """For `localhost` Caddy signs its own certificate, so it contacts nobody."""

    def __init__(self, folder, app_port):
        self.url = f"https://localhost:{free_port()}"
        self.http_port = free_port()
        self.log = folder / "caddy.log"
        self._root = folder / "caddy/pki/authorities/local/root.crt"
        env = {
            "PATH": os.environ["PATH"],
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            "GINRUMMY_PUBLIC_URL": self.url,
            "APP_ADDRESS": f"127.0.0.1:{app_port}",
            "LISTEN_ADDRESS": "127.0.0.1",
            "HTTP_PORT": str(self.http_port),
        }
        command = [programs.find("Caddy"), "run", "--config", CHECKOUT / "deploy/Caddyfile"]
        with self.log.open("w") as output:
            self.process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
        wait_for_server(self.process, self._has_certificate, "Caddy", self.log.read_text)
        self.tls = ssl.create_default_context(cafile=self._root)

    def _has_certificate(self):
        return "certificate obtained successfully" in self.log.read_text()


@pytest.fixture
def deployed(start_site, postgres, tmp_path):
    env = {
        "DATABASE_URL": postgres.new_database().replace(f":{DATABASE_PASSWORD}@", "@"),
        "PGPASSWORD": DATABASE_PASSWORD,
        "GINRUMMY_TRUSTED_PROXIES": "1",
    }
    site = start_site(env=env, args=["--workers", "2"], start=False)
    caddy = Caddy(tmp_path, site.port)
    try:
        site.env["GINRUMMY_PUBLIC_URL"] = caddy.url
        yield site.start(), caddy
    finally:
        end(caddy.process)


@pytest.mark.needs("Caddy")
def test_behind_caddy_players_sign_in_and_play_a_hand_over_wss(deployed):
    site, caddy = deployed
    sockets = psutil.Process(caddy.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    plain = httpx.get(
        f"http://127.0.0.1:{caddy.http_port}/", headers={"Host": "localhost"}, trust_env=False
    )
    assert plain.headers["Location"].startswith("https://localhost")
    assert httpx.get(f"{site.url}/healthz", trust_env=False, timeout=30).status_code == 200

    Visitor(caddy.url, tls=caddy.tls).sign_up("Līga", PASSWORD)
    account = Visitor(caddy.url, tls=caddy.tls)
    answer = account.sign_in("Līga", PASSWORD)
    assert "max-age" in answer.headers["Strict-Transport-Security"]
    assert {each.name.split("_")[0]: each.secure for each in answer.cookies.jar}["sessionid"]

    host = Player(caddy.url)
    table = host.make_table()
    assert table["invite_url"].startswith(f"{caddy.url}/")
    account.sit_down(table)
    with (
        Socket(caddy.url, table["id"], host.headers, ssl=caddy.tls) as north,
        account.connect(table) as south,
    ):
        assert (north.state["seat"], south.state["seat"]) == (0, 1)
        assert play_hand([north, south])["hand"]["result"]
    assert "Traceback" not in site.log
