"""The steps of a tournament: its start, the results as they come in, the next round, the end."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.utils import timezone

from games import engine, models
from games.formats import Pairing, Result, Round, Swiss, Tournament
from games.services.playing.play import ended, given_up, unrated, walked_over
from games.services.tables.table import Table

from .changes import chance, with_leaving, with_round
from .event import Event
from .results import TableResult, TablesInPlay, results_of

PAUSE_LAPSES = timedelta(minutes=30)


def started(event: Event, tournament: Tournament) -> Event:
    count = event.player_count
    total = 1 if event.options.all_at_once else tournament.rounds_for(count, event.options.rounds)
    event = replace(event, seeds=_seeds(event), total_rounds=total)
    return with_pairings(event, tournament.next_round(event.progress, chance))


def step(event: Event, tournament: Tournament) -> Event:
    """A Swiss that is ready for its next round is left due, as `needs_pairing` then says."""
    due_at = event.due_at
    event = replace(_with_results(event), due_at=None)
    endings = {each.table: _forced_ending(event, each) for each in event.in_play}
    if forced := {table: ending for table, ending in endings.items() if table and ending}:
        raise TablesInPlay(forced)
    if event.in_play:
        return event
    if event.ended_by or tournament.is_last_round(event.progress):
        return _finished(event, event.ended_by or "rounds")
    if event.paused:
        resume_at = event.resume_at or timezone.now() + PAUSE_LAPSES
        if timezone.now() < resume_at:
            return replace(event, resume_at=resume_at, due_at=resume_at)
    event = replace(event, paused=False, resume_at=None)
    if isinstance(tournament, Swiss):
        return replace(event, due_at=due_at or timezone.now())
    return with_pairings(event, tournament.next_round(event.progress, chance))


def needs_pairing(event: Event) -> bool:
    """A Swiss's matching takes long enough to hold up moves, so it is done in another process."""
    is_held = event.in_play or event.paused or event.ended_by
    return isinstance(event.tournament, Swiss) and event.status == "playing" and not is_held


def with_pairings(event: Event, pairings: Round | None) -> Event:
    if not pairings:
        return _finished(event, "no_pairing")
    event = with_round(event, pairings)
    has_walkover = any(_forced_ending(event, each) for each in event.in_play)
    return replace(event, due_at=timezone.now()) if has_walkover else event


def closed_by_organiser(table: Table, winner: int | None) -> Table:
    if table.awaits_arrivals:
        return walked_over(table, winner)
    return ended(unrated(table), engine.Ending("admin", winner))


def _finished(event: Event, by: str) -> Event:
    return replace(event, status="finished", ended_by=by, due_at=None, paused=False, resume_at=None)


def _seeds(event: Event) -> tuple[int, ...]:
    """By rating, and at random among those who have none."""
    users = {place: each.user_id or 0 for place, each in enumerate(event.players) if each}
    rated = models.Standing.objects.filter(user__in=users.values(), mu__isnull=False)
    skills = dict(rated.values_list("user", "mu"))
    places = chance.sample(list(users), len(users))
    return tuple(sorted(places, key=lambda place: -(skills.get(users[place]) or float("-inf"))))


def _with_results(event: Event) -> Event:
    open_pairings = event.in_play
    decided: dict[Pairing, Pairing] = {}
    for pairing, table in zip(open_pairings, results_of(open_pairings), strict=True):
        if table.ended_by:
            decided[pairing] = _with_result(pairing, table)
            if isinstance(event.tournament, Swiss) and not event.ended_by:
                for player in _no_shows(pairing, table):
                    event = with_leaving(event, player, event.how_left(player) or "no_show")
    last = tuple(decided.get(pairing, pairing) for pairing in event.rounds[-1])
    return replace(event, rounds=(*event.rounds[:-1], last))


def _with_result(pairing: Pairing, table: TableResult) -> Pairing:
    if table.annulled:
        return replace(pairing, result="none")
    result: Result
    if table.winner is None:
        result = "draw" if table.ended_by == "score" else "none"
        return replace(pairing, result=result, scores=table.scores)
    result = "win" if table.was_dealt else "walkover"
    return replace(
        pairing, result=result, winner=pairing.players[table.winner], scores=table.scores
    )


def _no_shows(pairing: Pairing, table: TableResult) -> list[int]:
    if table.was_dealt or table.ended_by == "admin":
        return []
    seats = (seat for seat in (0, 1) if not table.ready[seat] and seat != table.winner)
    return [pairing.players[seat] for seat in seats]


def _forced_ending(event: Event, pairing: Pairing) -> Callable[[Table], Table] | None:
    """For a table that cannot be played out: the event is stopped, or a player has left it."""
    how = [event.how_left(player) for player in pairing.players]
    if event.ended_by or all(how):
        return partial(closed_by_organiser, winner=None)
    if "removed" in how:
        return partial(closed_by_organiser, winner=how.index(""))
    return partial(given_up, seat=1 - how.index("")) if any(how) else None
