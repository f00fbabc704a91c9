"""The yardstick: a consumer that only passes a message on to its group, as a tutorial's would."""

import os

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

layer = {"BACKEND": os.environ["RELAY_LAYER"], "CONFIG": {"hosts": [os.environ["REDIS_URL"]]}}
settings.configure(CHANNEL_LAYERS={"default": layer})


class Relay(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str) -> None:
        await self.channel_layer.group_send(self.group, {"type": "relay", "text": text_data})

    async def relay(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


application = Relay.as_asgi()
