"""A record as the replay page shows it: the whole match in outline, and one hand move by move."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from msgspec import Struct

from games import engine
from games.protocol import GameColumn, GameView, PlayerView, Status, game_columns, game_views
from games.refusals import Refusal

MOST_NAME_CHARACTERS = 60


class Standing(Struct, frozen=True, omit_defaults=True):
    """The fields of the socket's state that say how a match stands."""

    status: Status
    scores: engine.Pair
    winner: int | None
    bonuses: engine.Bonuses | None
    final: engine.Pair | None
    ended: engine.Ending | None
    games: tuple[GameView, ...] = ()
    game_columns: tuple[GameColumn, ...] = ()


class Step(Struct, frozen=True):
    standing: Standing
    moves: int  # how much of the log has happened
    views: tuple[engine.HandView, engine.HandView]  # by seat, without the log that they share


class Replay(Struct, frozen=True, omit_defaults=True):
    players: tuple[PlayerView, PlayerView]
    rules: dict[str, Any]
    sheet: tuple[engine.Line, ...]
    totals: tuple[engine.Pair, ...]  # the score at the start, then after each line of the sheet
    standing: Standing  # at the record's end
    hands: int
    number: int
    log: tuple[engine.Action, ...]
    steps: tuple[Step, ...]  # the deal, each move, and any ending other than by score
    game_totals: tuple[tuple[engine.Pair, ...], ...] = ()  # `totals`, for each Hollywood game


def replay_of(record: engine.Record, number: int) -> Replay:
    """Raises `BadRecord` if any move of the record is illegal, in this hand or another."""
    of_hand: list[engine.Match] = []
    scored: list[engine.Match] = []
    for match in engine.positions(record):
        if match.hand and match.hands_dealt == number:
            of_hand.append(match)
        if len(scored) == len(match.sheet):
            scored.append(match)
    if not of_hand:
        message = _("This match has no finished hand number %(number)s.") % {"number": number}
        raise Refusal("no_hand", message, 404)
    first, second = (
        PlayerView(name[:MOST_NAME_CHARACTERS], guest)
        for name, guest in zip(record.players, record.guests, strict=True)
    )
    return Replay(
        players=(first, second),
        rules=record.rules.as_dict(),
        sheet=match.sheet,
        totals=tuple(each.scores for each in scored),
        game_totals=tuple(
            tuple(each.games[index].scores for each in scored) for index in range(len(match.games))
        ),
        standing=_standing(match),
        hands=len(record.hands),
        number=number,
        log=_log(of_hand[-1]),
        steps=tuple(
            Step(_standing(position), len(_log(position)), (_view(position, 0), _view(position, 1)))
            for position in of_hand
        ),
    )


def _standing(match: engine.Match) -> Standing:
    in_play: Status = "between_hands" if match.turn is None else "playing"
    status: Status = "finished" if match.is_over else in_play
    return Standing(
        status,
        match.scores,
        match.winner,
        match.bonuses,
        match.final,
        match.ended,
        game_views(match),
        game_columns(match),
    )


def _log(match: engine.Match) -> tuple[engine.Action, ...]:
    return match.hand.log if match.hand else ()


def _view(match: engine.Match, seat: int) -> engine.HandView:
    view = engine.view(match, seat)
    assert view is not None
    return replace(view, log=(), legal=(), discards={}, knocks={})
