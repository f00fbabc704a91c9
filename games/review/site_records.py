"""Records with what the site knows of a match, and a file does not say."""

from dataclasses import dataclass, field, replace

from games.bots import Situation
from games.engine import HandView, Pair, Record


@dataclass(frozen=True, slots=True)
class SiteRecord(Record):
    # By seat, the computer's. A name would not tell, as a guest may take any.
    levels: tuple[str | None, str | None] = field(default=(None, None), kw_only=True)
    # The last hands that these two played at other tables, with the seats as they are here.
    met_before: tuple[HandView, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class HandOfGame(SiteRecord):
    """A hand of a game for three or four, which is judged by that game's score."""

    target: int = 0
    scores: Pair = (0, 0)  # the game's before this hand, by seat

    def in_its_game(self, seen: Situation) -> Situation:
        rules = replace(seen.rules, hands=None, target=self.target)
        return replace(seen, rules=rules, scores=self.scores)
