"""A match as it is stored. Decks and moves rebuild any state; the rest serves lists."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .event import Event


class Match(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PLAYING = "playing", _("Playing")
        BETWEEN_HANDS = "between_hands", _("Between hands")
        FINISHED = "finished", _("Finished")

    class Spectators(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        LINK = "link", _("Anyone with the link")
        NOBODY = "nobody", _("Nobody")

    class EndedBy(models.TextChoices):
        SCORE = "score", _("Target reached")
        RESIGN = "resign", _("Resigned")
        FORFEIT = "forfeit", _("Forfeited on time")
        ABANDONED = "abandoned", _("Abandoned")
        ADMIN = "admin", _("Ended by staff")

    id = models.CharField(primary_key=True, max_length=16, editable=False)
    invite = models.CharField(max_length=32, editable=False)
    rules = models.JSONField(_("rules"))
    open = models.BooleanField(_("open to anyone"), default=False)
    spectators = models.CharField(_("spectators"), max_length=8, choices=Spectators)
    turn_seconds = models.PositiveSmallIntegerField(_("seconds a turn"), null=True, blank=True)
    turn_days = models.PositiveSmallIntegerField(_("days a turn"), null=True, blank=True)
    claims = models.BooleanField(default=False, db_default=False)
    rated = models.BooleanField(_("rated"), default=False)

    # These two had begun their day's share of rated matches, so it moves no rating.
    rating_capped = models.BooleanField(default=False, db_default=False)

    # `version` is the match's own count, which clients see. `revision` also rises when only a
    # name or a deadline changes: every write checks it, and every cached copy is held to it.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    status = models.CharField(_("state"), max_length=16, choices=Status, default=Status.WAITING)
    turn = models.PositiveSmallIntegerField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(_("winner"), null=True, blank=True)
    ended_by = models.CharField(_("way of ending"), max_length=16, choices=EndedBy, blank=True)
    annulled = models.BooleanField(_("annulled"), default=False)  # it counts for nothing

    rematch = models.CharField(max_length=16, blank=True)  # the next table's id
    event = models.ForeignKey(
        Event,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tables",
        db_index=False,
        verbose_name=_("event"),
    )
    # It is a hand of a game for three or four, and no match in itself.
    is_one_hand = models.BooleanField(default=False, db_default=False)
    # It is a later hand of its event's one game, so the wait for its deal is between hands.
    follows_on = models.BooleanField(default=False, db_default=False)
    chat_lines = models.PositiveIntegerField(default=0)  # the number of the latest

    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    rated_from = models.DateTimeField(null=True, blank=True)  # its first deal, if it moves ratings
    changed_at = models.DateTimeField(_("last move"), default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True)  # when the server next steps in
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True, db_index=True)

    class Meta:
        verbose_name = pgettext_lazy("gin rummy", "match")
        verbose_name_plural = pgettext_lazy("gin rummy", "matches")
        indexes = [
            # Only the few unfinished matches, so the lobby never reads the many finished ones.
            models.Index(
                name="unfinished_matches",
                fields=["created_at"],
                condition=models.Q(finished_at__isnull=True),
            ),
            # Were the other matches in it, SQLite would read them all to find the latest few.
            models.Index(
                name="event_tables", fields=["event"], condition=models.Q(event__isnull=False)
            ),
            models.Index(
                name="rated_lately",
                fields=["rated_from"],
                condition=models.Q(rated_from__isnull=False),
            ),
            models.Index(name="matches_by_ending", fields=["ended_by", "created_at"]),
            models.Index(
                name="deadlines", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def is_draw(self) -> bool:
        """Played out to equal scores. A match cut short with no winner is no draw."""
        return self.ended_by == self.EndedBy.SCORE and self.winner is None


DRAWN = models.Q(ended_by=Match.EndedBy.SCORE, winner=None)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,  # the opponent's record stays whole
        null=True,
        related_name="seats",
        verbose_name=_("player"),
    )
    bot = models.CharField(_("computer"), max_length=8, blank=True)  # its level, in place of a user
    score = models.PositiveIntegerField(_("score"), default=0)
    final = models.PositiveIntegerField(_("with bonuses"), null=True, blank=True)
    onlooker_key = models.CharField(max_length=32, blank=True, editable=False)
    onlooker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    timeouts = models.PositiveSmallIntegerField(default=0)  # turns in a row
    timeouts_total = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Under `claims`: whether they have no socket open, and from when that loses them the match.
    is_away = models.BooleanField(default=False, db_default=False)
    claim_at = models.DateTimeField(null=True, blank=True)
    stand_in_moves = models.PositiveIntegerField(
        _("moves that medium made for hard"), default=0, db_default=0
    )
    chat_heard = models.PositiveIntegerField(default=0, db_default=0)  # up to that line
    wants_rematch = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    entropy = models.CharField(max_length=64, blank=True)  # for the hand in play, or else the next

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_player_a_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id}/{self.number}"


class Hand(models.Model):
    """Made with its secret before the deal, so that the commitment comes before the entropy."""

    class Outcome(models.TextChoices):
        KNOCK = "knock", pgettext_lazy("outcome", "Knock")
        GIN = "gin", _("Gin")
        BIG_GIN = "big_gin", _("Big gin")
        UNDERCUT = "undercut", _("Undercut")
        VOID = "void", _("Void")

    match = models.ForeignKey(Match, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveIntegerField(_("hand"))
    dealer = models.PositiveSmallIntegerField(_("dealer"))
    secret = models.CharField(max_length=64, editable=False)
    entropy = models.JSONField(null=True, editable=False)
    deck = models.CharField(max_length=155, blank=True, editable=False)  # empty until dealt
    outcome = models.CharField(_("outcome"), max_length=8, choices=Outcome, blank=True)
    winner = models.PositiveSmallIntegerField(_("winner"), null=True, blank=True)
    points = models.PositiveSmallIntegerField(_("points"), default=0)

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_hand_a_number"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id}#{self.number}"


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()  # of the match, after this move
    hand = models.PositiveIntegerField(_("hand"))  # its number
    seat = models.PositiveSmallIntegerField(_("seat"))
    text = models.CharField(_("move"), max_length=64)
    by_clock = models.BooleanField(_("played by the clock"), default=False)
    played_at = models.DateTimeField(_("played"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_move_a_version"),
        ]

    def __str__(self) -> str:
        return f"{self.match_id}@{self.version}"
