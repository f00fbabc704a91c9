import pytest
from django.core.exceptions import ImproperlyConfigured

from ginrummy import environment


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        ("https://gin.example.org/", "https://gin.example.org"),
        ("HTTPS://Gin.Example.org:443", "https://gin.example.org"),
        ("http://gin.example.org:443", "http://gin.example.org:443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://kārtis.example", "https://xn--krtis-fwa.example"),
    ],
)
def test_the_public_address_becomes_the_origin_that_a_browser_sends(given, origin):
    assert environment.public_origin(given) == origin


@pytest.mark.parametrize(
    "given",
    [
        "gin.example.org",
        "ftp://gin.example.org",
        "https://",
        "https://example.org/gin",
        "https://example.org?table=1",
        "https://example.org:port",
        "https://ann@example.org",
        "https://gin rummy.example",
        "https://gin..example",
        "https://[::1",
    ],
)
def test_a_public_address_that_is_no_origin_is_refused(given):
    with pytest.raises(ImproperlyConfigured, match="GINRUMMY_PUBLIC_URL"):
        environment.public_origin(given)


@pytest.mark.parametrize(
    "url", ["redis://localhost", "rediss://ann:p%2Fw@localhost:6380/2", "unix:///run/redis.sock"]
)
def test_redis_addresses(url):
    assert environment.redis_url(url) == url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://ann:p%2Fw@db:5433/gin", {"PASSWORD": "p/w", "PORT": 5433, "NAME": "gin"}),
        ("postgresql://db/gin?sslmode=require", {"OPTIONS": {"sslmode": "require"}}),
        ("postgres:///gin", {"HOST": "", "NAME": "gin"}),
        ("sqlite:////srv/gin.sqlite3", {"NAME": "/srv/gin.sqlite3"}),
    ],
)
def test_database_addresses(url, expected):
    assert expected.items() <= environment.database(url).items()


@pytest.mark.parametrize(
    ("read", "url"),
    [
        (environment.redis_url, "localhost:6379"),
        (environment.redis_url, "http://:hunter2@localhost"),
        (environment.redis_url, "redis://:hunter2@"),
        (environment.redis_url, "redis://:hunter2@localhost:99999"),
        (environment.redis_url, "redis://ann:hunter2/x@localhost"),
        (environment.redis_url, "redis://ann:12#hunter2@localhost"),
        (environment.redis_url, "redis://ann:12?hunter2@localhost"),
        (environment.database, "hunter2"),
        (environment.database, "mysql://ann:hunter2@localhost/gin"),
        (environment.database, "nothing://ann:hunter2@localhost/gin"),
        (environment.database, "postgres://ann:hunter2@localhost"),
        (environment.database, "postgres://ann:hunter2@localhost:port/gin"),
        (environment.database, "postgres://ann:12/hunter2@localhost/gin"),
        (environment.database, "postgres://ann:12/x?hunter2@localhost/gin"),
        (environment.database, "sqlite://:memory:"),
    ],
)
def test_a_malformed_address_is_refused_without_its_password(read, url):
    with pytest.raises(ImproperlyConfigured, match="_URL must look like") as refusal:
        read(url)
    assert "hunter2" not in str(refusal.value)
