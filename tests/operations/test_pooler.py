"""PgBouncer in transaction mode gives each transaction whichever connection is free."""

import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support import programs
from tests.support.player import play_hand, seat_two
from tests.support.postgres import PASSWORD, USER
from tests.support.processes import end, free_port, wait_for_server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.needs("PgBouncer")

CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
; What a session keeps is lost every time, and not only when the pooler is busy.
server_reset_query_always = 1
"""


@pytest.fixture
def pooled_url(postgres):
    port = free_port()

    def listens():
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", port)) == 0

    # Not under pytest's tmp_path, which the account below may not enter.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "ini").write_text(CONFIGURATION.format(postgres=postgres.port, port=port))
        (folder / "users").write_text(f'"{USER}" "{PASSWORD}"\n')
        user = ["--user", "nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        with (folder / "log").open("w") as log:
            command = [programs.find("PgBouncer"), *user, "ini"]
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        try:
            wait_for_server(process, listens, "PgBouncer", (folder / "log").read_text)
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            end(process)


def test_behind_it_the_site_migrates_plays_exports_and_backs_up(pooled_url, start_site, tmp_path):
    site = start_site(env={"DATABASE_URL": pooled_url}, start=False)
    other = start_site(beside=site, start=False)
    for each in [site.start(wait=False), other.start(wait=False)]:
        each.wait_until_ready()
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    with host.connect(table) as north, friend.connect(table, other.url) as south:
        assert play_hand([north, south])["hand"]["result"]

    admin = Visitor(site.url).sign_up("Ilze", "only-for-this-test")
    promote = "User.objects.filter(username='Ilze').update(is_staff=True, is_superuser=True)"
    site.manage("shell", "-c", promote)
    # Django fills this form's list of permissions through a cursor, outside any transaction.
    assert "Can view match" in admin.request("GET", "/admin/auth/group/add/").text
    form = admin.fill("/admin/games/match/", action="export_csv", _selected_action=table["id"])
    assert table["id"] in admin.request("POST", "/admin/games/match/", data=form).text
    assert "Saved" in site.manage("backup", tmp_path / "backup")
    assert "Traceback" not in site.log + other.log
