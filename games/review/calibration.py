"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three kinds. Each correction is a
straight line in log odds, which also weighs the belief that the opponent knocks at once. The chance
to win weighs the signs of a weak or a strong opponent too. All the weights were fitted to how hands
between bots really ended, and `python -m benchmarks.odds` checks them on other deals. No grade
depends on them.
"""

from math import exp, log

from games.bots import Situation
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine.cards import BIT, VALUE

# The slope, the intercept, and the weight of that belief.
WIN = (0.59, -0.21, 0.15)
GIN = (0.93, 0.22, -0.48)
UNDERCUT_NOW = (1.06, 0.35, -0.87)
EAGER_SLOPE = 0.2  # A lead is surer against an opponent who ends hands early.
LATER_UNDERCUTS = 0.35  # of the playouts' own. A good player avoids most of their risky knocks.

# What each sign adds to the log odds of winning.
LOW_PICK_UP = 0.25  # The playouts take an ace to a four for a meld, but many keep it for its value.
HIGH_THROWS = 0.012  # for each point over 7.5. Whoever still throws high cards is far from out.
EARLY_LOW_THROW = -0.14  # An ace to a five, in the first five turns, comes from a good hand.
POINTS_AHEAD = 0.01  # for each point a hand so far, counting four level hands more

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut


def stated(seen: Situation, shares: Chances, goes_out: bool) -> Chances:
    win, gin, undercut = shares
    eager = beliefs(seen).get("eager", 0)
    if goes_out:
        undercut = _corrected(undercut, UNDERCUT_NOW, eager)
        return 1 - undercut, gin, undercut
    undercut *= LATER_UNDERCUTS
    slope, intercept, weight = WIN
    line = slope + EAGER_SLOPE * eager, intercept + _signs_of_weakness(seen), weight
    # Where the two lines cross, that of gin is the truer.
    gin = min(_corrected(gin, GIN, eager), 1 - undercut)
    return min(max(_corrected(win, line, eager), gin), 1 - undercut), gin, undercut


def _signs_of_weakness(seen: Situation) -> float:
    taken = knowledge(seen).taken
    thrown = [
        VALUE[action.card]
        for action in seen.hand.log
        if action.seat != seen.seat and action.kind == "discard" and action.card
    ]
    won = [line for line in seen.sheet if line.winner is not None]
    ahead = sum(line.points if line.winner == seen.seat else -line.points for line in won)
    return (
        LOW_PICK_UP * sum(VALUE[card] <= 4 for card, bit in BIT.items() if taken & bit)
        + HIGH_THROWS * sum(value - 7.5 for value in thrown)
        + EARLY_LOW_THROW * sum(value <= 5 for value in thrown[:5])
        + POINTS_AHEAD * ahead / (len(won) + 4)
    )


def _corrected(share: float, line: tuple[float, float, float], eager: float) -> float:
    if share in (0, 1):
        return share
    slope, intercept, weight = line
    return 1 / (1 + exp(-(slope * log(share / (1 - share)) + intercept + weight * eager)))
