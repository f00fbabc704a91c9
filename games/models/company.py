"""Whom a player wants to meet, and whom not."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .match import Match


class Block(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="+",
        db_index=False,
        verbose_name=_("blocked by"),
    )
    other = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("player")
    )
    since = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        verbose_name = _("blocked player")
        verbose_name_plural = _("blocked players")
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id}>{self.other_id}"


class Regular(models.Model):
    """`other` is on the list of `user`."""

    class How(models.TextChoices):
        PLAYED = "played"
        ADDED = "added"
        REMOVED = "removed"  # the row stays, or their matches would bring them back

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    how = models.CharField(max_length=8, choices=How)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="one_regular_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id}>{self.other_id}"


class Seek(models.Model):
    """A player who wants to play anyone, from their tap until the first deal."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The open table where they wait. If it falls through, their page asks for another.
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    seen_at = models.DateTimeField(default=timezone.now)  # with a page open, roughly
    is_arriving = models.BooleanField(default=True)  # that page has yet to reach this table
    paired_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user_id)
