"""Keeps tables in step with their players' accounts."""

from collections.abc import Collection
from typing import Any

from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from games.accounts.models import User
from games.accounts.signals import guest_merged
from games.engine import Ending
from games.models import Challenge, Match, Seat
from games.services.club import blocks, ledger, regulars
from games.services.coach import practice
from games.services.playing import seeking
from games.services.playing.lobby import pending_challenges
from games.services.playing.play import ended
from games.services.playing.seating import remove_waiting
from games.services.tables.changes import change

from .places import hand_over_places, outdate_event_tables_of, outdate_events_of


@receiver(guest_merged)
def hand_over_seats(guest: User, account: User, **_signal: Any) -> None:
    lock_tables_of(guest)
    outdate_event_tables_of(guest)
    seeking.hand_over(guest, account)
    # Nobody plays against themselves: such a match ends, and that seat stays with the guest.
    shared = Match.objects.filter(seats__user=guest, finished_at=None).filter(seats__user=account)
    for table_id in shared.values_list("pk", flat=True):
        if not remove_waiting(table_id):
            change(table_id, lambda table: ended(table, Ending("abandoned", None)))
    outdate_all_tables_of(guest)
    _hand_over_shoulders(guest, account)
    Seat.objects.filter(user=guest).exclude(match__seats__user=account).update(user=account)
    _hand_over_challenges(guest, account)
    blocks.hand_over(guest, account)
    regulars.hand_over(guest, account)
    practice.hand_over(guest, account)
    ledger.hand_over(guest, account)
    hand_over_places(guest, account)


def _hand_over_shoulders(guest: User, account: User) -> None:
    """The view goes along, except where one person would then see both players' cards."""
    for onlooker, other in ((guest, account), (account, guest)):
        _withdraw_links(Seat.objects.filter(onlooker=onlooker, match__in=_places_of(other)))
    Seat.objects.filter(onlooker=guest).update(onlooker=account)


def withdraw_links_used_by(user: User) -> None:
    """An onlooker's link is for one person, so it goes with them."""
    _withdraw_links(Seat.objects.filter(onlooker=user))


def _withdraw_links(seats: QuerySet[Seat]) -> None:
    seats.update(onlooker=None, onlooker_key="")


def lock_tables_of(user: User) -> list[str]:
    """The unfinished ones. Whoever may end several takes them all before the ledger's lock."""
    tables = _tables_of(user).select_for_update(no_key=True).order_by("pk")
    return list(tables.values_list("pk", flat=True))


def _hand_over_challenges(guest: User, account: User) -> None:
    pair = (guest, account)
    for table_id in (
        pending_challenges()
        .filter(sender__in=pair, receiver__in=pair)
        .values_list("match", flat=True)
    ):
        remove_waiting(table_id)
    Challenge.objects.filter(sender=guest).update(sender=account)
    Challenge.objects.filter(receiver=guest).update(receiver=account)


@receiver([post_save, pre_delete], sender=User)
def follow_name(
    instance: User, created: bool = False, update_fields: Collection[str] | None = None, **_: Any
) -> None:
    if not created and (update_fields is None or {"name", "avatar"} & set(update_fields)):
        _outdate_tables_of(instance)
        outdate_event_tables_of(instance)
        outdate_events_of(instance)


def _outdate_tables_of(user: User) -> None:
    """Every process then reloads these tables, and sends them to their sockets afresh."""
    _tables_of(user).update(revision=F("revision") + 1)


def outdate_all_tables_of(user: User) -> None:
    """The finished ones too, whose open pages offer a rematch."""
    Match.objects.filter(pk__in=_places_of(user)).update(revision=F("revision") + 1)


def _tables_of(user: User) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=_places_of(user), finished_at=None)


def _places_of(user: User) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(Q(user=user) | Q(onlooker=user)).values("match")
