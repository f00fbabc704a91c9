"""Reading tables from the database, through a cache that is never trusted without a check."""

import re
import threading
from dataclasses import replace
from datetime import UTC, timedelta
from functools import partial

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games import engine, models
from games.formats import FORMATS, Progress, Round
from games.protocol import RematchView
from games.refusals import Refusal
from games.services.blocking import has_blocked

from .options import TableOptions
from .table import Absence, EventLink, Player, Shoulder, Table, told_apart

MOST_CACHED = 4096
ID = re.compile(r"[a-z0-9]{1,16}")
_LATER_MOVES = """
    SELECT text, by_clock, revision, status, due_at
    FROM games_move JOIN games_match ON games_match.id = match_id
    WHERE match_id = %s AND games_move.version > %s ORDER BY games_move.version
"""

_cache: dict[str, Table] = {}
_cache_lock = threading.Lock()


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", _("There is no such table. It may have been cancelled."), 404)


class Private(Refusal):
    def __init__(self) -> None:
        super().__init__("private", _("This table is private."), 403)


def load_table(table_id: str) -> Table:
    """The table as the database has it now."""
    if not ID.fullmatch(table_id):
        raise NoTable
    row = models.Match.objects.filter(pk=table_id)
    table = known = cached(table_id)
    # Reading takes several queries. An unchanged revision shows that no write came between them.
    while table is None or table.revision != row.values_list("revision", flat=True).first():
        # Only the cached table is built on: a reading that a write tore may hold a later move.
        table = (known and with_later_moves(known)) or _read(row) or table
    transaction.on_commit(partial(remember, table))
    return table


def load_since(table_id: str, revision: int) -> Table:
    """The table at that revision or a later one, with as little reading as will do."""
    table = cached(table_id)
    if table and table.revision < revision and (table := with_later_moves(table)):
        remember(table)
    return table if table and table.revision >= revision else load_table(table_id)


def with_later_moves(table: Table) -> Table | None:
    """The table as it is now, in one query, if all that it lacks is the players' own moves.

    That is the usual case when the opponent's socket is on another server.
    """
    if table.status != "playing" or any(table.timeouts + table.absences) or table.options.bot:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_LATER_MOVES, [table.id, table.version])
        later = cursor.fetchall()
    if not later or any(by_clock for _text, by_clock, *_match in later):
        return None
    _text, _by_clock, revision, status, due_at = later[-1]
    if revision != table.revision + len(later) or status != "playing":
        return None
    match = table.match
    for text, *_rest in later:
        match = match.play(engine.parse_move(text))
    return replace(
        table,
        match=match,
        due_at=due_at.replace(tzinfo=due_at.tzinfo or UTC),
        timed_out=None,
        version=table.version + len(later),
        revision=revision,
    )


def load_to_watch(table_id: str, user_id: int | None) -> Table:
    table = load_table(table_id)
    require_welcome(table, user_id)
    if not table.may_watch(user_id) and table.in_tournament:  # they may have joined it since
        forget(table_id)
        table = load_table(table_id)
    if not table.may_watch(user_id):
        raise Private
    return table


def require_welcome(table: Table, user_id: int | None) -> None:
    """To someone whom its host has blocked, a table with a free seat looks cancelled."""
    if not table.is_full and has_blocked(table.user_ids[0], user_id):
        raise NoTable


def is_seated(table_id: str, user_id: int | None) -> bool:
    """A quick guess, good enough to say who is let in first."""
    if user_id is None or not ID.fullmatch(table_id):
        return False
    if table := cached(table_id):
        return table.seat_of(user_id) is not None
    return models.Seat.objects.filter(match=table_id, user=user_id).exists()


def cached(table_id: str) -> Table | None:
    """The table as this process last saw it. Another may have changed it since."""
    return _cache.get(table_id)


def remember(table: Table) -> None:
    with _cache_lock:
        _cache.pop(table.id, None)
        if table.status != "finished":
            _cache[table.id] = table
        if len(_cache) > MOST_CACHED:
            del _cache[next(iter(_cache))]


def forget(table_id: str) -> None:
    with _cache_lock:
        _cache.pop(table_id, None)


