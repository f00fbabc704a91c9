"""Tests of faults rely on these servers going away, and coming back where they were."""

import psycopg
import pytest
import redis

from tests.support.postgres import PostgresServer


def test_redis_comes_back_on_its_port(redis_server):
    redis_server.kill()
    with pytest.raises(redis.ConnectionError):
        redis_server.client().ping()
    with redis_server.start().client() as client:
        assert client.ping()


@pytest.mark.needs("PostgreSQL")
def test_postgresql_comes_back_with_its_data():
    with PostgresServer() as server:
        url = server.new_database()
        with psycopg.connect(url) as connection:
            connection.execute("CREATE TABLE scores AS SELECT 25 AS points")
        server.kill()
        with pytest.raises(psycopg.OperationalError):
            psycopg.connect(url)
        server.start()
        with psycopg.connect(url) as connection:
            assert connection.execute("SELECT points FROM scores").fetchall() == [(25,)]
