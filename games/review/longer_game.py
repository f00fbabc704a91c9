"""A hand of a game for three or four, which is judged by that game's score."""

from dataclasses import dataclass, replace

from games.bots import Situation
from games.engine import Pair, Record


@dataclass(frozen=True, slots=True)
class HandOfGame(Record):
    target: int = 0
    scores: Pair = (0, 0)  # the game's before this hand, by seat

    def in_its_game(self, seen: Situation) -> Situation:
        rules = replace(seen.rules, hands=None, target=self.target)
        return replace(seen, rules=rules, scores=self.scores)
