import logging
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.http import HttpResponseServerError
from django.urls import resolve
from django.utils.log import log_response

from ginrummy import data_folder
from tests.support.site import CHECKOUT


def test_all_who_ask_at_once_get_the_same_lasting_secret_key(tmp_path):
    together = Barrier(8)

    def ask(_):
        together.wait()
        return data_folder.secret_key(tmp_path)

    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(ask, range(8)))
    assert len(key) >= 50
    assert data_folder.secret_key(tmp_path) == key
    (tmp_path / "other").mkdir()
    assert data_folder.secret_key(tmp_path / "other") != key


@pytest.mark.django_db
def test_the_database_is_the_one_asked_for_and_set_up_for_many_writers(pytestconfig):
    assert connection.vendor == pytestconfig.getoption("database")
    if connection.vendor == "postgresql":
        assert connection.pool.get_stats()["requests_num"] > 0
    else:
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert connection.transaction_mode == "IMMEDIATE"


def test_tests_use_a_scratch_folder_and_no_inherited_redis(settings):
    assert settings.DATA_DIR.is_relative_to(tempfile.gettempdir())
    assert settings.REDIS_URL == ""


@pytest.mark.slow
def test_a_test_run_ignores_the_variables_of_a_real_site(tmp_path):
    real = {
        "GINRUMMY_DATA_DIR": str(tmp_path / "real"),
        "DATABASE_URL": "would be refused",
        "REDIS_URL": "would be refused",
    }
    test = f"{__file__}::{test_tests_use_a_scratch_folder_and_no_inherited_redis.__name__}"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test]
    subprocess.run(command, cwd=CHECKOUT, env=os.environ | real, check=True)
    assert not (tmp_path / "real").exists()


@pytest.mark.django_db
def test_pages_are_compressed_and_may_load_only_from_this_site(client):
    response = client.get("/admin/login/", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    policy = response["Content-Security-Policy"].split("; ")
    assert "default-src 'self'" in policy
    assert {word for rule in policy for word in rule.split()[1:]} == {"'self'", "'none'", "data:"}


def test_the_log_of_a_failed_request_names_its_route_and_not_its_path(rf, caplog):
    request = rf.get("/admin/secret-invite")
    request.resolver_match = resolve(request.path)
    [console] = [handler for handler in logging.getLogger().handlers if handler.name == "console"]
    caplog.handler.filters = list(console.filters)
    try:
        log_response(
            "%s: %s", "Oh", request.path, response=HttpResponseServerError(), request=request
        )
    finally:
        caplog.handler.filters = []
    assert caplog.messages == [f"Oh: /{request.resolver_match.route}"]
