"""The state message: all that one audience may know of a table."""

from dataclasses import replace
from datetime import datetime, timedelta

import msgspec
from django.utils import timezone

from games import engine
from games.protocol import Clock, PlayerView, RematchView, State, game_columns, game_views

from . import timing
from .table import Player, Table

_encoder = msgspec.json.Encoder()


def state_for(table: Table, seat: int | None, shoulder: int | None = None) -> State:
    """For a seat; or with none for a spectator, who may be looking over that `shoulder`."""
    match = table.match
    hand = engine.view(match, shoulder if seat is None else seat)
    if hand and seat is None and shoulder is not None:
        hand = replace(hand, legal=())
    to_deal = table.status in ("waiting", "between_hands")
    is_timed = timing.is_on_the_clock(table) and not table.computer_to_move
    claim_at = timing.may_claim_at(table, seat)
    return State(
        id=table.id,
        version=table.version,
        seat=seat,
        status=table.status,
        players=(_shown(table.players[0]), _shown(table.players[1])),
        ready=(to_deal and table.entropy[0] is not None, to_deal and table.entropy[1] is not None),
        rules=match.rules,
        scores=match.scores,
        sheet=match.sheet,
        winner=match.winner,
        bonuses=match.bonuses,
        final=match.final,
        ended=match.ended,
        rematch=_rematch(table, seat),
        onlookers=(_shown(table.shoulders[0].onlooker), _shown(table.shoulders[1].onlooker)),
        onlooker_key=None if seat is None else table.shoulders[seat].key or None,
        shoulder=shoulder,
        turn_seconds=table.options.turn_seconds,
        turn_days=table.options.turn_days,
        clock=_deadline(table) if is_timed else None,
        wait=_deadline(table) if table.awaits_arrivals else None,
        timeouts=table.timeouts,
        timeouts_total=table.timeouts_total if table.options.turn_time else None,
        claims=table.options.claims,
        claim_at=claim_at,
        claim_clock=_countdown(claim_at, timing.CLAIM_AFTER),
        timed_out=table.timed_out,
        abandon_at=timing.may_abandon_at(table, seat),
        commitment=engine.commitment(table.secret),
        hand=hand,
        event=table.event.id if table.event else None,
        annulled=table.annulled,
        rating_capped=table.rating_capped,
        stand_in_moves=table.stand_in_moves,
        games=game_views(match),
        game_columns=game_columns(match),
    )


def encode(message: msgspec.Struct) -> str:
    if isinstance(message, State):
        message = msgspec.structs.replace(message, rules=message.rules.as_dict())
    return _encoder.encode(message).decode()


def _rematch(table: Table, seat: int | None) -> RematchView:
    is_hidden = table.offer_is_unheard and seat is not None and seat != table.rematch_offerer
    return RematchView() if is_hidden else table.rematch


def _deadline(table: Table) -> Clock | None:
    return _countdown(table.due_at, timing.allowance(table))


def _countdown(until: datetime | None, allowed: timedelta) -> Clock | None:
    """An organiser may have given more time than is usually allowed."""
    if until is None:
        return None
    left = round(max((until - timezone.now()).total_seconds(), 0.0), 2)
    return Clock(max(allowed.total_seconds(), left), left)


def shown_player(player: Player) -> PlayerView:
    return PlayerView(player.name, player.is_guest, player.bot, player.is_closed, player.avatar)


def _shown(player: Player | None) -> PlayerView | None:
    return shown_player(player) if player else None
