import os
import signal
import threading
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from ginrummy.backups import rotating
from ginrummy.backups.command import BackupCommand


class Command(BackupCommand):
    help = "The server runs this for its scheduled backups. To make one yourself, use backup."
    failure = "No backup was made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FOLDER")
        parser.add_argument("--keep", type=int, required=True)
        parser.add_argument("--good-since", type=datetime.fromisoformat, required=True)

    def handle(self, *args: Any, file: str, keep: int, good_since: datetime, **rest: Any) -> None:
        threading.Thread(target=_follow_the_server, daemon=True).start()
        made = rotating.add_backup(Path(file), keep, good_since)
        self.stdout.write(msgspec.json.encode(made).decode())


def _follow_the_server() -> None:
    """Standard input ends when the server does, however that happens."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)
