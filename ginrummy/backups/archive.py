"""The file: gzipped lines of JSON.

First the `Header`. Then, for each table, a `Heading` and lines that each hold a list of rows.
Gzip's length and checksum tell a whole file from a cut or damaged one.
"""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import IO, Any

import msgspec

from ginrummy.backups import BackupError

FORMAT = 1
GZIP_MAGIC = b"\x1f\x8b"
OPENING = b'{"ginrummy_backup":'
ROWS_A_LINE = 2000

Migration = tuple[str, str]  # app and name


class Versioned(msgspec.Struct):
    format: int = msgspec.field(name="ginrummy_backup")


class Header(Versioned):
    made_at: datetime
    migrations: list[Migration]
    secret_key: str  # which signed the sessions


class Heading(msgspec.Struct):
    model: str
    columns: list[str]


def write(
    file: IO[bytes],
    header: Header,
    tables: Iterable[tuple[Heading, Iterator[tuple[Any, ...]]]],
    on_progress: Callable[[], None],
) -> int:
    """Return the number of rows. `on_progress` runs before each line of them, and may raise."""
    count = 0
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as lines:
        lines.write(msgspec.json.encode(header) + b"\n")
        for heading, rows in tables:
            lines.write(msgspec.json.encode(heading) + b"\n")
            while batch := list(islice(rows, ROWS_A_LINE)):
                on_progress()
                lines.write(msgspec.json.encode(batch) + b"\n")
                count += len(batch)
    return count


def verify(file: IO[bytes]) -> Header:
    """Read the file to its end, so that a bad one is refused before the database is touched."""
    foreign = BackupError("The file is not a Gin Rummy backup.")
    start = file.read(len(GZIP_MAGIC))
    if start != GZIP_MAGIC:
        raise foreign if start else BackupError("The file is empty.")
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as lines:
            if lines.read(len(OPENING)) != OPENING:
                raise foreign
            first = OPENING + lines.readline()
            while lines.read(1 << 20):
                pass
        version = msgspec.json.decode(first, type=Versioned).format
        if version > FORMAT:
            raise newer(f"format {version}")
        return msgspec.json.decode(first, type=Header)
    except EOFError:
        raise BackupError("The backup is cut short. Copy it again, or use another.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError):
        raise damaged("its bytes have changed") from None


def read(file: IO[bytes]) -> Iterator[tuple[Heading, bytes]]:
    """Each table's lines of rows, still as JSON. Each table opens with an empty list."""
    file.seek(0)
    heading = None
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        for line in islice(lines, 1, None):
            if heading and line.startswith(b"["):
                yield heading, line
            else:
                heading = msgspec.json.decode(line, type=Heading)
                yield heading, b"[]"


def damaged(how: str) -> BackupError:
    return BackupError(f"The backup is damaged: {how}. Copy it again, or use another.")


def newer(evidence: str) -> BackupError:
    return BackupError(f"The backup is from a newer release ({evidence}). Upgrade, then restore.")
