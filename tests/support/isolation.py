"""A pytest plugin that cuts the tests off from real data, before Django's settings load."""

import os
import shutil
import tempfile

import pytest

from tests.support.postgres import PostgresServer

OPERATOR_VARIABLES = ("GINRUMMY_", "REDIS_URL", "DATABASE_URL", "EMAIL_URL", "PG")
POSTGRES = pytest.StashKey[PostgresServer]()


def pytest_addoption(parser):
    parser.addoption(
        "--database",
        choices=["sqlite", "postgresql"],
        default="sqlite",
        help="what the test database and the test sites run on",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(early_config):
    for name in list(os.environ):
        if name.startswith(OPERATOR_VARIABLES):
            del os.environ[name]
    folder = tempfile.mkdtemp(prefix="ginrummy-tests-")
    early_config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    os.environ["GINRUMMY_DATA_DIR"] = folder
    os.environ["DJANGO_SETTINGS_MODULE"] = "ginrummy.settings"

    if early_config.known_args_namespace.database == "postgresql":
        server = early_config.stash[POSTGRES] = PostgresServer()
        early_config.add_cleanup(server.close)
        server.start()
        os.environ["DATABASE_URL"] = server.new_database()
    return (yield)
