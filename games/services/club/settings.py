"""What staff have set for the club. Each process keeps a copy, so reading it costs no query.

`games/runtime/club_watch.py` renews the copy once a second. Treat it as read-only.
"""

import threading
import time
from typing import Any

from django.db import transaction

from games.models import Club, Logo

ROW = 1

_copy: Club | None = None
_read_at = 0.0
_replacing = threading.Lock()


def current() -> Club:
    return _copy or reread()


def last_known() -> Club:
    """For what must be drawn without the database, such as an error page."""
    return _copy or Club()


def reread() -> Club:
    global _copy, _read_at
    began = time.monotonic()
    club = Club.objects.filter(pk=ROW).first() or Club()
    with _replacing:
        if began >= _read_at:  # or a slow thread would bring back what has just been changed
            _copy, _read_at = club, began
    return club


def locked_row() -> Club:
    """Inside a transaction."""
    return Club.objects.select_for_update().get_or_create(pk=ROW)[0]


def change(**fields: Any) -> None:
    with transaction.atomic():
        Club.objects.filter(pk=locked_row().pk).update(**fields)
    reread()


def set_logo(logo: Logo | None) -> None:
    with transaction.atomic():
        row = locked_row()
        Logo.objects.all().delete()
        if logo:
            logo.save()
        Club.objects.filter(pk=row.pk).update(logo_version=logo.version if logo else "")
    reread()
