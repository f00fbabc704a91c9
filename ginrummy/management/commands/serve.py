from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from ginrummy.serving import CannotServe, banner, connections, listener, preparation
from ginrummy.serving.server import SiteServer
from ginrummy.serving.workers import Workers

MOST_WORKERS = 64


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def worker_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_WORKERS:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_WORKERS}")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the whole site until Ctrl-C."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", help="address to listen on (default 127.0.0.1; with --lan, every address)"
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help="default 8000; 0 takes any free port"
        )
        parser.add_argument(
            "--lan",
            action="store_true",
            help="let friends on the same network in, and show them an address and a QR code",
        )
        parser.add_argument(
            "--workers",
            type=worker_count,
            default=1,
            metavar="N",
            help="processes that serve (default 1; more need REDIS_URL)",
        )

    def handle(
        self, *args: Any, host: str | None, port: int, lan: bool, workers: int, **options: Any
    ) -> None:
        try:
            if workers > 1 and not settings.REDIS_URL:
                raise CannotServe(
                    "--workers above 1 needs Redis, which carries each move from one process to"
                    " the others. Set REDIS_URL, or leave out --workers."
                )
            with listener.listen(host or ("0.0.0.0" if lan else "127.0.0.1"), port) as socket:
                database = connections.check_database()
                layer = connections.check_channel_layer()
                static_release = preparation.prepare()
                address = socket.getsockname()[:2]
                for_friends = listener.lan_origins(*address) if lan else None
                settings.LAN_URL = for_friends[0] if for_friends else ""
                greeting = banner.compose(address, database, layer, for_friends, workers)
                on_ready = partial(self.announce, greeting)
                if workers == 1:
                    SiteServer(socket, on_ready).run()
                else:
                    connections.let_go_of_database()
                    Workers(socket, workers, settings.LAN_URL, static_release).run(on_ready)
        except CannotServe as reason:
            self.stderr.write(str(reason))
            raise SystemExit(1) from None
        except KeyboardInterrupt:
            pass  # Ctrl-C during start-up. Migrating is all or nothing, so the next start works.

    def announce(self, greeting: str) -> None:
        self.stdout.write(greeting)
        self.stdout.flush()
