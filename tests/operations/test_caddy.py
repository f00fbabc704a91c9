"""deploy/start-caddy over plain HTTP on loopback. The test plays the CDN."""

import os
import socket
import subprocess

import httpx
import pytest

from tests.support import programs
from tests.support.processes import end, free_port, wait_for_server
from tests.support.site import CHECKOUT

pytestmark = pytest.mark.needs("Caddy")


@pytest.fixture
def behind_caddy(start_site, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    shared = {"GINRUMMY_PUBLIC_URL": url}
    limits = {"GINRUMMY_TRUSTED_PROXIES": "2", "GINRUMMY_SIGN_UPS_PER_HOUR": "1"}
    site = start_site(redis=False, env=shared | limits)
    log, started = tmp_path / "caddy.log", []

    def listens():
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", port)) == 0

    def start(cdn_ranges):
        env = shared | {
            "PATH": f"{os.path.dirname(programs.find('Caddy'))}:{os.environ['PATH']}",
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path)),
            "APP_ADDRESS": f"127.0.0.1:{site.port}",
            "LISTEN_ADDRESS": "127.0.0.1",
            "HTTP_PORT": str(port),
            "CDN_RANGES": cdn_ranges,
        }
        with log.open("w") as output:
            command = CHECKOUT / "deploy/start-caddy"
            started.append(subprocess.Popen(command, env=env, stdout=output, stderr=output))
        wait_for_server(started[0], listens, "Caddy", log.read_text)
        return url

    yield start
    for process in started:
        end(process)


@pytest.mark.parametrize(
    ("cdn_ranges", "answers"), [("::1/128 127.0.0.1/32", [201, 201, 429]), ("", [201, 429, 429])]
)
def test_only_a_cdn_is_believed_about_its_visitors(behind_caddy, cdn_ranges, answers):
    """The public address ends in a slash, and more than the front page is served."""
    url = behind_caddy(cdn_ranges)

    def sign_up(visitor):
        sent = {"json": {"name": "Anna"}, "headers": {"X-Forwarded-For": visitor}}
        return httpx.post(f"{url}api/v1/guests", trust_env=False, timeout=30, **sent).status_code

    assert [sign_up(each) for each in ("192.0.2.1", "2001:db8::1", "192.0.2.1")] == answers
