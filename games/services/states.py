"""The state message: all that one audience may know of a table."""

import msgspec

from games import engine
from games.protocol import PlayerView, State

from .table import Player, Table

_encoder = msgspec.json.Encoder()


def state_for(table: Table, seat: int | None) -> State:
    match = table.match
    to_deal = table.status in ("waiting", "between_hands")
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
        rematch=table.rematch,
        commitment=engine.commitment(table.secret),
        hand=engine.view(match, seat),
    )


def encode(message: msgspec.Struct) -> str:
    return _encoder.encode(message).decode()


def _shown(player: Player | None) -> PlayerView | None:
    return PlayerView(player.name, player.is_guest) if player else None
