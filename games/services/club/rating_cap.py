"""Only the first few rated matches of a day between the same two move their ratings.

It is settled at a match's first deal, so that its players know what they are playing for.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from games.models import Match
from games.services import locks
from games.services.tables.storing import match_begun
from games.services.tables.table import Table

MOST_A_DAY = 3
DAY = timedelta(hours=24)


def is_reached(user_ids: Sequence[int | None]) -> bool:
    """Whether a rated match that these two began now would move no rating."""
    if None in user_ids:
        return False
    lately = Match.objects.filter(rated_from__gt=timezone.now() - DAY, rated=True, annulled=False)
    theirs = lately.filter(seats__user=user_ids[0]).filter(seats__user=user_ids[1])
    return theirs.count() >= MOST_A_DAY


@receiver(match_begun)
def settle(table: Table, **_signal: Any) -> None:
    if table.options.rated:
        locks.hold(locks.LEDGER)  # as they may begin several at once
        row = Match.objects.filter(pk=table.id)
        if is_reached(table.user_ids):
            row.update(rating_capped=True, revision=F("revision") + 1)
        else:
            row.update(rated_from=timezone.now())
