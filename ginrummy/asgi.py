import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginrummy.settings")
django.setup(set_prefix=False)

# These need the apps, which the line above loads.
from games.accounts.repeats import finishing_posts  # noqa: E402
from games.sockets import loops  # noqa: E402
from games.sockets.routing import sockets  # noqa: E402
from ginrummy.proxies import with_real_client  # noqa: E402
from ginrummy.screening import TolerantHandler  # noqa: E402

router = ProtocolTypeRouter({"http": finishing_posts(TolerantHandler()), "websocket": sockets})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    loops.start()  # `serve` has done so already; `runserver` and plain `daphne` have not
    await router(with_real_client(scope), receive, send)
