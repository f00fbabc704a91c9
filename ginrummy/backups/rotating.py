"""The folder of scheduled backups: adding one, and removing the oldest. Other files are left."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from games.services.club.backups import Made
from ginrummy import data_folder
from ginrummy.backups import BackupError, saving

NAME = "scheduled-%Y-%m-%d-%H%M%S.backup"
OURS = r"scheduled-\d{4}-\d\d-\d\d-\d{6}\.backup"
DRAFTS = rf"\.{OURS}\.\w+\.part"
MB = 2**20


def add_backup(folder: Path, keep: int, good_since: datetime) -> Made:
    data_folder.create(folder)
    with data_folder.locked(folder, "backups"):
        for draft in _named(folder, DRAFTS):  # of a process that was killed
            draft.unlink()
        now = timezone.now()
        earlier = [path for path in _named(folder, OURS) if path.name <= now.strftime(NAME)]
        if earlier and earlier[-1].name > good_since.astimezone(UTC).strftime(NAME):
            newest = earlier[-1]
        else:
            if earlier:
                _prune(folder, keep, earlier[-1])  # staff may have lowered the number to make room
            _require_room(folder, earlier[-1].stat().st_size if earlier else 0)
            newest = folder / now.strftime(NAME)
            saving.save_as(newest, overwrite=False, on_progress=lambda: _require_room(folder))
        _prune(folder, keep, newest)
        made_at = datetime.strptime(newest.name, NAME).replace(tzinfo=UTC)
        return Made(str(newest), newest.stat().st_size, made_at)


def _named(folder: Path, pattern: str) -> list[Path]:
    """Oldest first."""
    return sorted(
        path for path in folder.iterdir() if re.fullmatch(pattern, path.name) and path.is_file()
    )


def _prune(folder: Path, keep: int, newest: Path) -> None:
    """`newest` stays whatever the names say, as the clock may once have been ahead."""
    for path in sorted(_named(folder, OURS), key=lambda path: path == newest)[:-keep]:
        path.unlink()


def _require_room(folder: Path, expected_bytes: int = 0) -> None:
    free = shutil.disk_usage(folder).free
    if free - expected_bytes < settings.BACKUP_RESERVE_MB * MB:
        raise BackupError(
            f"The disk has {free // MB:,} MB free, and a backup must leave"
            f" {settings.BACKUP_RESERVE_MB:,} MB. Make room, or keep fewer backups."
        )
