"""Ratings: openskill's arithmetic, and the number that players see."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

PROVISIONAL_MATCHES = 5  # a rating is provisional until it rests on this many
OPPONENTS_FOR_A_PLACE = 3  # on the leaderboard


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @classmethod
    def of(cls, mu: float | None, sigma: float | None) -> "Skill":
        return cls() if mu is None or sigma is None else cls(mu, sigma)


def shown(mu: float) -> int:
    """Everyone starts at 1500. Sigma stays out of it, so that no loss can raise a rating."""
    return round(1000 + 20 * mu)


def after_match(winner: Skill, loser: Skill, is_draw: bool = False) -> tuple[Skill, Skill]:
    """In a draw, which of the two is named first makes no difference."""
    model = _model()
    teams = [[model.rating(*winner)], [model.rating(*loser)]]
    (won,), (lost,) = model.rate(teams, ranks=[1, 1] if is_draw else None)
    return Skill(won.mu, won.sigma), Skill(lost.mu, lost.sigma)


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to import, and most starts never need it

    return PlackettLuce()
