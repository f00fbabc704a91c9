"""Deleting or deactivating a player. A deleted one's seats and standing stay, with no name."""

import secrets
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.services import hold_active
from games.models import Match, Seat
from games.refusals import Refusal
from games.services.playing.lobby import pending_challenges
from games.services.playing.play import given_up
from games.services.playing.seating import remove_waiting
from games.services.tables.changes import change
from games.services.tables.loading import load_table

from .ownership import lock_tables_of, outdate_all_tables_of, withdraw_links_used_by
from .places import leave_events, outdate_event_tables_of


@transaction.atomic
def delete_account(user: User) -> None:
    """Matches under way are resigned first, so that leaving is no way round a rated loss."""
    if user.is_superuser:
        _require_another_superuser(user)
    hold_active(user)
    _leave_tables(user)
    about_user = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_user).update(object_repr=f"#{user.pk}")
    _keep_log_of(user)
    user.delete()


@receiver(post_save, sender=User)
def follow_deactivation(instance: User, created: bool, **_signal: Any) -> None:
    """Whichever page or command did it, nobody is left waiting for a player who cannot return."""
    if not (created or instance.is_active):
        _leave_tables(instance)


@transaction.atomic
def _leave_tables(user: User) -> None:
    challenges = pending_challenges().filter(receiver=user).values_list("match", flat=True)
    for table_id in challenges:
        remove_waiting(str(table_id))
    unfinished = lock_tables_of(user)
    outdate_all_tables_of(user)
    outdate_event_tables_of(user)
    # An offer left standing would lay a table for nobody, or wait for ever.
    played = Seat.objects.filter(user=user, match__rematch="").values("match")
    Seat.objects.filter(match__in=played, wants_rematch=True).update(wants_rematch=False)
    withdraw_links_used_by(user)
    for table_id in unfinished:
        seat = load_table(table_id).seat_of(user.pk)
        if seat is not None and not remove_waiting(table_id):
            _resign(table_id, seat)
    # Their pages have just been sent an ending with this player still in it.
    Match.objects.filter(pk__in=unfinished).update(revision=F("revision") + 1)
    leave_events(user)


def _keep_log_of(user: User) -> None:
    """The admin log would go with its author. It passes to a stand-in that nobody can act as."""
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        name = f"#{user.pk} {secrets.token_hex(3)}"  # the number alone could be someone's name
        entries.update(user=User.objects.create_user(name, is_active=False))


def _resign(table_id: str, seat: int) -> None:
    change(table_id, lambda table: given_up(table, seat))


def _require_another_superuser(user: User) -> None:
    # Locked, so that the last two cannot both leave at once.
    keepers = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if not set(keepers.select_for_update(no_key=True).values_list("pk", flat=True)) - {user.pk}:
        message = _("You are this site’s last superuser. Make someone else one first.")
        raise Refusal("last_superuser", message, 409)
