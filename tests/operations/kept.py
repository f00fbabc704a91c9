"""A backup that the first release made of a site in play, and what its clients saw.

Never make it again: it stands for the backups and databases that clubs already have.
"""

import gzip
import json
from pathlib import Path

BACKUP = Path(__file__).with_name("format-1.backup")
FACTS = json.loads(Path(__file__).with_name("format-1.json").read_text(encoding="utf-8"))


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def packed(lines):
    texts = (json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    return gzip.compress("".join(texts).encode())


def tables_of(path):
    """Each table's rows as dicts, in the order of the first column, with JSON columns read."""
    tables = {}
    for line in lines_of(path)[1:]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["model"], [])
        else:
            rows += [dict(zip(columns, map(_read, row), strict=True)) for row in line]
            rows.sort(key=lambda row: row[columns[0]])
    return tables


def _read(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
