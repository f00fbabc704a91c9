"""A ZIP file as a stream. `zipfile` would keep an object in memory for each file in it."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from tempfile import TemporaryFile

File = tuple[str, datetime, bytes]  # an ASCII name, its time, its content

_VERSION = 45  # that of ZIP64, which lifts the limits of 65,535 files and 4 GB
_DEFLATED = 8
_SEE_ZIP64 = 0xFFFFFFFF
_CHUNK = 256 * 1024


def zipped(batches: Iterable[Iterable[File]]) -> Iterator[bytes]:
    """One chunk for each batch, and then the directory, which has waited on disk."""
    offset = count = 0
    with TemporaryFile() as directory:
        for files in batches:
            chunk = bytearray()
            for file in files:
                body, entry = _packed(file, offset + len(chunk))
                chunk += body
                directory.write(entry)
                count += 1
            offset += len(chunk)
            yield bytes(chunk)
        size = directory.tell()
        directory.seek(0)
        yield from iter(lambda: directory.read(_CHUNK), b"")
    yield _end(count, size, offset)


def _packed(file: File, offset: int) -> tuple[bytes, bytes]:
    """The file with its header, and its entry in the directory."""
    name, at, content = file
    data = zlib.compress(content, wbits=-15)
    time = at.hour << 11 | at.minute << 5 | at.second // 2
    date = (at.year - 1980) << 9 | at.month << 5 | at.day
    sizes = (zlib.crc32(content), len(data), len(content), len(name))
    facts = struct.pack("<5H3LH", _VERSION, 0, _DEFLATED, time, date, *sizes)
    far = struct.pack("<2HQ", 1, 8, offset) if offset >= _SEE_ZIP64 else b""
    place = struct.pack("<4H2L", len(far), 0, 0, 0, 0, min(offset, _SEE_ZIP64))
    return (
        b"PK\3\4" + facts + b"\0\0" + name.encode("ascii") + data,
        b"PK\1\2" + struct.pack("<H", _VERSION) + facts + place + name.encode("ascii") + far,
    )


def _end(count: int, size: int, offset: int) -> bytes:
    wide = struct.pack("<Q2H2L4Q", 44, _VERSION, _VERSION, 0, 0, count, count, size, offset)
    locator = struct.pack("<LQL", 0, offset + size, 1)
    few = min(count, 0xFFFF)
    narrow = struct.pack("<4H2LH", 0, 0, few, few, size, min(offset, _SEE_ZIP64), 0)
    return b"PK\6\6" + wide + b"PK\6\7" + locator + b"PK\5\6" + narrow
