"""The folder that holds a site's own files. Several processes may share it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks

DATABASE = "db.sqlite3"
SECRET_KEY = "secret-key"
FIRST_START = ".first-start"  # It is there from before the key until the database has its tables.


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def touch_private(path: Path) -> None:
    """Make the file, if it is missing, so that no other user of the machine can read it."""
    if not path.exists():
        path.touch(mode=0o600)


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """One process at a time. The system frees the lock if its holder dies."""
    with (folder / f".{name}.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Processes that start together all get the same one."""
    path = folder / SECRET_KEY
    with locked(folder, "secret-key"):
        if path.exists() and (key := path.read_text().strip()):
            return key
        (folder / FIRST_START).touch()
        key = secrets.token_urlsafe(48)
        draft = path.with_suffix(".new")
        touch_private(draft)
        with draft.open("w") as file:
            file.write(f"{key}\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        return key


def has_held_a_site(folder: Path) -> bool:
    return (folder / SECRET_KEY).exists() and not (folder / FIRST_START).exists()


def end_first_start(folder: Path) -> None:
    (folder / FIRST_START).unlink(missing_ok=True)
