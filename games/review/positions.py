"""The positions of one hand of a record. Nothing here needs numpy or numba."""

from dataclasses import replace
from itertools import islice

from games.bots import Situation, situation
from games.bots.styles import HANDS_RECALLED
from games.engine import HandView, Match, Record, positions, replay, view

from .site_records import HandOfGame, SiteRecord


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
    if isinstance(record, SiteRecord):
        seen = replace(seen, opponent_level=record.levels[1 - seen.seat])
    return record.in_its_game(seen) if isinstance(record, HandOfGame) else seen


def situations_of(record: Record, number: int) -> list[Situation]:
    """Before each move of this hand, all that its player could know. A review judges by this."""
    earlier, before = _earlier_hands(record, number), positions_of(remembered(record), number)[:-1]
    return [replace(seen_at(record, match), earlier=earlier) for match in before]


def seen_before(record: Record, number: int, index: int) -> Situation:
    return situations_of(record, number)[index]


def _earlier_hands(record: Record, number: int) -> tuple[HandView, ...]:
    """The last that these two played before this one, at this table or another."""
    here = last_hands(replace(record, hands=record.hands[: number - 1]), HANDS_RECALLED)
    elsewhere = record.met_before if isinstance(record, SiteRecord) else ()
    return (elsewhere + here)[-HANDS_RECALLED:]


def last_hands(record: Record, count: int, *, swap_seats: bool = False) -> tuple[HandView, ...]:
    """Up to `count` of those that were played to the end, as a spectator saw them then."""
    shown: list[HandView] = []
    for number, hand in reversed(list(enumerate(record.hands, 1))):
        if len(shown) == count:
            break
        # Cards and turns go by who deals, so the other dealer gives the same hand, seats swapped.
        alone = (replace(hand, dealer=hand.dealer ^ swap_seats),)
        end = view(replay(remembered(replace(record, hands=alone, ended=None))), None)
        if end and end.result:
            shown.append(replace(end, number=number))
    return tuple(reversed(shown))
