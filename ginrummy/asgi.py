import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginrummy.settings")
django.setup(set_prefix=False)

# These need the apps, which the line above loads.
from games.runtime.runtime import Runtime  # noqa: E402
from games.sockets.routing import socket_routes  # noqa: E402
from ginrummy.lanes import LanesHandler  # noqa: E402
from ginrummy.proxies import with_real_client  # noqa: E402

runtime = Runtime()
router = ProtocolTypeRouter({"http": LanesHandler(), "websocket": socket_routes(runtime)})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    runtime.start()  # `serve` has done so already; `runserver` and plain `daphne` have not
    await router(with_real_client(scope), receive, send)
