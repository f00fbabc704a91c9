from django.conf import settings
from django.db import models
from django.utils import timezone

from .match import Match


class Challenge(models.Model):
    """A table whose free seat is kept for one player. The row stays on, to pace the next one."""

    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="challenge")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    sent_at = models.DateTimeField(default=timezone.now)
    declined_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.sender_id}>{self.receiver_id}"
