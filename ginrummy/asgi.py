import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginrummy.settings")
pages = get_asgi_application()

# These need the apps, which the line above loads.
from games.sockets import background  # noqa: E402
from games.sockets.routing import sockets  # noqa: E402

router = ProtocolTypeRouter({"http": pages, "websocket": sockets})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    background.start()  # `serve` has done so already; `runserver` and plain `daphne` have not
    await router(scope, receive, send)
