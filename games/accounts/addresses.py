"""Addresses: the site's own, for links opened elsewhere, and a visitor's, for the limits."""

from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def shared_origin(request: HttpRequest) -> str:
    """For a link shown to the visitor. To another device, loopback would mean that device."""
    on_loopback = split_domain_port(request.get_host())[0] in LOOPBACK
    origin = settings.PUBLIC_URL or (on_loopback and settings.LAN_URL)
    return str(origin or request.build_absolute_uri("/")).rstrip("/")


def is_local(origin: str) -> bool:
    """Whether a link to it would open only on this machine."""
    return split_domain_port(urlsplit(origin).netloc)[0] in LOOPBACK


def mailed_origin(request: HttpRequest) -> str:
    """Never the Host header: whoever asks for a mail could point its link at their own site."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL).rstrip("/")
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"{request.scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def network_of(address: str) -> str:
    """An IPv6 visitor holds a whole /64, so that is one address: its first."""
    try:
        parsed = ip_address(address)
    except ValueError:  # a Unix socket has none
        return "0.0.0.0"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Address(int(parsed) >> 64 << 64))
    return str(parsed)


def client_network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))
