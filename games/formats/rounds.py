"""What every format is given, and what it answers. Players are numbered from 0 by their places."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, Protocol

from games.engine import Pair, Rules

Result = Literal["win", "draw", "walkover", "bye", "none"]
ByPlayer = tuple[int, ...]
ComputerPlaces = dict[int, tuple[int, ...]]  # by how many computers play


@dataclass(frozen=True, slots=True)
class Pairing:
    players: tuple[int, ...]  # by seat, as are the scores. A bye has only one
    dealer: int  # the seat that deals first
    table: str | None = None
    result: Result | None = None  # None while it is being played
    winner: int | None = None  # a player's number
    scores: Pair = (0, 0)
    outcome: str | None = None  # of its hand, where the table has only one
    corrected: bool = False  # by the organiser


Round = tuple[Pairing, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    rules: Rules  # the event's
    rounds: tuple[Round, ...] = ()
    quitters: frozenset[int] = frozenset()  # who has left, in whatever way
    # For tournaments:
    seeds: ByPlayer = ()  # every player, the top seed first
    total_rounds: int = 0
    all_at_once: bool = False
    is_cut_short: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    player: int
    rank: int
    points: int
    final: int | None


@dataclass(frozen=True, slots=True)
class Bonuses:
    game: ByPlayer
    box: ByPlayer
    shutout: ByPlayer


class Format(Protocol):
    places: int  # the most players
    sides: ByPlayer  # players of one side score together
    computer_places: ComputerPlaces

    def table_rules(self, rules: Rules) -> Rules: ...

    def next_round(self, progress: Progress, chance: Random) -> Round | None:
        """Once every pairing so far has its result. None if the event is over."""

    def sheet(self, progress: Progress) -> list[ByPlayer]:
        """What each round that counts gave to each player, where the event keeps the score."""

    def bonuses(self, progress: Progress) -> Bonuses | None:
        """None until such an event has been won."""

    def standings(self, progress: Progress) -> Sequence[Standing]:
        """The leader first."""


def ranks(merits: Sequence[Any]) -> list[int]:
    """One more than the number of players ahead."""
    ordered = sorted(merits)
    return [1 + len(ordered) - bisect_right(ordered, merit) for merit in merits]
