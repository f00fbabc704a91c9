"""What a connection has been sent but has not read."""

from typing import Any

from django.conf import settings


def is_too_far_behind(transport: Any) -> bool:
    return _unsent(transport) > settings.UNREAD_KB * 1024


def send_at_once(transport: Any, data: bytes) -> bytes:
    """Give the system what it takes now, unless other data waits. Returns the rest.

    Twisted would first ask whether the socket is writable, which costs more than the write.
    """
    if _unsent(transport) or not transport.connected or transport.disconnecting:
        return data
    sent = transport.writeSomeData(data)
    return data[sent:] if isinstance(sent, int) else data  # Twisted will meet the same error


def _unsent(transport: Any) -> int:
    # Twisted buffers without limit, and has no public word for how much.
    unsent: int = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    return unsent
