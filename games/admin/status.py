"""The front page's status panel: the last backup, the disk, Redis, mail, notices, who is online."""

import logging
import shutil
from typing import Any

import redis
from django.conf import settings
from django.core import mail
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Club
from games.refusals import Refusal
from games.services.club import backups, online
from games.services.club import settings as club_settings
from games.services.notices import queue
from games.services.queries import among

log = logging.getLogger(__name__)

MOST_NAMES = 100
REDIS_PATIENCE = 1  # seconds
MB = 2**20


def status() -> dict[str, Any]:
    club, visitors = club_settings.reread(), online.everyone()
    disk = shutil.disk_usage(settings.DATA_DIR)
    users = User.objects.filter(pk__in=among(sorted(visitors.user_ids))).order_by("name")
    return {
        "club": club,
        "backing_up": backups.is_busy(club) or bool(club.backup_asked_at),
        "disk": disk,
        "disk_is_low": disk.free - club.backup_bytes < settings.BACKUP_RESERVE_MB * MB,
        "redis": _redis(),
        "mail_server": settings.EMAIL_HOST if settings.MAIL_CONFIGURED else "",
        "mail_sender": settings.DEFAULT_FROM_EMAIL,
        "notices": queue.summary(),
        "online": len(visitors.user_ids),
        "names": list(users[:MOST_NAMES]),
        "nameless": visitors.nameless,
    }


def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    patience = {"socket_timeout": REDIS_PATIENCE, "socket_connect_timeout": REDIS_PATIENCE}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **patience) as connection:
            connection.ping()
    except redis.RedisError:
        return "down"
    return "up"


def send_test_mail(reader: User, club: Club) -> None:
    """A mail server may accept a connection and still refuse the sender, so only a mail tells."""
    if not (settings.MAIL_CONFIGURED and reader.email):
        message = _("A test needs a mail server, and an e-mail address on your own account.")
        raise Refusal("mail_down", message)
    try:
        subject = _("%(club)s: a test mail") % {"club": club.title}
        mail.send_mail(subject, _("The site can send mail."), None, [reader.email])
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors; a bad sender, ValueError
        log.error("A test mail was not sent. Check EMAIL_URL. %r", error)
        message = _("The mail was not sent: %(reason)s") % {"reason": error}
        raise Refusal("mail_down", message, 503) from error
