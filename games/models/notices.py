"""Calling a player back: where they can be reached, what they want to hear, and what is owed."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_notice_key() -> str:
    return secrets.token_hex(16)


class PushKey(models.Model):
    """One row: the site's VAPID key. A browser's subscription is good only for this key."""

    private = models.CharField(max_length=64, editable=False)  # the P-256 number, in hex

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class Channel(models.Model):
    """One way to reach a player: a browser's push subscription, or a confirmed e-mail address."""

    class Way(models.TextChoices):
        PUSH = "push"
        MAIL = "mail"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="channels")
    way = models.CharField(max_length=4, choices=Way)
    address = models.TextField()
    language = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)
    rests_until = models.DateTimeField(null=True)  # its service asked for that, with Retry-After

    # For push.
    browser = models.CharField(max_length=32, blank=True, db_index=True)  # as its cookie names it
    label = models.CharField(max_length=60, blank=True)
    p256dh = models.CharField(max_length=88, blank=True)
    auth = models.CharField(max_length=24, blank=True)

    origin = models.TextField(blank=True)  # the site's, for when no public address is set

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                name="one_user_a_subscription", fields=["address"], condition=models.Q(way="push")
            ),
            models.UniqueConstraint(
                name="one_mail_address_a_user", fields=["user"], condition=models.Q(way="mail")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id}/{self.way}"


class NoticeChoices(models.Model):
    """A player with no row has the defaults."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="notice_choices"
    )
    muted = models.JSONField(default=list)  # each "WAY:KIND", so that a new kind starts as wanted
    declined_offer = models.BooleanField(default=False)
    unsubscribe_key = models.CharField(max_length=32, default=new_notice_key, unique=True)
    confirmations = models.JSONField(default=list)  # when the last day's were mailed, in Unix time

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user_id)


class Notice(models.Model):
    """What one channel is owed for one wait. The row stays on, so that no second one is sent."""

    class Kind(models.TextChoices):
        TURN = "turn", _("Your turn in a slow match")
        SAT_DOWN = "sat_down", _("Your friend sat down")
        CHALLENGE = "challenge", _("You are challenged")
        REMATCH = "rematch", _("A rematch is offered")
        ROUND = "round", _("Your event’s round began")
        TIME = "time", _("Your time is nearly up")
        TEST = "test"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="notices", db_index=False)
    wait = models.CharField(max_length=80)  # a `Wait.key`
    kind = models.CharField(max_length=16, choices=Kind)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When to try next. Claiming it moves this to the lease's end, and the last attempt clears it.
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=200, blank=True)  # of the latest attempt

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_notice_a_wait", fields=["channel", "wait"]),
        ]
        indexes = [
            models.Index(
                name="notices_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.wait
