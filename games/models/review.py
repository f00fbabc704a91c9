from django.db import models
from django.utils import timezone

from .match import Match


class Review(models.Model):
    """The review of a match's finished hands. The rows that wait are the queue."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="review")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    hands = models.JSONField(default=list)  # each `HandReview` so far, in order
    asked_at = models.DateTimeField(default=timezone.now)
    network = models.CharField(max_length=45, blank=True)  # who asked, kept only while it waits
    claim = models.CharField(max_length=32, blank=True)  # the key of the server at work on it
    claimed_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                name="waiting_reviews", fields=["asked_at"], condition=models.Q(status="waiting")
            ),
        ]

    def __str__(self) -> str:
        return self.match_id
