"""The two channel layers. A process has a single channel on either: see `relay`."""

from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer


class ProcessLayer(InMemoryChannelLayer):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"capacity": 10_000, **options})

    def _clean_expired(self) -> None:
        """The stock sweep walks every group on each call, and drops members after a day.

        Nothing is left to sweep here: the relay reads its channel and leaves its groups itself.
        """


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Pub/sub, as the list-based layer closes idle sockets and drops messages in a burst."""
