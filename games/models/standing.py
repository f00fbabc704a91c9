"""What finished matches add up to. `services/club/ledger.py` keeps it."""

from django.conf import settings
from django.db import models

from .match import Match


class Tallies(models.Model):
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    hands = models.PositiveIntegerField(default=0)
    gins = models.PositiveIntegerField(default=0)
    undercuts = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)
    # The rating, on openskill's scale. None where there is none.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)

    class Meta:
        abstract = True


class Standing(Tallies):
    """A player's totals. It outlives the account, nameless: opponents' ratings rest on it."""

    # With no constraint, ending a match takes no lock on a user, whose holder may await the match.
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, db_constraint=False
    )
    rated_matches = models.PositiveIntegerField(default=0)
    # Different ones in rated matches, counted only as far as the leaderboard asks.
    opponents = models.PositiveSmallIntegerField(default=0, db_default=0)
    provisional = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(
                name="leaderboard",
                fields=["provisional", "-mu", "id"],
                condition=models.Q(mu__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Entry(Tallies):
    """One player's part in a finished match, and the rating after it. Ids rise as matches end."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries", db_index=False)
    seat = models.PositiveSmallIntegerField()
    standing = models.ForeignKey(Standing, models.CASCADE, related_name="entries", db_index=False)
    opponent = models.ForeignKey(Standing, models.SET_NULL, null=True, related_name="+")
    public = models.BooleanField()  # anyone may watch the match
    rating_change = models.IntegerField(null=True)  # as players see it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_entry_a_seat")]
        indexes = [
            models.Index(name="history", fields=["standing", "id"]),
            models.Index(name="shared_history", fields=["standing", "opponent", "id"]),
            models.Index(
                name="public_history", fields=["standing", "id"], condition=models.Q(public=True)
            ),
            models.Index(
                name="rating_history",
                fields=["standing", "id"],
                condition=models.Q(mu__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match_id}/{self.seat}"
