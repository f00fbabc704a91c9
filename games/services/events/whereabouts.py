"""Where a table stands in its tournament, for the table's page and its replay."""

from dataclasses import dataclass

from games import models


@dataclass(frozen=True, slots=True)
class Whereabouts:
    id: str  # the tournament's
    title: str
    round: int
    total_rounds: int
    is_league: bool
    is_slow: bool
    is_followed: bool  # the viewer may yet be called to a table of theirs


def whereabouts(event_id: str, table_id: str, user_id: int | None) -> Whereabouts:
    """It reads no other player, as a round's 200 pages all ask at once."""
    event = models.Event.objects.get(pk=event_id)
    rounds = enumerate(event.rounds, 1)
    return Whereabouts(
        id=event.pk,
        title=event.title,
        round=next(n for n, pairings in rounds if any(p["table"] == table_id for p in pairings)),
        total_rounds=event.total_rounds,
        is_league=event.all_at_once,
        is_slow=event.is_slow,
        is_followed=not event.finished_at and event.entrants.filter(user=user_id or 0).exists(),
    )