def _read(rows: QuerySet[models.Match]) -> Table | None:
    row = rows.first()
    if row is None:
        raise NoTable
    seats = {seat.number: seat for seat in row.seats.select_related("user", "onlooker")}
    hands = list(row.hands.order_by("number"))
    latest = max((hand.number for hand in hands if hand.deck), default=0)
    of_latest = row.moves.filter(hand=latest).order_by("version")
    moves = list(of_latest.values("text", "seat", "by_clock"))
    try:
        match = _match(row, hands, [(move["text"], move["by_clock"]) for move in moves])
    except (engine.GinError, IndexError):
        if rows.filter(revision=row.revision).exists():
            raise
        return None  # torn by a write
    first, second = seats.get(0), seats.get(1)
    event, in_event = _event_of(row)
    return Table(
        id=row.id,
        invite=row.invite,
        options=TableOptions(
            rules=match.rules,
            open=row.open,
            spectators=row.spectators,  # type: ignore[arg-type]
            turn_seconds=row.turn_seconds,
            rated=row.rated,
            bot=second.bot if second and second.bot else None,
            turn_days=row.turn_days,
            claims=row.claims,
        ),
        players=(_player(first, in_event), _player(second, in_event)),
        event=event,
        match=match,
        secret=hands[-1].secret,
        entropy=(_entropy(first), _entropy(second)),
        rematch=RematchView((_wants_rematch(first), _wants_rematch(second)), row.rematch or None),
        offer_is_unheard=not row.rematch and _offer_is_unheard(first, second),
        shoulders=(_shoulder(first), _shoulder(second)),
        due_at=row.due_at,
        timeouts=(first.timeouts if first else 0, second.timeouts if second else 0),
        timeouts_total=(
            first.timeouts_total if first else 0,
            second.timeouts_total if second else 0,
        ),
        absences=(_absence(first), _absence(second)),
        timed_out=moves[-1]["seat"] if moves and moves[-1]["by_clock"] else None,
        version=row.version,
        revision=row.revision,
        annulled=row.annulled,
        rating_capped=row.rating_capped,
        stand_in_moves=second.stand_in_moves if second else 0,
    )


def _event_of(row: models.Match) -> tuple[EventLink | None, dict[int | None, Player]]:
    """With its people as the event names them, by user id."""
    if row.event_id is None:
        return None, {}
    event = models.Event.objects.only("organiser", "wait_seconds").get(pk=row.event_id)
    players = told_apart(player for player, _left in entrants_of(event.pk).values())
    people: dict[int | None, Player] = {each.user_id: each for each in players if each.user_id}
    members = frozenset(filter(None, (*people, event.organiser_id)))
    if event.wait_seconds:
        return EventLink(event.pk, False, members, wait=timedelta(0, event.wait_seconds)), people
    event.refresh_from_db(fields=["format", "rules", "rounds"])
    return EventLink(event.pk, row.follows_on, members, _standing(event, row.pk)), people


def entrants_of(event_id: str) -> dict[int, tuple[Player, str]]:
    """By place, with how each left, if they did. Making models of 200 would hold up the moves."""
    rows = models.Entrant.objects.filter(event=event_id).order_by("number")
    columns = ("number", "left", "bot", "user")
    of_user = ("user__name", "user__is_guest", "user__is_active", "user__avatar")
    return {
        number: (
            Player.computer(bot)
            if bot
            else Player(user, name or "", bool(is_guest), None, is_active is False, avatar or ""),
            left,
        )
        for number, left, bot, user, name, is_guest, is_active, avatar in rows.values_list(
            *columns, *of_user
        )
    }


def _standing(event: models.Event, table_id: str) -> tuple[int, engine.Pair] | None:
    rules, rounds = engine.Rules(**event.rules), msgspec.convert(event.rounds, tuple[Round, ...])
    for pairing in rounds[-1]:
        if pairing.table == table_id and pairing.result is None:
            standings = FORMATS[event.format].standings(Progress(rules, rounds))
            points = {each.player: each.points for each in standings}
            return rules.target, (points[pairing.players[0]], points[pairing.players[1]])
    return None


def _player(seat: models.Seat | None, in_event: dict[int | None, Player]) -> Player | None:
    return in_event.get(seat.user_id) or Player.at(seat) if seat else None


def _shoulder(seat: models.Seat | None) -> Shoulder:
    if seat is None:
        return Shoulder()
    return Shoulder(seat.onlooker_key, Player.of(seat.onlooker) if seat.onlooker else None)


def _absence(seat: models.Seat | None) -> Absence | None:
    return Absence(seat.claim_at) if seat and seat.is_away else None


def _entropy(seat: models.Seat | None) -> str | None:
    return seat.entropy if seat and seat.ready else None


def _wants_rematch(seat: models.Seat | None) -> bool:
    return bool(seat and seat.wants_rematch)


def _offer_is_unheard(first: models.Seat | None, second: models.Seat | None) -> bool:
    if not (first and second) or first.wants_rematch == second.wants_rematch:
        return False
    maker, other = (first, second) if first.wants_rematch else (second, first)
    return has_blocked(other.user_id, maker.user_id)


def _match(
    row: models.Match, hands: list[models.Hand], moves: list[tuple[str, bool]]
) -> engine.Match:
    """Only the latest hand is replayed, so that a long match loads as fast as a short one."""
    match = engine.Match(engine.Rules(**row.rules), hands[0].dealer)
    dealt = [hand for hand in hands if hand.deck]
    for hand in dealt[:-1]:
        match = match.with_line(stored_line(hand))
    if dealt:
        match = match.deal(tuple(dealt[-1].deck.split()))
        for text, by_clock in moves:
            match = match.play(engine.parse_move(text), by_clock)
    ending = stored_ending(row)
    return match.end(ending) if ending else match


def stored_line(hand: models.Hand) -> engine.Line:
    return engine.Line(hand.outcome, hand.winner, hand.points)  # type: ignore[arg-type]


def stored_ending(row: models.Match) -> engine.Ending | None:
    if row.ended_by in ("", models.Match.EndedBy.SCORE):
        return None
    return engine.Ending(row.ended_by, row.winner)  # type: ignore[arg-type]
