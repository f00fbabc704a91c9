"""What a seated player can do: say ready, move, resign, give up waiting."""

from dataclasses import replace
from typing import TypeVar

from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine
from games.protocol import Receipt
from games.refusals import Refusal
from games.services.tables.changes import advanced, change
from games.services.tables.table import Absence, Table, new_secret, nobody_ready
from games.services.tables.timing import may_abandon_at

T = TypeVar("T")


def say_ready(
    table_id: str, user_id: int | None, entropy: str = "", commitment: str | None = None
) -> Table:
    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        if (
            table.status not in ("waiting", "between_hands")
            or table.entropy[seat] is not None
            or commitment not in (None, engine.commitment(table.secret))
        ):
            return table
        given = (table.entropy[0], entropy) if seat else (entropy, table.entropy[1])
        table = advanced(table, entropy=given)
        return table if None in given or deals_on_arrival(table) else dealt(table)

    return change(table_id, decide)


def deals_on_arrival(table: Table) -> bool:
    """Its clock must not start for someone who has left, so `attendance` makes the first deal."""
    return table.awaits_arrivals and table.options.turn_seconds is not None


def receipt(table: Table, user_id: int | None) -> Receipt | None:
    entropy = table.entropy[require_seat(table, user_id)]
    return None if entropy is None else Receipt(engine.commitment(table.secret), entropy)


def make_move(table_id: str, user_id: int | None, version: int, text: str) -> Table:
    try:
        move = engine.parse_move(text)
    except engine.BadNotation as error:
        raise refusal_from("bad_message", error) from None

    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        if version != table.version:
            raise Refusal("stale", _("The table has moved on since then."), 409)
        if seat != table.match.turn:
            raise Refusal("not_your_turn", _("It is not your turn."), 409)
        # A program may connect only to move, too briefly to be counted as present.
        return played(with_absence(table, seat, table.absences[seat] and Absence()), move)

    return change(table_id, decide)


def resign(table_id: str, user_id: int | None) -> Table:
    def decide(table: Table) -> Table:
        seat = require_seat(table, user_id)
        if table.status == "waiting" and not table.is_between_hands:
            if table.event:
                raise Refusal("illegal_move", _("Play has not begun. Leave the game instead."))
            raise Refusal("illegal_move", _("The match has not begun. Cancel the table instead."))
        return ended(table, engine.Ending("resign", 1 - seat))

    return change(table_id, decide)


def abandon(table_id: str, user_id: int | None) -> Table:
    def decide(table: Table) -> Table:
        allowed_at = may_abandon_at(table, require_seat(table, user_id))
        if allowed_at is None or timezone.now() < allowed_at:
            raise Refusal("illegal_move", _("You have not been kept waiting for 24 hours."))
        return ended(table, engine.Ending("abandoned", None))

    return change(table_id, decide)


def require_seat(table: Table, user_id: int | None) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refusal("not_seated", _("You have no seat at this table."), 403)
    return seat


def dealt(table: Table) -> Table:
    return replace(table, match=table.match.deal(table.shuffle.deck()), timed_out=None)


def played(table: Table, move: engine.Move, by_clock: bool = False) -> Table:
    try:
        match = table.match.play(move, by_clock)
    except engine.IllegalMove as error:
        raise refusal_from("illegal_move", error) from None
    if len(match.sheet) >= engine.MOST_HANDS and match.turn is None and not match.is_over:
        match = match.end(engine.Ending("abandoned", None))
    seat = table.match.turn
    assert seat is not None
    after = advanced(table, match=match, timed_out=seat if by_clock else None)
    if match.turn != seat:
        in_a_row = table.timeouts[seat] + 1 if by_clock else 0
        after = replace(after, timeouts=with_item(table.timeouts, seat, in_a_row))
        after = with_timeout_counted(after, seat) if by_clock else after
    if match.turn is None and not match.is_over:
        after = replace(after, secret=new_secret(), entropy=nobody_ready(table.options))
    return after


def ended(table: Table, ending: engine.Ending) -> Table:
    try:
        return advanced(table, match=table.match.end(ending))
    except engine.IllegalMove as error:
        raise refusal_from("illegal_move", error) from None


def walked_over(table: Table, winner: int | None) -> Table:
    """For a tournament's table that has had no deal."""
    ending = engine.Ending("abandoned" if winner is None else "forfeit", winner)
    return ended(unrated(table), ending)


def given_up(table: Table, seat: int) -> Table:
    """For a player who leaves for good."""
    if table.awaits_arrivals:
        return walked_over(table, 1 - seat)
    return ended(table, engine.Ending("resign", 1 - seat))


def unrated(table: Table) -> Table:
    return replace(table, options=replace(table.options, rated=False))


def with_timeout_counted(table: Table, seat: int) -> Table:
    counts = table.timeouts_total
    return replace(table, timeouts_total=with_item(counts, seat, counts[seat] + 1))


def with_absence(table: Table, seat: int, absence: Absence | None) -> Table:
    if absence == table.absences[seat]:
        return table
    return replace(table, absences=with_item(table.absences, seat, absence))


def with_item(pair: tuple[T, T], seat: int, item: T) -> tuple[T, T]:
    return (pair[0], item) if seat else (item, pair[1])


def refusal_from(code: str, error: engine.GinError) -> Refusal:
    return Refusal(code, lazy(error.translated, str)(gettext))
