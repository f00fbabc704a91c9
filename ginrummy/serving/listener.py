"""The listening socket, and the addresses at which friends can reach it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address

import ifaddr

from ginrummy.serving import CannotServe

# Containers, virtual machines and VPNs: a phone on the same Wi-Fi seldom reaches these.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tail")
RECEIVE_BUFFER = 128 * 1024  # Linux would let it grow to 32 MB for a client that floods.


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BUFFER)
        listener.bind((host, port))
        listener.listen(socket.SOMAXCONN)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded.
        listener.close()
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotServe(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from error
        raise CannotServe(
            f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}."
            " Check --host and --port."
        ) from error
    listener.setblocking(False)
    return listener


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_origins(host: str, port: int) -> list[str]:
    """Where other machines find a socket that is bound to this address."""
    bound = ip_address(host)
    if bound.is_loopback:
        return []
    hosts = lan_addresses(ifaddr.get_adapters()) if bound.is_unspecified else [host]
    return [origin(each, port) for each in hosts]


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """This machine's addresses on its networks, the likeliest first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(entry.ip))
        for adapter in adapters
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]
