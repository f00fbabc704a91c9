"""Who has a live page or a program connected, over all of the site's processes."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Online

RENEW_AFTER = timedelta(seconds=20)
PRESUMED_DEAD = timedelta(seconds=45)


@dataclass(frozen=True, slots=True)
class Visitors:
    user_ids: frozenset[int]
    nameless: int  # sockets, as nothing tells which of them are one person's

    @classmethod
    def of(cls, owners: list[int | None]) -> "Visitors":
        return cls(frozenset(filter(None, owners)), owners.count(None))


NOBODY = Visitors.of([])


@transaction.atomic
def report(server_id: str, here: Visitors) -> None:
    now = timezone.now()
    Online(server_id, now, sorted(here.user_ids), here.nameless).save()
    dead = Online.objects.filter(seen_at__lt=now - PRESUMED_DEAD)
    keys = dead.select_for_update(skip_locked=True).values_list("pk", flat=True)
    Online.objects.filter(pk__in=list(keys)).delete()


def everyone() -> Visitors:
    now = timezone.now()
    rows = Online.objects.filter(seen_at__range=(now - PRESUMED_DEAD, now + PRESUMED_DEAD))
    user_ids = frozenset(user_id for row in rows for user_id in row.user_ids)
    return Visitors(user_ids, sum(row.nameless for row in rows))
