"""An event: players, and the rounds in which it lays ordinary tables for them."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

LONGEST_SHORT_WAIT = 30 * 60  # in seconds
# For tables: `Event.is_slow`.
IN_SLOW_TOURNAMENT = models.Q(is_one_hand=False) & (
    models.Q(event__all_at_once=True)
    | models.Q(event__turn_days__isnull=False)
    | models.Q(event__wait_seconds__gt=LONGEST_SHORT_WAIT)
)


class Event(models.Model):
    class Format(models.TextChoices):
        THREE = "three", _("Three players")
        PARTNERS = "partners", _("Partners")
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round_robin", _("Round robin")
        KNOCKOUT = "knockout", _("Knockout")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")

    class EndedBy(models.TextChoices):
        SCORE = "score", _("Target reached")
        WITHDRAWAL = "withdrawal", _("A player left")
        RESIGN = "resign", _("Resigned")
        FORFEIT = "forfeit", _("Forfeited on time")
        ABANDONED = "abandoned", _("Abandoned")
        ADMIN = "admin", _("Ended by staff")
        ROUNDS = "rounds", _("All rounds played")
        NO_PAIRING = "no_pairing", _("Too few were left to pair")
        ORGANISER = "organiser", _("Ended by the organiser")

    id = models.CharField(primary_key=True, max_length=16, editable=False)
    invite = models.CharField(max_length=32, editable=False)
    format = models.CharField(_("format"), max_length=16, choices=Format)
    name = models.CharField(_("name"), max_length=60, blank=True)
    rules = models.JSONField(_("rules"))
    spectators = models.CharField(_("spectators"), max_length=8)
    turn_seconds = models.PositiveSmallIntegerField(_("seconds a turn"), null=True, blank=True)
    turn_days = models.PositiveSmallIntegerField(_("days a turn"), null=True, blank=True)
    claims = models.BooleanField(default=False, db_default=False)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("organiser"),
    )
    rounds = models.JSONField(default=list)  # each a list of `formats.Pairing`

    # For tournaments.
    open = models.BooleanField(_("open to anyone"), default=False, db_default=False)
    rated = models.BooleanField(_("rated"), default=False, db_default=False)
    all_at_once = models.BooleanField(_("league"), default=False, db_default=False)
    rounds_asked = models.PositiveSmallIntegerField(null=True, blank=True)
    wait_seconds = models.PositiveIntegerField(null=True, blank=True)  # for a table's first deal
    total_rounds = models.PositiveSmallIntegerField(_("rounds"), default=0, db_default=0)
    rounds_begun = models.PositiveSmallIntegerField(default=0, db_default=0)  # for lists
    seeds = models.JSONField(default=list)  # the players' numbers, the top seed first
    corrections = models.JSONField(default=list)  # each a `protocol.Correction`
    paused = models.BooleanField(_("paused"), default=False, db_default=False)
    resume_at = models.DateTimeField(null=True, blank=True)  # once a pause holds a round back

    # `version` rises with what its sockets are sent. `revision` also rises when a table marks the
    # event as due, and every write checks it.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)

    status = models.CharField(_("state"), max_length=16, choices=Status, default=Status.WAITING)
    ended_by = models.CharField(_("way of ending"), max_length=16, choices=EndedBy, blank=True)
    annulled = models.BooleanField(_("annulled"), default=False)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="previous"
    )
    chat_lines = models.PositiveIntegerField(default=0)  # the number of the latest

    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True, blank=True)  # when the server next steps in
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True, db_index=True)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [
            models.Index(
                name="unfinished_events",
                fields=["created_at"],
                condition=models.Q(finished_at__isnull=True),
            ),
            models.Index(
                name="event_deadlines", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def format_name(self) -> str:
        return str(_("League") if self.all_at_once else self.get_format_display())

    @property
    def title(self) -> str:
        return self.name or self.format_name

    @property
    def is_tournament(self) -> bool:
        return self.wait_seconds is not None

    @property
    def is_slow(self) -> bool:
        """Whether its players come when it suits them, and do not sit waiting for each round."""
        is_long = (self.wait_seconds or 0) > LONGEST_SHORT_WAIT
        return self.is_tournament and (self.all_at_once or self.turn_days is not None or is_long)


class Entrant(models.Model):
    """Whoever has a place in an event."""

    class Left(models.TextChoices):
        WITHDRAWAL = "withdrawal", _("Withdrew")
        RESIGN = "resign", _("Resigned")
        FORFEIT = "forfeit", _("Forfeited on time")
        NO_SHOW = "no_show", _("Did not come to the table")
        REMOVED = "removed", _("Removed by the organiser")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    number = models.PositiveSmallIntegerField(_("place"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="entrants",
        verbose_name=_("player"),
    )
    bot = models.CharField(_("computer"), max_length=8, blank=True)  # its level, in place of a user
    left = models.CharField(_("left"), max_length=16, choices=Left, blank=True)
    # In a finished tournament, for lists. None if nobody came out ahead of anybody.
    rank = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_player_a_place"),
        ]

    def __str__(self) -> str:
        return f"{self.event_id}/{self.number}"
