"""Making a backup."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from ginrummy.backups import BackupError, archive, rows, schema, transactions


def save(file: IO[bytes], on_progress: Callable[[], None] = lambda: None) -> int:
    """Return the number of rows. The database may be of an earlier release, and is not changed."""
    with transactions.snapshot() as database:
        migrations = sorted(MigrationRecorder(database).applied_migrations())
        if not migrations:
            raise BackupError(
                f"The database {database.settings_dict['NAME']} holds no site."
                " Give this command the same environment as serve."
            )
        if name := schema.unknown(migrations):
            raise BackupError(f"The database is from a newer release ({name}). Back up with that.")
        header = archive.Header(archive.FORMAT, timezone.now(), migrations, settings.SECRET_KEY)
        tables = map(rows.fetch, schema.models_at(migrations).values())
        return archive.write(file, header, tables, on_progress)


def save_as(path: Path, overwrite: bool, on_progress: Callable[[], None] = lambda: None) -> int:
    """The file gets its name only once it is whole and on the disk."""
    _check_free(path, overwrite)
    handle, draft = tempfile.mkstemp(".part", f".{path.name}.", path.parent)  # for its owner alone
    try:
        with open(handle, "wb") as file:
            count = save(file, on_progress)
            file.flush()
            os.fsync(handle)
        _check_free(path, overwrite)  # That may have taken minutes.
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
    return count


def _check_free(path: Path, overwrite: bool) -> None:
    if not os.path.lexists(path):
        return
    if not path.is_file():
        raise BackupError(f"{path} is not a plain file. Name a file to write.")
    if not overwrite:
        raise BackupError(f"{path} exists. Choose another name, or add --overwrite.")
    with path.open("rb") as file:
        # A slip of the hand must not put a backup where the database or the key was.
        if file.read(len(archive.GZIP_MAGIC)) not in (archive.GZIP_MAGIC, b""):
            raise BackupError(f"{path} is not a backup, so it is kept. Choose another name.")
