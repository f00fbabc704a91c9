"""What the organiser of a tournament can do once it is made. None of it shows them a card."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games import protocol
from games.formats import Knockout, Pairing
from games.refusals import Refusal
from games.services.tables.changes import change
from games.services.tables.options import BadField, one_of, require_within
from games.services.tables.table import Absence, Table

from .advancing import advance
from .changes import change_event, with_pairing
from .entering import require_organiser, without_player
from .event import Event, load_event
from .options import WAIT_SECONDS
from .tournament import closed_by_organiser

MOST_CORRECTIONS = 500
MOST_SCORE = 99_999
RESULTS = ("win", "draw", "walkover", "none")


def remove_player(event_id: str, user_id: int | None, player: int) -> None:
    """They lose what is left by walkover, and a match of theirs in play ends unrated."""

    def decide(event: Event) -> Event:
        if type(player) is not int or not 0 <= player < event.format.places:
            raise BadField("player", _("There is no such player."))
        return without_player(event, player, "removed") if event.entrants[player] else event

    _as_organiser(event_id, user_id, decide)


def pause(event_id: str, user_id: int | None) -> None:
    """The round under way is played out, and the next is held back until the pause lapses."""

    def decide(event: Event) -> Event:
        _require_under_way(event)
        return replace(event, paused=True, due_at=timezone.now())

    _as_organiser(event_id, user_id, decide)


def resume(event_id: str, user_id: int | None) -> None:
    def decide(event: Event) -> Event:
        resumed = replace(event, paused=False, resume_at=None, due_at=timezone.now())
        return resumed if event.paused else event

    _as_organiser(event_id, user_id, decide)


def end_early(event_id: str, user_id: int | None) -> None:
    """Finished matches stand. Those in play end unrated, with no winner."""

    def decide(event: Event) -> Event:
        if event.status == "finished" or event.ended_by:
            return event
        _require_under_way(event)
        return replace(event, ended_by="organiser", due_at=timezone.now())

    _as_organiser(event_id, user_id, decide)


def give_time(event_id: str, user_id: int | None, seconds: int, table_id: str | None) -> None:
    """To whatever one table waits for, or with none named, to all that wait for their players."""
    event = _tournament_of(load_event(event_id), user_id)
    _require_under_way(event)
    reason = _("The wait may be from %(least)s to %(most)s whole seconds, which is 90 days.")
    require_within("seconds", seconds or 0, WAIT_SECONDS, reason)
    more = timedelta(seconds=seconds)

    def decide(table: Table) -> Table:
        if table.match.is_over or not table.due_at or not (table_id or table.awaits_arrivals):
            return table
        latest = timezone.now() + timedelta(seconds=WAIT_SECONDS[1])
        first, second = (
            each and Absence(each.claim_at and each.claim_at + more) for each in table.absences
        )
        return replace(table, due_at=min(table.due_at + more, latest), absences=(first, second))

    for pairing in event.in_play if table_id is None else [_pairing_at(event, table_id)]:
        change(str(pairing.table), decide)


def end_table(event_id: str, user_id: int | None, table_id: str, winner: int | None) -> None:
    """`winner` is a player's number. The match is unrated."""
    pairing = _pairing_at(_tournament_of(load_event(event_id), user_id), table_id)
    seat = None if winner is None else _seat_of(pairing, winner)

    def decide(table: Table) -> Table:
        if not table.match.is_over:
            return closed_by_organiser(table, seat)
        if table.match.ended is None or table.match.winner != seat:  # else this is a repeat
            raise Refusal("table_over", _("That match is over. You can correct its result."), 409)
        return table

    change(table_id, decide)
    advance(event_id)


def correct(
    event_id: str,
    user_id: int | None,
    table_id: str,
    result: str,
    winner: int | None = None,
    scores: list[int] | None = None,
) -> None:
    """Only the standings follow: later rounds stand, as do the match's record and its ratings.

    `winner` is a player's number, and `scores` are by seat. Without them the old ones stay.
    """

    def decide(event: Event) -> Event:
        before = _pairing_at(event, table_id)
        if before.result is None:
            raise Refusal("in_play", _("That match has no result yet."), 409)
        after = _corrected(event, before, result, winner, scores)
        if after == before:
            return event
        if len(event.corrections) >= MOST_CORRECTIONS:
            message = _("A tournament may have at most %(most)s corrections.")
            raise Refusal("too_many_corrections", message % {"most": MOST_CORRECTIONS}, 429)
        entry = protocol.Correction(timezone.now(), table_id, _verdict(before), _verdict(after))
        event = with_pairing(event, replace(after, corrected=True))
        return replace(event, corrections=(*event.corrections, entry))

    _as_organiser(event_id, user_id, decide)


def _corrected(
    event: Event, pairing: Pairing, result: str, winner: int | None, scores: list[int] | None
) -> Pairing:
    if result not in RESULTS:
        raise BadField("result", one_of(RESULTS))
    if result == "draw" and isinstance(event.tournament, Knockout):
        raise BadField("result", _("A match in a knockout cannot be drawn."))
    if result in ("win", "walkover"):
        _seat_of(pairing, winner)
    elif winner is not None:
        raise BadField("winner", _("This result has no winner."))
    if scores is not None:
        is_pair = isinstance(scores, list | tuple) and len(scores) == 2
        if not is_pair or not all(type(each) is int and 0 <= each <= MOST_SCORE for each in scores):
            reason = _("These must be two whole numbers from 0 to %(most)s.")
            raise BadField("scores", reason % {"most": MOST_SCORE})
        pairing = replace(pairing, scores=(scores[0], scores[1]))
    return replace(pairing, result=result, winner=winner)  # type: ignore[arg-type]


def _verdict(pairing: Pairing) -> protocol.Verdict:
    return protocol.Verdict(pairing.result, pairing.winner, pairing.scores)


def _as_organiser(event_id: str, user_id: int | None, decide: Callable[[Event], Event]) -> None:
    change_event(event_id, lambda event: decide(_tournament_of(event, user_id)))
    advance(event_id)


def _tournament_of(event: Event, user_id: int | None) -> Event:
    require_organiser(event, user_id)
    if event.tournament is None:
        raise Refusal("not_a_tournament", _("This is only for tournaments."), 409)
    return event


def _require_under_way(event: Event) -> None:
    if event.status != "playing":
        raise Refusal("not_playing", _("The tournament is not under way."), 409)


def _pairing_at(event: Event, table_id: str) -> Pairing:
    for pairing in (each for pairings in event.rounds for each in pairings):
        if pairing.table and pairing.table == table_id:
            return pairing
    raise BadField("table", _("This tournament has no such table."))


def _seat_of(pairing: Pairing, player: int | None) -> int:
    if type(player) is not int or player not in pairing.players:
        raise BadField("winner", _("This must be one of the two who played at that table."))
    return pairing.players.index(player)
