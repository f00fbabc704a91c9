"""What counts as one address, for every limit that goes by address."""

from ipaddress import IPv6Address, ip_address

from django.http import HttpRequest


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
