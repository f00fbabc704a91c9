"""One step of a game for three or four: from the hands that have ended to the next, or the end."""

from dataclasses import replace

from games import engine
from games.formats import Pairing
from games.services.playing.play import ended
from games.services.tables.table import Table

from .changes import chance, with_round
from .event import Event
from .results import TableResult, TablesInPlay, results_of

# Where several things stopped an event, the first of these is given as the reason.
REASONS = ("withdrawal", "resign", "forfeit", "admin", "abandoned")


def step(event: Event) -> Event:
    results = results_of(event.rounds[-1])
    played = tuple(map(_with_result, event.rounds[-1], results))
    event = replace(event, rounds=(*event.rounds[:-1], played), due_at=None)
    causes = {result.ended_by for result in results} | {event.ended_by}
    causes |= {entrant.left for entrant in event.entrants if entrant}
    reason = next((each for each in REASONS if each in causes), None)
    if all(result.ended_by == "score" for result in results):
        after = with_next_round(event)
        if after.status == "finished" or not reason:
            return after
        return replace(event, status="finished", ended_by=reason)
    return _stopped(event, results, reason) if reason else event


def with_next_round(event: Event) -> Event:
    """The event with its next round, or finished if it has been won."""
    if pairings := event.format.next_round(event.progress, chance):
        return with_round(event, pairings)
    # Leaving in the moment between the last hand and this step changes nothing.
    entrants = tuple(each and replace(each, left="") for each in event.entrants)
    return replace(event, entrants=entrants, status="finished", ended_by="score", due_at=None)


def _stopped(event: Event, results: list[TableResult], reason: str) -> Event:
    """The round under way counts nothing, and whoever gave up a table is marked."""
    last = list(zip(event.rounds[-1], results, strict=True))
    if live := [pairing.table for pairing, result in last if pairing.table and not result.ended_by]:
        raise TablesInPlay(dict.fromkeys(live, _abandoned))
    gave_up = {
        pairing.players[1 - result.winner]: result.ended_by
        for pairing, result in last
        if result.ended_by in ("resign", "forfeit") and result.winner is not None
    }
    entrants = tuple(
        entrant and replace(entrant, left=entrant.left or gave_up.get(number, ""))
        for number, entrant in enumerate(event.entrants)
    )
    void = tuple(replace(pairing, result="none", winner=None) for pairing in event.rounds[-1])
    rounds = (*event.rounds[:-1], void)
    return replace(event, entrants=entrants, rounds=rounds, status="finished", ended_by=reason)


def _with_result(pairing: Pairing, result: TableResult) -> Pairing:
    if result.ended_by != "score":
        return pairing
    return replace(
        pairing,
        result="draw" if result.winner is None else "win",
        winner=None if result.winner is None else pairing.players[result.winner],
        scores=result.scores,
        outcome=result.outcome,
    )


def _abandoned(table: Table) -> Table:
    return ended(table, engine.Ending("abandoned", None))
