"""Gin for three and for two pairs. Each round is one hand, and the event keeps the score."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random

from games.engine import Rules

from .rounds import Bonuses, ByPlayer, ComputerPlaces, Pairing, Progress, Round, Standing, ranks


class OneTable(ABC):
    places: int
    sides: ByPlayer
    computer_places: ComputerPlaces

    @abstractmethod
    def _first_round(self, chance: Random) -> Round: ...

    @abstractmethod
    def _round_after(self, last: Round) -> Round: ...

    def table_rules(self, rules: Rules) -> Rules:
        return replace(rules, hands=1, game_bonus=0, box_bonus=0, shutout_bonus=0)

    def next_round(self, progress: Progress, chance: Random) -> Round | None:
        if not progress.rounds:
            return self._first_round(chance)
        return None if self.bonuses(progress) else self._round_after(progress.rounds[-1])

    def sheet(self, progress: Progress) -> list[ByPlayer]:
        return [
            self._points_of(each)
            for each in progress.rounds
            if all(pairing.result in ("win", "draw") for pairing in each)
        ]

    def bonuses(self, progress: Progress) -> Bonuses | None:
        rules, sheet, players = progress.rules, self.sheet(progress), range(self.places)
        has_won = [points >= rules.target for points in self._totals(sheet)]
        if not any(has_won):
            return None
        boxes = [sum(line[player] > 0 for line in sheet) for player in players]
        shut_out = len({self.sides[player] for player in players if not boxes[player]})
        return Bonuses(
            game=tuple(rules.game_bonus * won for won in has_won),
            box=tuple(rules.box_bonus * count for count in boxes),
            shutout=tuple(rules.shutout_bonus * shut_out * won for won in has_won),
        )

    def standings(self, progress: Progress) -> list[Standing]:
        points, bonuses = self._totals(self.sheet(progress)), self.bonuses(progress)
        finals: list[int | None] = [None] * self.places
        if bonuses:
            parts = zip(points, bonuses.game, bonuses.box, bonuses.shutout, strict=True)
            finals = [sum(each) for each in parts]
        # Leaving once the event is won changes nothing.
        last = set() if bonuses else {self.sides[player] for player in progress.quitters}
        merits = [(side not in last, total) for side, total in zip(self.sides, points, strict=True)]
        standings = map(Standing, range(self.places), ranks(merits), points, finals)
        return sorted(standings, key=lambda standing: standing.rank)

    def _points_of(self, played: Round) -> ByPlayer:
        """Seat 0 is one side's at every table. What one side scored is set against the other's."""
        net = sum(pairing.scores[0] - pairing.scores[1] for pairing in played)
        ahead = self.sides[played[0].players[net < 0]]
        return tuple(abs(net) * (side == ahead) for side in self.sides)

    def _totals(self, sheet: list[ByPlayer]) -> list[int]:
        return [sum(line[player] for line in sheet) for player in range(self.places)]


class Three(OneTable):
    """The loser of a hand sits out the next."""

    places = 3
    sides: ByPlayer = (0, 1, 2)
    computer_places: ComputerPlaces = {0: (), 1: (2,)}

    def _first_round(self, chance: Random) -> Round:
        dealer, other = chance.sample(range(self.places), 2)
        return (self._pairing(dealer, other),)

    def _round_after(self, last: Round) -> Round:
        (pairing,) = last
        if pairing.winner is None:
            return (Pairing(pairing.players, pairing.dealer),)
        (waiting,) = set(range(self.places)) - set(pairing.players)
        return (self._pairing(waiting, pairing.winner),)

    def _pairing(self, dealer: int, other: int) -> Pairing:
        """The lower number takes seat 0, as the computer can take only seat 1."""
        return Pairing((min(dealer, other), max(dealer, other)), int(dealer > other))


class Partners(OneTable):
    """Players 0 and 2 against 1 and 3, at two tables at once."""

    places = 4
    sides: ByPlayer = (0, 1, 0, 1)
    computer_places: ComputerPlaces = {0: (), 1: (3,), 2: (1, 3)}

    def _first_round(self, chance: Random) -> Round:
        dealer = chance.randrange(2)
        return Pairing((0, 1), dealer), Pairing((2, 3), dealer)

    def _round_after(self, last: Round) -> Round:
        points = self._points_of(last)
        dealer = int(points[1] > 0) if any(points) else last[0].dealer
        return Pairing((0, last[1].players[1]), dealer), Pairing((2, last[0].players[1]), dealer)
