"""One decision's grade. It is given a `Situation`, so no hidden card can bear on it."""

from dataclasses import replace
from random import Random

import numpy as np

from games.bots import Situation
from games.engine import Move

from .candidates import candidates, is_forced, plain
from .reasons import explain
from .report import Decision
from .trials import Gap, Points, match_chances, points_lost, trial

SMALL_LOSS = 1.0  # points
MISTAKE = 4.0
SURE = 2.0  # standard errors
# Worlds for each model, at full effort.
CHOOSING = 48
MEASURING = 96  # in each round
MOST_ROUNDS = 5
FEWEST = 8


def grade(seen: Situation, move: Move, index: int, effort: float = 1.0) -> Decision | None:
    """None for a forced move. Less effort, from 1 down to 0, lets more losses pass as near-ties."""
    played = plain(seen.hand, move)
    if is_forced(seen.hand, played):
        return None
    decision = Decision(seen.hand.number, index, seen.seat, str(move), "best")
    rng = Random(f"{index} {seen.hand.cards} {seen.hand.pile}")
    better = _choose(seen, candidates(seen, played), _worlds(CHOOSING, effort), rng)
    if better == played:
        return decision
    # The winner of a noisy contest looks better than it is, so the loss needs a sample of its own.
    points = _measure(seen, better, played, _worlds(MEASURING, effort), rng)
    loss, chances = points_lost(seen, *points), Gap.between(*match_chances(seen, points))
    if chances.mean + SURE * chances.error <= 0 and loss.mean <= 0:
        return decision
    if loss.mean < SMALL_LOSS or not (_holds(loss) and _holds(chances)):
        return replace(decision, grade="good")
    reason, cost = explain(seen, played, better, points), round(loss.mean, 1)
    is_mistake = cost >= MISTAKE or reason.code == "missed_gin"
    return replace(
        decision,
        grade="mistake" if is_mistake else "small_loss",
        better=str(better),
        cost=cost,
        reason=reason,
    )


def _choose(seen: Situation, moves: list[Move], worlds: int, rng: Random) -> Move:
    """The first move stands unless another beats it by more than the noise."""
    if len(moves) == 1:
        return moves[0]
    chances = match_chances(seen, trial(seen, moves, worlds, rng))
    gaps = [Gap.between(other, chances[0]) for other in chances]
    return moves[int(np.argmax([gap.mean - gap.error for gap in gaps]))]


def _measure(seen: Situation, better: Move, played: Move, worlds: int, rng: Random) -> Points:
    """Round after round, until the loss is plainly large or no longer looks like one."""
    points = trial(seen, (better, played), worlds, rng)
    for _ in range(MOST_ROUNDS - 1):
        loss = points_lost(seen, *points)
        is_plain = loss.mean - SURE * loss.error >= MISTAKE and loss.least > 0
        if is_plain or loss.mean < SMALL_LOSS or loss.least < -SURE * loss.error:
            break
        points = np.concatenate((points, trial(seen, (better, played), worlds, rng)), axis=2)
    return points


def _holds(gap: Gap) -> bool:
    return gap.least > 0 and gap.mean > SURE * gap.error


def _worlds(most: int, effort: float) -> int:
    return max(FEWEST, round(most * effort))
