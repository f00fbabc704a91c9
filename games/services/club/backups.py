"""When a scheduled backup is due, which process makes it, and what came of it.

A process claims the work by setting `backup_busy_at`, and renews that while it works. If it is
killed, the claim lapses and another process takes over.
"""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from games.accounts.models import User
from games.models import Club

from . import settings

RENEW_AFTER = timedelta(seconds=15)
CLAIM_LASTS = timedelta(seconds=60)
RETRY_AFTER = timedelta(minutes=30)


class Made(msgspec.Struct):
    file: str
    bytes: int
    at: datetime


def is_busy(club: Club) -> bool:
    return _is_within(club.backup_busy_at, CLAIM_LASTS)


def is_due(club: Club) -> bool:
    if is_busy(club):
        return False
    if club.backup_asked_at:
        return True
    if not club.backup_hours or _is_within(club.backup_failed_at, RETRY_AFTER):
        return False
    is_fresh = _is_within(club.backup_made_at, timedelta(hours=club.backup_hours))
    return bool(club.backup_failed_at) or not is_fresh


def _is_within(moment: datetime | None, span: timedelta) -> bool:
    """Either side of now, so that a clock which was once far ahead holds nothing up."""
    return moment is not None and abs(timezone.now() - moment) < span


def ask() -> None:
    settings.change(backup_asked_at=timezone.now())


def claim() -> Club | None:
    """The club as it stands, if the backup is this process's to make."""
    if not User.objects.exists():  # There is nothing to lose, and `restore` wants it left empty.
        return None
    with transaction.atomic():
        club = settings.locked_row()
        if not is_due(club):
            return None
        club.backup_busy_at = timezone.now()
        club.save(update_fields=["backup_busy_at"])
    return club


def good_since(club: Club) -> datetime:
    """A file made after this will do. A process may have been killed just after making one."""
    if club.backup_asked_at:
        return club.backup_asked_at
    return club.backup_failed_at or timezone.now() - timedelta(hours=club.backup_hours)


def renew() -> None:
    settings.change(backup_busy_at=timezone.now())


def succeeded(made: Made) -> None:
    _finish(
        backup_made_at=made.at,
        backup_file=made.file,
        backup_bytes=made.bytes,
        backup_failed_at=None,
        backup_failure="",
    )


def failed(reason: str) -> None:
    _finish(backup_failed_at=timezone.now(), backup_failure=reason)


def _finish(**outcome: object) -> None:
    settings.change(backup_asked_at=None, backup_busy_at=None, **outcome)
