"""A kill while the tables are made or changed leaves a database that the next start finishes."""

import signal
import subprocess
import sys

import pytest

from tests.support.player import Player
from tests.support.site import CHECKOUT

pytestmark = pytest.mark.slow

# `ginrummy`, killed at the worst moment: a migration is applied, and is about to be recorded.
KILLED = """
import os, signal, sys
from django.db.migrations.recorder import MigrationRecorder
from ginrummy.console import main

victim, record = sys.argv.pop(1), MigrationRecorder.record_applied

def record_or_die(recorder, app, name):
    if f"{app}.{name}".startswith(victim):
        os.kill(os.getpid(), signal.SIGKILL)
    record(recorder, app, name)

MigrationRecorder.record_applied = record_or_die
main()
"""

# Django's own executor, as release 1.0 ran it, stopped after each migration that it commits first.
HALF_RECORDED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from ginrummy import migrating

OURS = ("accounts", "games")

class Killed(Exception):
    pass

class Executor(MigrationExecutor):
    def record_migration(self, migration):
        if not connection.in_atomic_block:
            raise Killed((migration.app_label, migration.name))
        super().record_migration(migration)

while True:
    executor = Executor(connection)
    leaves = [key for key in executor.loader.graph.leaf_nodes() if key[0] not in OURS]
    try:
        executor.migrate([*leaves, ("accounts", "0002_arrivals"), ("games", "0007_reviews")])
        break
    except Killed as killed:
        [key] = killed.args
        before = set(executor.recorder.applied_migrations())
        if key == ("games", "0007_reviews"):
            print("left", key)
            break
        migrating.record_what_was_committed()
        assert set(executor.recorder.applied_migrations()) == before | {key}, key
        print("healed", key)
"""


@pytest.fixture(
    params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.needs("PostgreSQL"))]
)
def new_site(request, start_site):
    url = request.getfixturevalue("postgres").new_database() if request.param != "SQLite" else ""
    return start_site(redis=False, env={"DATABASE_URL": url}, start=False)


def kill_at(site, migration, *command):
    ended = subprocess.run(
        [sys.executable, "-c", KILLED, migration, *command], cwd=CHECKOUT, env=site.env, timeout=120
    )
    assert ended.returncode == -signal.SIGKILL


def assert_whole(site):
    assert Player(site.start().url).make_table()["id"]
    site.manage("migrate", "--check", "--skip-checks")


def test_a_first_start_and_then_an_upgrade_are_killed(new_site):
    kill_at(new_site, "games.0001", "serve", "--port", "0")
    new_site.manage("migrate", "games", "0002", "--skip-checks")
    kill_at(new_site, "games.0003", "migrate", "--skip-checks")
    assert "games.0003" in new_site.manage("migrate", "--plan", "--skip-checks")
    assert_whole(new_site)


def test_what_the_first_release_left_half_recorded_is_healed(new_site):
    said = new_site.manage("shell", "-c", f"exec({HALF_RECORDED!r}, {{}})")
    assert "healed ('games', '0001_initial')" in said
    assert "left" in said
    assert_whole(new_site)
