"""Reading how an event's tables ended, and closing those that must end before it can go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games import engine, models
from games.formats import Pairing
from games.services.queries import among
from games.services.tables.table import Table


@dataclass(frozen=True, slots=True)
class TableResult:
    ended_by: str  # empty while it is unfinished
    winner: int | None  # a seat
    scores: engine.Pair
    outcome: str | None  # of its first hand
    was_dealt: bool
    ready: tuple[bool, bool]
    annulled: bool


class TablesInPlay(Exception):
    """A step of the event must wait until each of these tables has been given its ending."""

    def __init__(self, endings: dict[str, Callable[[Table], Table]]) -> None:
        self.endings = endings


def results_of(pairings: Sequence[Pairing]) -> list[TableResult]:
    """In one query, so that an ending and its scores are of the same moment."""
    seats = models.Seat.objects.filter(
        match__in=among([str(pairing.table) for pairing in pairings]), match__hands__number=1
    )
    of_match = ("match__ended_by", "match__winner", "match__annulled", "match__hands__outcome")
    columns = ("match", "number", "score", "ready", *of_match, "match__hands__entropy")
    rows = {row[:2]: row[2:] for row in seats.values_list(*columns)}
    results = []
    for pairing in pairings:
        scores, ready, *rest = zip(rows[pairing.table, 0], rows[pairing.table, 1], strict=True)
        ended_by, winner, annulled, outcome, entropy = (both[0] for both in rest)
        results.append(
            TableResult(ended_by, winner, scores, outcome or None, bool(entropy), ready, annulled)
        )
    return results
