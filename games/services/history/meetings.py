"""What two people have shown each other at earlier tables, which a review's odds allow for."""

from contextlib import suppress

from django.db.models import Subquery

from games.bots.styles import HANDS_RECALLED
from games.engine import HandView
from games.models import Entry, Match
from games.review.positions import last_hands
from games.services.tables.table import Table

from .archive import DAMAGE, archived, with_seats

# Whoever may watch a match may read its review, so that draws on no match that is more private.
_AS_OPEN = {"anyone": ["anyone"], "link": ["anyone", "link"], "nobody": Match.Spectators.values}


def hands_met_before(table: Table) -> tuple[HandView, ...]:
    """The last that ended before this table was set, oldest first, and with the seats as here."""
    first, second = table.user_ids
    if first is None or second is None:
        return ()
    set_at = Subquery(Match.objects.filter(pk=table.id).values("created_at"))
    entries = Entry.objects.filter(
        standing__user=first,
        opponent__user=second,
        hands__gt=0,  # An annulled match has none.
        match__finished_at__lte=set_at,
        match__spectators__in=_AS_OPEN[table.options.spectators],
    )
    hands: tuple[HandView, ...] = ()
    for match_id, seat in entries.order_by("-pk").values_list("match", "seat")[:HANDS_RECALLED]:
        for stored in archived(list(with_seats(Match.objects.filter(pk=match_id)))):
            with suppress(*DAMAGE):  # One damaged match must not stop the reviews of later ones.
                wanted = HANDS_RECALLED - len(hands)
                hands = last_hands(stored.record(), wanted, swap_seats=bool(seat)) + hands
        if len(hands) == HANDS_RECALLED:
            break
    return hands
