"""The visitor's address, when proxies stand between them and the site."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings


def with_real_client(scope: dict[str, Any]) -> dict[str, Any]:
    """Each proxy adds the address that it saw on the right. Anyone can write what is left of it."""
    proxies = settings.TRUSTED_PROXIES
    if not proxies:
        return scope
    lines = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
    hops = b",".join(lines).decode("latin1").split(",")
    if len(hops) >= proxies:
        with suppress(ValueError):
            return scope | {"client": [str(ip_address(_without_port(hops[-proxies].strip()))), 0]}
    return scope


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
