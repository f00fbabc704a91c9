"""Fixtures for the real parts: Redis, PostgreSQL and whole sites."""

import gc
import shutil
import signal
from contextlib import ExitStack

import pytest
from django.conf import settings

from games.models import Club
from games.services.club import settings as club_settings
from tests.support.isolation import POSTGRES
from tests.support.postgres import PostgresServer
from tests.support.redis_server import RedisServer
from tests.support.site import Site

SITES = pytest.StashKey[list]()


def pytest_configure(config):
    config.stash[SITES] = []
    # A shell starts background jobs with Ctrl-C ignored, and the servers would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # In this process only: the real hasher is slow on purpose.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # Or every test's client would first list all the static files.
    settings.WHITENOISE_AUTOREFRESH = True
    database = settings.DATABASES["default"]
    if database["ENGINE"].endswith("sqlite3"):
        # A file, because threads that share a database in memory do not wait for its locks.
        database.setdefault("TEST", {})["NAME"] = str(settings.DATA_DIR / "test.sqlite3")


def pytest_collection_finish():
    gc.freeze()  # All that was imported stays, so the collector need not go through it again.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        for site in item.config.stash[SITES]:
            report.sections.append((f"End of the log of {site.url}", site.log[-4000:]))
    return report


@pytest.fixture(autouse=True)
def _default_club(monkeypatch):
    """This process's copy of the club's settings would outlast a test's database."""
    monkeypatch.setattr(club_settings, "_copy", Club())


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture
def redis_server(tmp_path):
    """A Redis for one test, which may stop and start it."""
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """The shared cluster. A test that stops PostgreSQL makes a PostgresServer of its own."""
    if POSTGRES in pytestconfig.stash:
        yield pytestconfig.stash[POSTGRES]
    else:
        with PostgresServer() as server:
            yield server


@pytest.fixture(scope="session")
def migrated(pytestconfig, tmp_path_factory):
    """A site that never runs. Its database is there to be copied."""
    server = pytestconfig.stash.get(POSTGRES, None)
    env = {"DATABASE_URL": server.new_database()} if server else {}
    site = Site(tmp_path_factory.mktemp("migrated"), env=env)
    site.manage("migrate", "--skip-checks")
    return site


def site_factory(request, tmp_path_factory, migrated):
    config = request.config

    def give_database(site, ready_made):
        if server := config.stash.get(POSTGRES, None):
            original = migrated.env["DATABASE_URL"] if ready_made else None
            site.env["DATABASE_URL"] = server.new_database(copy_of=original)
        elif ready_made:
            site.data_dir.mkdir(mode=0o700)
            for file in migrated.data_dir.glob("db.sqlite3*"):
                shutil.copy(file, site.data_dir)

    with ExitStack() as cleanup:

        def start(*, redis=True, env=None, beside=None, start=True, **options):
            """`redis` is True for a Redis of its own, False for none, or a URL.

            `beside` is another site, whose data folder, database and Redis this one shares.
            A site that is not started here has an empty database, as before a first start.
            Other options are those of Site.
            """
            folder = tmp_path_factory.mktemp("site")
            variables = {}
            if beside:
                variables = dict(beside.env)
                options["data_dir"] = beside.data_dir
            else:
                # Redis's pub/sub ignores database numbers, so sites on one server hear each other.
                if redis is True:
                    redis = cleanup.enter_context(RedisServer(folder)).url
                variables["REDIS_URL"] = redis or ""
            site = Site(folder, env=variables | (env or {}), **options)
            if not beside and "DATABASE_URL" not in (env or {}):
                give_database(site, ready_made=start)
            config.stash[SITES].append(site)
            cleanup.callback(config.stash[SITES].remove, site)
            cleanup.callback(site.stop)
            return site.start() if start else site

        yield start


start_site = pytest.fixture(site_factory, name="start_site")
start_lasting_site = pytest.fixture(site_factory, name="start_lasting_site", scope="session")


@pytest.fixture(scope="session")
def site(start_lasting_site):
    """One site on Redis for all tests that neither stop it nor need it empty."""
    return start_lasting_site()
