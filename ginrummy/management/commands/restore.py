import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.conf import settings

from ginrummy.backups import restoring
from ginrummy.backups.command import BackupCommand


class Command(BackupCommand):
    help = "Load a backup into a stopped site, on SQLite or PostgreSQL."
    failure = "Nothing was restored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the backup; - is standard input")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the accounts and matches now here"
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        with rereadable(file) as backup:
            header, count = restoring.restore(backup, overwrite)
        self.stdout.write(f"Restored {count:,} rows, as of {header.made_at:%Y-%m-%d %H:%M} UTC.")


@contextmanager
def rereadable(name: str) -> Iterator[IO[bytes]]:
    """A backup is read twice, and a pipe can be read only once."""
    with sys.stdin.buffer if name == "-" else open(name, "rb") as source:
        if source.seekable():
            yield source
            return
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy
