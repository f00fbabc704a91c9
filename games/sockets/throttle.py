"""Keeps one socket's useless messages from taking the server's time."""

import asyncio
import time

from django.conf import settings

MOST_SHARE = 0.1  # of the time, for a socket that floods
SHORTEST_PAUSE = 0.005


class Throttle:
    __slots__ = ("_allowance", "_at", "_owed")

    def __init__(self) -> None:
        self._allowance = float(settings.REFUSALS_PER_MINUTE)
        self._at = time.monotonic()
        self._owed = 0.0

    async def is_flood(self, started: float) -> bool:
        """Count a message that changed nothing. Past the allowance, rest in proportion to it."""
        now, most = time.monotonic(), settings.REFUSALS_PER_MINUTE
        self._allowance = min(most, self._allowance + (now - self._at) * most / 60)
        self._at = now
        if self._allowance >= 1:
            self._allowance -= 1
            return False
        # Capped, as time spent waiting behind others is not this socket's doing.
        self._owed += min(now - started, 0.002) / MOST_SHARE
        if self._owed >= SHORTEST_PAUSE:
            pause, self._owed = self._owed, 0.0
            await asyncio.sleep(pause)
        return True
