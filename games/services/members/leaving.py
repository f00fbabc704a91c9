"""Deleting an account. Its seats and its standing stay, with no name."""

import secrets

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.services import hold_active
from games.engine import Ending
from games.models import Match, Seat
from games.refusals import Refusal
from games.services.playing.lobby import pending_challenges
from games.services.playing.play import ended
from games.services.playing.seating import remove_waiting
from games.services.tables.changes import change
from games.services.tables.loading import load_table

from .ownership import lock_tables_of, withdraw_links_used_by


@transaction.atomic
def delete_account(user: User) -> None:
    """Matches under way are resigned first, so that leaving is no way round a rated loss."""
    if user.is_superuser:
        _require_another_superuser(user)
    hold_active(user)
    challenges = pending_challenges().filter(receiver=user).values_list("match", flat=True)
    for table_id in challenges:
        remove_waiting(str(table_id))
    for table_id in lock_tables_of(user):
        seat = load_table(table_id).seat_of(user.pk)
        if seat is not None and not remove_waiting(table_id):
            _resign(table_id, seat)
    # An offer left standing would let the opponent lay a table for nobody.
    offers = Seat.objects.filter(user=user, wants_rematch=True, match__rematch="")
    Match.objects.filter(pk__in=offers.values("match")).update(revision=F("revision") + 1)
    offers.update(wants_rematch=False)
    Match.objects.filter(seats__onlooker=user).update(revision=F("revision") + 1)
    withdraw_links_used_by(user)
    about_user = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_user).update(object_repr=f"#{user.pk}")
    _keep_log_of(user)
    user.delete()


def _keep_log_of(user: User) -> None:
    """The admin log would go with its author. It passes to a stand-in that nobody can act as."""
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        name = f"#{user.pk} {secrets.token_hex(3)}"  # the number alone could be someone's name
        entries.update(user=User.objects.create_user(name, is_active=False))


def _resign(table_id: str, seat: int) -> None:
    change(table_id, lambda table: ended(table, Ending("resign", 1 - seat)))


def _require_another_superuser(user: User) -> None:
    # Locked, so that the last two cannot both leave at once.
    keepers = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if not set(keepers.select_for_update(no_key=True).values_list("pk", flat=True)) - {user.pk}:
        message = _("You are this site’s last superuser. Make someone else one first.")
        raise Refusal("last_superuser", message, 409)
