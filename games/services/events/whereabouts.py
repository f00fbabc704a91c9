"""Where a table stands in its tournament, for the table's page and its replay."""

from dataclasses import dataclass
from datetime import timedelta

from games import models

LONGEST_SHORT_WAIT = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Whereabouts:
    id: str  # the tournament's
    title: str
    round: int
    total_rounds: int
    is_league: bool
    is_slow: bool
    is_followed: bool  # the viewer may yet be called to a table of theirs


def title_of(event: models.Event) -> str:
    return event.name or format_of(event)


def format_of(event: models.Event) -> str:
    return str(models.Event.LEAGUE if event.all_at_once else event.get_format_display())


def is_slow(event: models.Event) -> bool:
    """Whether its players come when it suits them, and do not sit waiting for each round."""
    is_long = timedelta(seconds=event.wait_seconds or 0) > LONGEST_SHORT_WAIT
    return event.all_at_once or event.turn_days is not None or is_long


def whereabouts(event_id: str, table_id: str, user_id: int | None) -> Whereabouts:
    """It reads no other player, as a round's 200 pages all ask at once."""
    event = models.Event.objects.get(pk=event_id)
    rounds = enumerate(event.rounds, 1)
    return Whereabouts(
        id=event.pk,
        title=title_of(event),
        round=next(n for n, pairings in rounds if any(p["table"] == table_id for p in pairings)),
        total_rounds=event.total_rounds,
        is_league=event.all_at_once,
        is_slow=is_slow(event),
        is_followed=not event.finished_at and event.entrants.filter(user=user_id or 0).exists(),
    )
