"""Writing the difference between one revision of a table and the next."""

from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games import models

from .downtime import quicken_pulse
from .table import Table
from .timing import is_on_the_clock

# Sent with `table` inside the transaction that ends a match, and so exactly once for each.
match_finished = Signal()
match_begun = Signal()  # likewise, with its first deal

# Every move runs these two. Through the ORM they took a quarter of a move's time.
_ADVANCE = """
    UPDATE games_match
    SET revision = %s, version = %s, status = %s, turn = %s, due_at = %s,
        changed_at = CASE WHEN version = %s THEN changed_at ELSE %s END
    WHERE id = %s AND revision = %s
"""
_ADD_MOVE = """
    INSERT INTO games_move (match_id, version, hand, seat, text, by_clock, played_at)
    SELECT %s, %s, %s, %s, %s, %s, %s
"""
_BOTH = f"WITH advanced AS ({_ADVANCE} RETURNING id) {_ADD_MOVE} FROM advanced"


def store(before: Table, after: Table) -> bool:
    """All or nothing. False if the database has moved on from `before`."""
    as_stored = connection.ops.adapt_datetimefield_value
    now = as_stored(timezone.now())
    advance: list[Any] = [after.revision, after.version, after.status, after.match.turn]
    advance += [as_stored(after.due_at), after.version, now, after.id, before.revision]
    move = _move_columns(before, after, now)
    counts_stay = _counts(after) == _counts(before)
    is_only_a_move = move and after.status == "playing" and counts_stay
    if is_only_a_move and connection.vendor == "postgresql" and not connection.in_atomic_block:
        return _execute(_BOTH, advance + move)  # one round trip in place of four
    with transaction.atomic():
        if not _execute(_ADVANCE, advance):
            return False
        if move:
            _execute(_ADD_MOVE, move)
        if not is_only_a_move:
            _store_the_rest(before, after)
    return True


def _counts(table: Table) -> tuple[object, ...]:
    """What a move may change in the seats."""
    return table.timeouts, table.timeouts_total, table.absences, table.stand_in_moves


def _execute(statement: str, values: list[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)


def _move_columns(before: Table, after: Table, now: object) -> list[Any]:
    hand = after.match.hand
    if hand is None or hand is before.match.hand or hand.last_move is None:
        return []
    where = [after.id, after.version, after.match.hands_dealt, hand.log[-1].seat]
    return [*where, str(hand.last_move), after.timed_out is not None, now]


def _store_the_rest(before: Table, after: Table) -> None:
    match, row = after.match, models.Match.objects.filter(pk=after.id)
    _update_seats(before, after)
    _update_hands(before, after)
    if after.rematch.table:
        row.update(rematch=after.rematch.table)
    if match.hand and not before.match.hand:
        match_begun.send(models.Match, table=after)
    if after.options.turn_seconds and is_on_the_clock(after) and not is_on_the_clock(before):
        quicken_pulse()
    if match.is_over and not before.match.is_over:
        ended_by = match.ended.by if match.ended else models.Match.EndedBy.SCORE
        ending = {"winner": match.winner, "ended_by": ended_by, "finished_at": timezone.now()}
        row.update(**ending, rated=after.options.rated)  # some endings make a match unrated
        match_finished.send(models.Match, table=after)


def _update_seats(before: Table, after: Table) -> None:
    for number in (0, 1):
        old, new = _seat_columns(before, number), _seat_columns(after, number)
        if old and new != old:
            models.Seat.objects.filter(match_id=after.id, number=number).update(**new)
        elif new != old:
            models.Seat.objects.create(match_id=after.id, number=number, **new)


def _seat_columns(table: Table, number: int) -> dict[str, Any]:
    player, entropy, final = table.players[number], table.entropy[number], table.match.final
    if player is None:
        return {}
    absence = table.absences[number]
    return {
        "user_id": player.user_id,
        "score": table.match.scores[number],
        "final": final[number] if final else None,
        "onlooker_key": table.shoulders[number].key,
        "onlooker_id": table.onlooker_ids[number],
        "timeouts": table.timeouts[number],
        "timeouts_total": table.timeouts_total[number],
        "is_away": absence is not None,
        "claim_at": absence.claim_at if absence else None,
        "stand_in_moves": table.stand_in_moves if player.bot else 0,
        "wants_rematch": table.rematch.wanted[number],
        "ready": entropy is not None,
        "entropy": entropy or "",
    }


def _update_hands(before: Table, after: Table) -> None:
    hand, number = after.match.hand, after.match.hands_dealt
    if hand is None or hand is before.match.hand:
        return
    if hand.last_move is None:
        _hand_row(after).update(deck=" ".join(after.shuffle.deck()), entropy=after.shuffle.entropy)
    elif result := hand.result:
        _hand_row(after).update(outcome=result.outcome, winner=result.winner, points=result.points)
        if not after.match.is_over:
            models.Hand.objects.create(
                match_id=after.id, number=number + 1, dealer=after.match.dealer, secret=after.secret
            )


def _hand_row(table: Table) -> QuerySet[models.Hand]:
    return models.Hand.objects.filter(match_id=table.id, number=table.match.hands_dealt)
