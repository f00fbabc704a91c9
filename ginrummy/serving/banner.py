"""What `serve` prints once it is ready."""

import io
import shlex
import sys
from ipaddress import ip_address
from pathlib import Path

import segno
from django.conf import settings

from ginrummy.serving.listener import origin


def compose(
    address: tuple[str, int], database: str, layer: str, lan: list[str] | None, workers: int = 1
) -> str:
    """`lan` holds the addresses for friends, or is None if the operator did not ask for them."""
    host, port = address
    bound = ip_address(host)
    local = ("::1" if bound.version == 6 else "127.0.0.1") if bound.is_unspecified else host
    lines = [f"Gin Rummy is ready at {origin(local, port)}/"]
    if settings.PUBLIC_URL:
        lines.append(f"  Public address: {settings.PUBLIC_URL}/")
    if workers > 1:
        lines.append(f"  Workers:        {workers}")
    lines += [
        f"  Database:       {database}",
        f"  Channel layer:  {layer}",
        f"  Data folder:    {settings.DATA_DIR}",
        f"  Make an admin:  {_command()} createsuperuser",
    ]
    if settings.PUBLIC_URL and not settings.TRUSTED_PROXIES:
        lines.append(
            "Behind a proxy, set GINRUMMY_TRUSTED_PROXIES, or all share one set of limits."
        )
    if lan is not None:
        lines += ["", *invitation(lan)]
    elif bound.is_loopback and not settings.PUBLIC_URL:
        lines.append("Only this machine can reach it. Add --lan for friends on your network.")
    return "\n".join([*lines, "Ctrl-C stops it. Matches are kept."])


def invitation(origins: list[str]) -> list[str]:
    urls = [f"{each}/" for each in ([settings.PUBLIC_URL] if settings.PUBLIC_URL else origins)]
    if not urls:
        return ["No address for friends: check that this machine is on a network, and --host."]
    code = io.StringIO()
    # The compact form needs block characters; the other draws with spaces and colours.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(urls[0]).terminal(out=code, compact=compact, border=2)
    return [
        f"Friends on your network can open {urls[0]}",
        *(f"  or {url}" for url in urls[1:]),
        code.getvalue(),
    ]


def _command() -> str:
    """How to run this same installation from the folder that the operator is in."""
    program = sys.argv[0]
    words = [sys.executable, program] if program.endswith(".py") else [program]
    paths = (Path(word).absolute() for word in words)
    here = Path.cwd()
    return shlex.join(
        str(path.relative_to(here) if path.is_relative_to(here) else path) for path in paths
    )
