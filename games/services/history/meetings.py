"""What two people have shown each other at earlier tables, which a review's odds allow for."""

from contextlib import suppress

from django.db.models import Q, Subquery

from games.bots.styles import HANDS_RECALLED
from games.engine import HandView
from games.models import Entry, Match, Move
from games.review.positions import last_hands
from games.services.tables.table import Table

from .archive import DAMAGE, archived, with_seats


def hands_met_before(table: Table) -> tuple[HandView, ...]:
    """The last from before this table's first move, oldest first, and with the seats as here."""
    seats = _latest_meetings(table)
    rows = with_seats(Match.objects.filter(pk__in=seats)).order_by("-finished_at")
    hands: tuple[HandView, ...] = ()
    for stored in archived(list(rows)):
        with suppress(*DAMAGE):  # One damaged match must not stop the reviews of later ones.
            wanted, was_second = HANDS_RECALLED - len(hands), bool(seats[stored.row.pk])
            hands = last_hands(stored.record(), wanted, swap_seats=was_second) + hands
    return hands


def _latest_meetings(table: Table) -> dict[str, int]:
    """Just enough matches, each with the seat that this table's first player had in it."""
    first, second = table.user_ids
    if first is None or second is None:
        return {}
    moves = Move.objects.filter(match=table.id).order_by("version")
    entries = Entry.objects.filter(
        _open_to_its_watchers(table),
        standing__user=first,
        opponent__user=second,
        hands__gt=0,  # An annulled match has none.
        match__finished_at__lt=Subquery(moves.values("played_at")[:1]),
    )
    latest = entries.order_by("-pk").values_list("match", "seat", "hands")[:HANDS_RECALLED]
    seats, found = {}, 0
    for match_id, seat, hands in latest:
        if found < HANDS_RECALLED:
            seats[match_id] = seat
        found += hands
    return seats


def _open_to_its_watchers(table: Table) -> Q:
    """Whoever may watch a table may read its review, so that uses no match closed to them."""
    if table.event:
        return Q(public=True) | Q(match__event=table.event.id)
    return Q() if table.options.spectators == "nobody" else Q(public=True)
