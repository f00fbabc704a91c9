"""What the tournaments share: each pairing is a whole match, and results give points."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from games.engine import Rules

from .rounds import ByPlayer, ComputerPlaces, Pairing, Progress, Round, Standing, ranks

WIN, DRAW = 2, 1  # points


@dataclass(frozen=True, slots=True)
class Placing(Standing):
    """A standing with its tie-breaks."""

    opponents_points: int = 0
    difference: int = 0  # of the scores
    wins: int = 0  # walkovers too
    draws: int = 0
    losses: int = 0  # matches with no winner too


class Tournament(ABC):
    fewest: int
    places: int
    bye_points = 0

    def __init__(self) -> None:
        self.sides: ByPlayer = tuple(range(self.places))
        self.computer_places: ComputerPlaces = {0: ()}

    @abstractmethod
    def rounds_for(self, players: int, asked: int | None = None) -> int:
        """How many rounds that many players will play."""

    @abstractmethod
    def _pair(self, progress: Progress, chance: Random) -> Round | None: ...

    def _merits(self, progress: Progress, placings: list[Placing]) -> list[tuple[int, ...]]:
        return [(each.points, each.difference) for each in placings]

    def table_rules(self, rules: Rules) -> Rules:
        return rules

    def sheet(self, progress: Progress) -> list[ByPlayer]:
        return []

    def bonuses(self, progress: Progress) -> None:
        return None

    def takes_latecomers(self, progress: Progress) -> bool:
        return False

    def is_last_round(self, progress: Progress) -> bool:
        return len(progress.rounds) >= progress.total_rounds

    def next_round(self, progress: Progress, chance: Random) -> Round | None:
        return None if self.is_last_round(progress) else self._pair(progress, chance)

    def standings(self, progress: Progress) -> list[Placing]:
        placings = self._tally(progress)
        ranked = zip(placings, ranks(self._merits(progress, placings)), strict=True)
        return sorted((replace(each, rank=rank) for each, rank in ranked), key=lambda x: x.rank)

    def points_from(self, pairing: Pairing, player: int) -> int:
        if pairing.result == "bye":
            return self.bye_points
        return DRAW if pairing.result == "draw" else WIN * (pairing.winner == player)

    def _tally(self, progress: Progress) -> list[Placing]:
        points, difference = Counter[int](), Counter[int]()
        by_points = Counter[tuple[int, int]]()  # matches, by player and the points that they gave
        met: dict[int, list[int]] = {player: [] for player in progress.seeds}
        for pairing in (each for played in progress.rounds for each in played if each.result):
            for seat, player in enumerate(pairing.players):
                gained = self.points_from(pairing, player)
                points[player] += gained
                if pairing.result != "bye":
                    difference[player] += pairing.scores[seat] - pairing.scores[1 - seat]
                    by_points[player, gained] += 1
                    met[player].append(pairing.players[1 - seat])
        return [
            Placing(
                player,
                rank=0,
                points=points[player],
                final=None,
                opponents_points=sum(points[other] for other in met[player]),
                difference=difference[player],
                wins=by_points[player, WIN],
                draws=by_points[player, DRAW],
                losses=by_points[player, 0],
            )
            for player in progress.seeds
        ]


def match(first: int, second: int, chance: Random) -> Pairing:
    return Pairing((first, second), chance.randrange(2))


def bye(player: int, *, is_won: bool = True) -> Pairing:
    return Pairing((player,), 0, result="bye", winner=player if is_won else None)


def halvings(players: int) -> int:
    """How many rounds leave only one of them unbeaten."""
    return (players - 1).bit_length()
