"""When a backup is due, who makes it, and what the folder holds afterwards."""

import shutil
from contextlib import nullcontext
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from games.accounts.services import create_guest
from games.models import Club
from games.services.club import backups, settings
from ginrummy.backups import BackupError, archive, rotating, transactions

HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("hours", "ago", "is_due"),
    [
        (24, {}, True),
        (24, {"made": 23}, False),
        (24, {"made": 25}, True),
        (24, {"made": -9000}, True),  # by a clock that was a year ahead
        (24, {"made": 25, "busy": 0}, False),
        (24, {"made": 25, "busy": 0.1}, True),  # whoever was at it has died
        (24, {"made": 25, "failed": 0.1}, False),
        (24, {"made": 2, "failed": 1}, True),
        (24, {"made": 2, "failed": 0.1, "asked": 0}, True),
        (0, {}, False),
        (0, {"asked": 0}, True),
    ],
)
def test_when_a_backup_is_due(hours, ago, is_due):
    moments = {f"backup_{what}_at": timezone.now() - n * HOUR for what, n in ago.items()}
    assert backups.is_due(Club(backup_hours=hours, **moments)) is is_due


def test_one_claim_wins_and_an_empty_site_is_left_empty(db):
    assert backups.claim() is None
    assert not Club.objects.exists()
    create_guest("Anna")
    assert backups.claim()
    assert backups.claim() is None
    backups.failed("No room.")
    assert backups.claim() is None
    backups.ask()
    assert backups.claim()
    backups.succeeded(backups.Made("file", 1, timezone.now()))
    assert backups.claim() is None
    assert settings.current().backup_failure == ""


@pytest.fixture
def folder(db, tmp_path, monkeypatch, settings):
    """The real snapshot needs a connection of its own, and tests of a running site cover it."""
    monkeypatch.setattr(transactions, "snapshot", lambda: nullcontext(connection))
    settings.BACKUP_RESERVE_MB = 1
    return tmp_path


def lay(folder, *hours_ago):
    paths = [folder / (timezone.now() - n * HOUR).strftime(rotating.NAME) for n in hours_ago]
    for path in paths:
        path.write_bytes(b"x" * rotating.MB)
    return paths


def held(folder):
    return {str(path) for path in folder.iterdir() if path.suffix != ".lock"}


def add(folder, keep):
    return rotating.add_backup(folder, keep, timezone.now() - 24 * HOUR)


def test_only_our_own_oldest_files_and_drafts_are_removed(folder):
    oldest, _older, old = lay(folder, 72, 48, 25)
    theirs = [folder / "club.backup", folder / f"{oldest.name}.copy", folder / ".mine.x.part"]
    for path in [*theirs, folder / f".{old.name}.ab_12.part"]:
        path.touch()
    made = add(folder, keep=2)
    assert held(folder) == {made.file, *map(str, [old, *theirs])}
    with open(made.file, "rb") as file:
        assert archive.verify(file).migrations


def test_a_file_whose_maker_died_before_reporting_is_not_made_again(folder):
    (fresh,) = lay(folder, 0.1)
    assert {add(folder, keep=7).file} == held(folder) == {str(fresh)}


def test_files_from_a_clock_that_was_ahead_do_not_push_out_the_new_one(folder):
    lay(folder, -9000)
    made = add(folder, keep=1)
    assert held(folder) == {made.file}
    assert made.at <= timezone.now()


@pytest.mark.parametrize("free_mb", [[1.5], [50, 50, 0.9]], ids=["at the start", "halfway"])
def test_a_full_disk_leaves_the_old_backups_and_no_part_of_a_new_one(folder, monkeypatch, free_mb):
    earlier, readings = lay(folder, 48, 25), iter(free_mb)

    def usage(_folder):
        return SimpleNamespace(free=int(next(readings) * rotating.MB))

    monkeypatch.setattr(shutil, "disk_usage", usage)
    with pytest.raises(BackupError, match="Make room"):
        add(folder, keep=2)
    assert held(folder) == set(map(str, earlier))
