import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

MAX_CLUB_NAME_LENGTH = 60
MAX_WELCOME_LENGTH = 1000
MOST_BACKUPS = 365


def new_club_key() -> str:
    return secrets.token_hex(10)


class Club(models.Model):
    """One row, or none while everything is at its default: what staff have set for the site."""

    class Every(models.IntegerChoices):
        HOUR = 1, _("Every hour")
        SIX_HOURS = 6, _("Every six hours")
        DAY = 24, _("Every day")
        WEEK = 168, _("Every week")
        NEVER = 0, _("Never")

    name = models.CharField(
        pgettext_lazy("club", "name"), max_length=MAX_CLUB_NAME_LENGTH, blank=True
    )
    welcome = models.TextField(_("welcome text"), max_length=MAX_WELCOME_LENGTH, blank=True)
    logo_version = models.CharField(max_length=16, blank=True)  # of the `Logo`, if there is one

    members_only = models.BooleanField(_("members only"), default=False)
    key = models.CharField(max_length=32, default=new_club_key)  # in the club's link

    backup_hours = models.PositiveSmallIntegerField(
        _("make a backup"), choices=Every, default=Every.DAY
    )
    backups_kept = models.PositiveSmallIntegerField(
        _("backups to keep"),
        default=7,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_BACKUPS)],
    )
    backup_asked_at = models.DateTimeField(null=True)  # by staff, until an attempt has ended
    backup_busy_at = models.DateTimeField(null=True)  # renewed by the process that is making one
    backup_made_at = models.DateTimeField(null=True)
    backup_file = models.TextField(blank=True)
    backup_bytes = models.PositiveBigIntegerField(default=0)
    backup_failed_at = models.DateTimeField(null=True)  # until one succeeds
    backup_failure = models.TextField(blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("club")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return self.name or str(_("Gin Rummy"))


class Logo(models.Model):
    """Apart from the club's row, which every process reads once a second."""

    version = models.CharField(primary_key=True, max_length=16)
    picture = models.BinaryField()  # WebP, for pages
    icon = models.BinaryField()  # a square PNG, for home screens and link previews

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.version


class Online(models.Model):
    """Who has a socket open, to whatever page, in one server process."""

    server = models.CharField(primary_key=True, max_length=32)
    seen_at = models.DateTimeField()
    user_ids = models.JSONField()
    nameless = models.PositiveIntegerField()  # sockets of visitors who are not signed in

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.server
