"""Reads the operator's addresses. They may hold passwords, so no error here repeats one."""

import os
import re
import warnings
from typing import Any
from urllib.parse import SplitResult, parse_qs, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
DATABASE_ENGINES = {"django.db.backends.sqlite3", "django.db.backends.postgresql"}
ESCAPING = "Write / ? # and @ in a password as %2F %3F %23 and %40."


def variable(name: str) -> str:
    """Empty and unset are the same, since compose files pass unset variables on as empty."""
    return os.environ.get(name, "").strip()


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return None
    # An unescaped password spills out of its place, and would be shown as a host or a name.
    return None if "@" in parts.path + parts.query or parts.fragment else parts


def public_origin(url: str) -> str:
    """The address exactly as a browser writes it in an Origin header, or "" if there is none."""
    if not url:
        return ""
    parts = _split(url)
    if parts and parts.scheme in DEFAULT_PORTS and parts.path in {"", "/"} and not parts.query:
        host = _ascii_host(parts.hostname or "")
        if host and parts.username is None:
            port = "" if parts.port in {None, DEFAULT_PORTS[parts.scheme]} else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise ImproperlyConfigured(
        "GINRUMMY_PUBLIC_URL must be an address with no path, like https://gin.example.org"
    )


def _ascii_host(name: str) -> str:
    if ":" in name:
        return f"[{name}]"
    try:
        host = name.encode("idna").decode()
    except UnicodeError:
        return ""
    return host if re.fullmatch(r"[a-z0-9.-]+", host) else ""


def redis_url(url: str) -> str:
    if not url:
        return ""
    parts = _split(url)
    if parts and url.startswith("unix://") and parts.path:
        return url
    if parts and url.startswith(("redis://", "rediss://")) and parts.hostname:
        return url
    raise ImproperlyConfigured(
        f"REDIS_URL must look like redis://localhost:6379 or redis://:PASSWORD@HOST:PORT."
        f" {ESCAPING}"
    )


def redis_prefix(url: str) -> str:
    """Of the site's channels, by the number of its Redis database."""
    parts = urlsplit(url)
    in_path = "" if parts.scheme == "unix" else parts.path.strip("/")
    number = parse_qs(parts.query).get("db", [in_path])[0]
    return f"ginrummy.{int(number) if number.isdecimal() else 0}."


def database(url: str) -> dict[str, Any]:
    """Django's entry for the database at this address."""
    entry: dict[str, Any] = {}
    if url.startswith("sqlite:") or _split(url):
        try:
            with warnings.catch_warnings(action="error"):
                entry = environ.Env.db_url_config(url)
        except (ValueError, Warning):
            pass
    if entry.get("ENGINE") not in DATABASE_ENGINES or entry.get("NAME") in {"", ":memory:"}:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME"
            f" or sqlite:////path/to/file. {ESCAPING}"
        )
    return entry


def hosts(name: str, default: str) -> list[str]:
    given = (variable(name) or default).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"(\*\.)?[a-z0-9.-]+(:[0-9]{1,5})?", each) for each in given):
        raise ImproperlyConfigured(
            f"{name} must be host names with commas between them, like"
            " push.example.org,*.example.net:8443, or the word none."
        )
    return [] if given == ["none"] else given


def count(name: str, default: int, least: int = 1) -> int:
    text = variable(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {text!r}.")
    return int(text)


def seconds(name: str, default: float) -> float:
    given = variable(name)
    if given and not re.fullmatch(r"[0-9]{1,2}(\.[0-9]*)?|\.[0-9]+", given):
        raise ImproperlyConfigured(f"{name} must be a number of seconds under 100, like {default}")
    return float(given or default)
