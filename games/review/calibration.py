"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three kinds. Each correction is a
straight line in log odds, which also weighs the belief that the opponent knocks at once. They were
fitted to how hands between bots really ended, and `python -m benchmarks.odds` checks them on other
deals. No grade depends on them.
"""

from math import exp, log

from games.bots import Situation
from games.bots.styles import beliefs

# The slope, the intercept, and the weight of that belief.
WIN = (0.78, -0.08, 0.13)
GIN = (0.93, 0.22, -0.48)
UNDERCUT_NOW = (1.06, 0.35, -0.87)
LATER_UNDERCUTS = 0.35  # of the playouts' own. A good player avoids most of their risky knocks.

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut


def stated(seen: Situation, shares: Chances, goes_out: bool) -> Chances:
    win, gin, undercut = shares
    eager = beliefs(seen).get("eager", 0)
    if goes_out:
        undercut = _corrected(undercut, UNDERCUT_NOW, eager)
        return 1 - undercut, gin, undercut
    undercut *= LATER_UNDERCUTS
    win = min(_corrected(win, WIN, eager), 1 - undercut)
    return win, min(_corrected(gin, GIN, eager), win), undercut


def _corrected(share: float, line: tuple[float, float, float], eager: float) -> float:
    if share in (0, 1):
        return share
    slope, intercept, weight = line
    return 1 / (1 + exp(-(slope * log(share / (1 - share)) + intercept + weight * eager)))
