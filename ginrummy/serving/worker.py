"""One process of `serve --workers N`. Its parent has checked and prepared everything."""

import json
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import cast


def main() -> None:
    # Ctrl-C reaches the whole group, and it is the parent's to act on. So the slow imports wait.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    import django
    from django.conf import settings
    from django.contrib.staticfiles.storage import staticfiles_storage

    django.setup()

    from ginrummy.serving.accepting import Loads
    from ginrummy.serving.server import SiteServer
    from ginrummy.serving.workers import Orders
    from ginrummy.static_files import ReleaseStorage

    orders = Orders(**json.loads(sys.argv[1]))
    for descriptor in (orders.listener, orders.loads, orders.lifeline):
        os.set_inheritable(descriptor, False)
    settings.LAN_URL = orders.lan_url
    cast(ReleaseStorage, staticfiles_storage).release = orders.static_release
    lifeline = socket.socket(fileno=orders.lifeline)
    listener = socket.socket(fileno=orders.listener)
    listener.setblocking(False)

    def report() -> None:
        server.stop_when_readable(lifeline)
        with suppress(ConnectionError):  # The parent has gone already.
            lifeline.send(b".")

    server = SiteServer(listener, report, Loads(orders.loads, orders.place, orders.places))
    server.run()


if __name__ == "__main__":
    main()
