"""What commit d433da5, the release, stored and said. Never make these files again.

site.sqlite3.gz, site.backup   one stopped site's database, and its backup
site.json.gz                   its secret key, sign-ins and matches, as its clients knew them
match.json.gz                  a seeded match: what was sent, what three sockets heard, the record
names.json                     the public Python names, and an address of each route
"""

import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).parent
BACKUP = FOLDER / "site.backup"


def unpacked(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


def kept(name):
    return json.loads(unpacked(f"{name}.json"))


def changes(now, then, path=""):
    """Each released value that is gone or different. New fields may come, but no new rules."""
    if isinstance(then, dict) and isinstance(now, dict) and not path.endswith(".rules"):
        gone = [f"{path}.{key} is gone" for key in then if key not in now]
        shared = (key for key in then if key in now)
        return gone + [
            one for key in shared for one in changes(now[key], then[key], f"{path}.{key}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        pairs = enumerate(zip(now, then, strict=True))
        return [one for index, pair in pairs for one in changes(*pair, f"{path}[{index}]")]
    is_same = now == then and type(now) is type(then)
    return [] if is_same else [f"{path} was {then!r}, and is {now!r}"]
