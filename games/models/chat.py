from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .event import Event
from .match import Match


class ChatLine(models.Model):
    class Channel(models.TextChoices):
        PLAYERS = "players", _("Players")
        SPECTATORS = "spectators", _("Spectators")

    # It is said at a table, or else in an event.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="chat", db_index=False)
    event = models.ForeignKey(Event, models.CASCADE, null=True, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()  # there, in the order of commit
    channel = models.CharField(_("channel"), max_length=10, choices=Channel)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat", verbose_name=_("author")
    )
    seat = models.PositiveSmallIntegerField(_("seat"), null=True, blank=True)
    text = models.CharField(_("text"), max_length=500)
    said_at = models.DateTimeField(_("said"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("chat line")
        verbose_name_plural = _("chat lines")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_line_a_number"),
            models.UniqueConstraint(fields=["event", "number"], name="one_event_line_a_number"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id or self.event_id}:{self.number}"


class Report(models.Model):
    """A line that a reader brought to the staff. It keeps a copy, as chat is deleted in time."""

    match = models.ForeignKey(
        Match, models.CASCADE, null=True, related_name="reports", db_index=False
    )
    event = models.ForeignKey(
        Event, models.CASCADE, null=True, related_name="reports", db_index=False
    )
    number = models.PositiveIntegerField()  # the line's
    text = models.CharField(_("text"), max_length=500)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("author")
    )
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("reported by"),
    )
    reported_at = models.DateTimeField(_("reported"), default=timezone.now)
    reviewed_at = models.DateTimeField(_("reviewed"), null=True, blank=True)

    class Meta:
        verbose_name = _("chat report")
        verbose_name_plural = _("chat reports")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_report_a_line"),
            models.UniqueConstraint(fields=["event", "number"], name="one_report_an_event_line"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id or self.event_id}:{self.number}"
