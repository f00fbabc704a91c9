"""The positions of one hand of a record. Nothing here needs numpy or numba."""

from dataclasses import replace
from itertools import islice

from games.bots import Situation, situation
from games.engine import Match, Record, positions

from .longer_game import HandOfGame


def positions_of(record: Record, number: int) -> list[Match]:
    """The match after this hand's deal and after each of its moves."""
    start = 1 + sum(1 + len(hand.moves) for hand in record.hands[: number - 1])
    stop = start + 1 + len(record.hands[number - 1].moves)
    return list(islice(positions(record), start, stop))


def remembered(record: Record) -> Record:
    """Every card of a closed pile was once face up, so a player could know it."""
    return replace(record, rules=replace(record.rules, open_pile=True))


def seen_at(record: Record, match: Match) -> Situation:
    """By whoever is to move."""
    assert match.turn is not None
    seen = situation(match, match.turn)
    return record.in_its_game(seen) if isinstance(record, HandOfGame) else seen


def seen_before(record: Record, number: int, index: int) -> Situation:
    """All that the player of that move could know. A review judges by this alone."""
    return seen_at(record, positions_of(remembered(record), number)[index])
