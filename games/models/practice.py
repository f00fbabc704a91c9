from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .match import Match


class Puzzle(models.Model):
    """A position with a clear best move: from the bots' play, or a mistake of its owner's."""

    class Theme(models.TextChoices):
        DRAW = "draw", pgettext_lazy("kind of decision", "Draws")
        DISCARD = "discard", pgettext_lazy("kind of decision", "Discards")
        KNOCK = "knock", pgettext_lazy("kind of decision", "Knocks")

    source = models.CharField(max_length=48, unique=True)  # so that none is made twice
    theme = models.CharField(_("theme"), max_length=8, choices=Theme)
    position = models.JSONField()  # the state that its player would be sent: no hidden card
    solution = models.JSONField(null=True)  # a `Solution`; a mistake waits a moment for its own
    # Of the bots' puzzles.
    served_at = models.DateTimeField(_("first shown"), null=True)
    day = models.DateField(_("puzzle of the day"), null=True, unique=True)
    # Of a mistake.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="mistakes"
    )
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    hand = models.PositiveIntegerField(null=True)
    index = models.PositiveIntegerField(null=True)  # of the move, from 0
    due_at = models.DateTimeField(null=True)  # None once it is solved

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        indexes = [
            models.Index(
                name="fresh_puzzles",
                fields=["theme"],
                condition=models.Q(owner=None, served_at=None),
            ),
            models.Index(
                name="unsolved_mistakes", fields=["id"], condition=models.Q(solution__isnull=True)
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Attempt(models.Model):
    """A player's first answer to one of the bots' puzzles."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    is_right = models.BooleanField()
    saw_answer = models.BooleanField(default=False)  # at once, by a later try or by giving up
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_first_answer", fields=["user", "puzzle"])]

    def __str__(self) -> str:
        return str(self.puzzle_id)
