import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ginrummy.backups import BackupError, saving
from ginrummy.backups.command import BackupCommand


class Command(BackupCommand):
    help = "Copy the whole site, as of one moment, into a file. The site may be running."
    failure = "No backup was made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the file to write; - is standard output")
        parser.add_argument("--overwrite", action="store_true", help="replace a backup at FILE")

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        if file != "-":
            count = saving.save_as(Path(file), overwrite)
            self.stdout.write(f"Saved {count:,} rows in {file}. Keep it private.")
        elif sys.stdout.isatty():
            raise BackupError("Send standard output to a file, or name one.")
        else:
            saving.save(sys.stdout.buffer)
            sys.stdout.buffer.flush()
