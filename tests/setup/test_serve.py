import re
import signal
import socket
import stat

import httpx
import pytest
from websockets import ConnectionClosed

from tests.support.closing import close_code
from tests.support.player import deal, play_move, seat_two
from tests.support.processes import free_port
from tests.support.redis_server import RedisServer


def refusal(site, *flags, **env):
    """The one line with which `serve` declines to start."""
    line = site.refusal("serve", "--port", site.port, *flags, env=env)
    assert "hunter2" not in line
    return line


@pytest.fixture
def idle(start_site):
    return start_site(redis=False, start=False)


def test_the_greeting_names_the_address_the_stores_and_the_way_to_an_admin(site, pytestconfig):
    assert f"ready at {site.url}/" in site.log
    assert re.search(rf"Database: +{pytestconfig.getoption('database')}", site.log, re.IGNORECASE)
    assert re.search(r"Channel layer: +Redis \(127\.0\.0\.1:\d+\)", site.log)
    assert "manage.py createsuperuser" in site.log


def test_static_files_are_compressed_and_cached_for_ever(site):
    page = httpx.get(f"{site.url}/admin/login/", timeout=30).text
    path = re.search(r"/static/[0-9a-f]{12}/admin/css/base.css", page)[0]
    response = httpx.get(site.url + path.replace("admin/css/base", "css/tokens"))
    assert ":root" in response.text
    assert response.headers["Content-Encoding"] == "br"
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.slow
def test_a_site_keeps_its_data_private_logs_no_address_stops_cleanly_and_plays_on(start_site):
    site = start_site(redis=False, env={"DATABASE_URL": ""}, start=False).start(from_nothing=True)
    assert re.search(r"Channel layer: +in-process", site.log)
    for name in ("", "secret-key", "db.sqlite3"):
        assert stat.S_IMODE((site.data_dir / name).stat().st_mode) & 0o077 == 0
    key = (site.data_dir / "secret-key").read_text()
    greeting = site.log

    table, host, friend = seat_two(site.url)
    with (
        httpx.Client(base_url=site.url) as kept_alive,
        host.connect(table) as north,
        friend.connect(table) as south,
    ):
        deal([north, south])
        before = play_move([north, south])
        assert kept_alive.get("/no/such/secret-invite").status_code == 404
        assert kept_alive.get("/static/css/tokens.css").status_code == 200
        assert site.stop(signal.SIGINT) == 0
        assert close_code(north) == 1012
    site.start()
    with host.connect(table) as north:
        assert north.state["hand"] == before["hand"]
        assert site.stop(signal.SIGTERM) == 0
        assert close_code(north) == 1012
    assert site.log == greeting * 2
    assert (site.data_dir / "secret-key").read_text() == key


@pytest.mark.slow
@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.needs("PostgreSQL"))]
)
def test_servers_started_together_on_a_new_database_all_come_up(start_site, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    first = start_site(env={"DATABASE_URL": url}, start=False)
    sites = [first, *(start_site(beside=first, start=False) for _ in range(2))]
    for site in sites:
        site.start(wait=False, from_nothing=True)
    for site in sites:
        site.wait_until_ready()
        assert httpx.get(f"{site.url}/admin/login/", timeout=30).status_code == 200
    assert first.run("migrate", "--check").returncode == 0
    assert len(list((first.data_dir / "static").iterdir())) == 1


@pytest.mark.slow
def test_a_public_https_address_sets_hosts_origins_and_cookies(strict_site):
    public, site = "https://gin.example.org", strict_site
    form = f"{site.url}/admin/login/"
    proxied = {"Host": "gin.example.org", "X-Forwarded-Proto": "https"}
    page = httpx.get(form, headers=proxied, timeout=30)
    assert "Secure" in page.headers["Set-Cookie"]
    assert "Strict-Transport-Security" in page.headers

    def post_from(origin):
        ((name, token),) = page.cookies.items()
        headers = {"Origin": origin, "Cookie": f"{name}={token}", "X-CSRFToken": token}
        return httpx.post(form, headers=headers).status_code

    assert (post_from(public), post_from("https://other.example.org")) == (200, 403)
    assert httpx.get(form, headers={"Host": "other.example.org"}).status_code == 400
    assert site.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
    assert "Traceback" not in site.log


@pytest.mark.parametrize("frames", [1, 4])
def test_a_message_over_64_kb_closes_the_socket(site, frames):
    table, host, _ = seat_two(site.url)
    pieces = [" " * (64 * 1024 // frames)] * frames
    with host.connect(table) as north:
        north.ws.send(pieces)
        assert north.read("error")["code"] == "bad_message"
        with pytest.raises(ConnectionClosed):  # noqa: PT012 - either call may notice it
            north.ws.send([*pieces[1:], pieces[0] + " "])
            north.read("error")


@pytest.mark.slow
def test_workers_without_redis(idle):
    assert "needs Redis" in refusal(idle, "--workers", "2")


@pytest.mark.slow
def test_a_busy_port(idle):
    with socket.create_server(("127.0.0.1", idle.port)):
        assert refusal(idle).startswith(f"Port {idle.port} is already in use.")


def test_a_data_folder_that_cannot_be_made(idle):
    (idle.folder / "file").touch()
    assert "GINRUMMY_DATA_DIR" in refusal(idle, GINRUMMY_DATA_DIR=str(idle.folder / "file" / "x"))


@pytest.mark.slow
def test_a_damaged_database_is_reported_and_left_as_it_is(idle):
    idle.data_dir.mkdir()
    (idle.data_dir / "db.sqlite3").write_text("not a database" * 100)
    assert "db.sqlite3" in refusal(idle, DATABASE_URL="")
    assert (idle.data_dir / "db.sqlite3").read_text() == "not a database" * 100


def test_a_malformed_address(idle):
    assert refusal(idle, REDIS_URL="hunter2").startswith("REDIS_URL must look like")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:{}/gin"),
    ],
)
def test_an_address_where_nothing_answers(idle, name, url):
    port = free_port()
    line = refusal(idle, **{name: url.format(port)})
    assert name in line
    assert str(port) in line


def test_a_wrong_database_password(idle, postgres):
    line = refusal(idle, DATABASE_URL=f"postgres://gin:hunter2@127.0.0.1:{postgres.port}/postgres")
    assert "password authentication failed" in line


@pytest.mark.slow
def test_redis_passwords_right_or_wrong_are_never_shown(start_site, tmp_path):
    with RedisServer(tmp_path, password="hunter2") as redis:
        site = start_site(redis=redis.url, start=False)
        assert "password" in refusal(site, REDIS_URL=redis.url.replace("hunter2", "hunter22"))
        site.start().stop()
    assert f"Redis (127.0.0.1:{redis.port})" in site.log
    assert "hunter2" not in site.log


def test_replay_needs_no_database_and_makes_no_data_folder(idle):
    (idle.folder / "match.json").write_text(
        '{"format": "ginrummy/1", "players": ["North", "South"], "rules": {}, "hands": []}'
    )
    printed = idle.manage("replay", "match.json", "--json", env={"DATABASE_URL": "nonsense"})
    assert '"scores"' in printed
    assert not idle.data_dir.exists()
