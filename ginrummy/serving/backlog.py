"""What a connection has been sent but has not read."""

from typing import Any

from django.conf import settings


def is_too_far_behind(transport: Any) -> bool:
    # Twisted buffers without limit, and has no public word for how much.
    unsent: int = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    return unsent > settings.UNREAD_KB * 1024
