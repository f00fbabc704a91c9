"""One decision's grade. It is given a `Situation`, so no hidden card can bear on it."""

from dataclasses import replace
from random import Random

from games.bots import Situation
from games.engine import Move, parse_move

from .candidates import candidates, is_forced, plain, shortlist
from .danger import danger_of
from .merits import merit_of
from .reasons import explain
from .report import Answer, Decision, Reason
from .trials import Gap, Trial, trial

SMALL_LOSS = 1.0  # points
MISTAKE = 4.0
SURE = 2.0  # standard errors
# Worlds, at full effort.
CHOOSING = 144
MEASURING = 288  # in each round
MOST_ROUNDS = 5
FEWEST = 24


def grade(
    seen: Situation, move: Move, index: int, effort: float = 1.0, *, can_retry: bool = True
) -> Decision | None:
    """None for a forced move. Less effort, from 1 down to 0, lets more losses pass as near-ties.

    With `can_retry`, a loss comes with an answer to every move that the player might try instead.
    """
    played = plain(seen.hand, move)
    if is_forced(seen.hand, played):
        return None
    rng = Random(f"{index} {seen.hand.cards} {seen.hand.pile}")
    danger = danger_of(seen, played)
    decision = Decision(seen.hand.number, index, seen.seat, str(move), "best", danger=danger)
    moves = candidates(seen, played, in_doubt=bool(danger))
    if moves == [played] and not seen.hand.knocks:
        return replace(decision, merit=merit_of(seen, played))
    tried = trial(seen, moves, _worlds(CHOOSING, effort), rng)
    better = _choose(tried)
    moves = shortlist(tried.ranked(), better, played)
    # The winner of a noisy contest looks better than it is, so a loss needs a sample of its own.
    if better != played or seen.hand.knocks:
        tried = _measure(seen, moves, played, _worlds(MEASURING, effort), rng)
    if better != played:
        decision = _judged(decision, tried, better, played)
    first = played if decision.grade == "best" else better
    order = [first, *(other for other in tried.ranked() if other in moves and other != first)]
    # The move played is listed as the record has it, which may name the melds of a knock.
    options = tuple(
        replace(tried.option(one), move=str(move if one == played else one)) for one in order
    )
    decision = replace(decision, options=options, merit=merit_of(seen, first, options))
    # Where the melds of a knock were the whole point, choosing a card again would teach nothing.
    if can_retry and decision.better and not (played.melds or better.melds):
        answers = _answers(decision, tried, order, _worlds(MEASURING, effort), rng)
        return replace(decision, answers=answers)
    return decision


def _answers(
    loss: Decision, tried: Trial, shown: list[Move], worlds: int, rng: Random
) -> tuple[Answer, ...]:
    """A move that is among the options keeps its figures. The rest get a sample of their own."""
    better, seen = shown[0], tried.seen
    legal = list(map(parse_move, seen.hand.legal))
    others = [move for move in legal if move not in shown]
    rest = trial(seen, [better, *others], worlds, rng) if others else tried
    answers = []
    for move in legal:
        sample = tried if move in shown else rest
        gap, option = sample.points_gained(better, move), sample.option(move)
        # Two samples differ more in their level than in the gaps between moves.
        shift = loss.options[0].points - sample.option(better).points
        option = replace(option, points=round(option.points + shift, 1))
        if gap.mean >= SMALL_LOSS and gap.mean > SURE * gap.error:
            reason = explain(sample, move, better)
            reason = _levelled(reason, round(100 * loss.options[0].win))
            answers.append(Answer(option, False, round(gap.mean, 1), reason))
        else:
            answers.append(Answer(option, True))
    return tuple(answers)


def _levelled(reason: Reason, shown: int) -> Reason:
    """It quotes the better move's chance to win as the table of options shows it."""
    if reason.code == "wins_less":
        behind = (reason.other or 0) - (reason.number or 0)
        return replace(reason, number=max(0, shown - behind), other=shown)
    return replace(reason, other=shown) if reason.code == "missed_knock" else reason


def _judged(decision: Decision, tried: Trial, better: Move, played: Move) -> Decision:
    loss, chances = tried.points_gained(better, played), tried.chances_gained(better, played)
    if chances.mean <= 0 and loss.mean <= 0:
        return decision
    if loss.mean < SMALL_LOSS or not (holds(loss) and holds(chances)):
        return replace(decision, grade="good")
    reason = explain(tried, played, better)
    cost = round(loss.mean, 1)
    is_mistake = cost >= MISTAKE or reason.code == "missed_gin"
    return replace(
        decision,
        grade="mistake" if is_mistake else "small_loss",
        better=str(better),
        cost=cost,
        reason=reason,
    )


def _choose(tried: Trial) -> Move:
    """The first move stands unless another beats it by more than the noise."""
    gaps = {move: tried.chances_gained(move, tried.moves[0]) for move in tried.moves}
    return max(gaps, key=lambda move: gaps[move].mean - gaps[move].error)


def _measure(seen: Situation, moves: list[Move], played: Move, worlds: int, rng: Random) -> Trial:
    """Round after round, until the loss to the first move is plainly large or looks like none."""
    tried = trial(seen, moves, worlds, rng)
    for _ in range(MOST_ROUNDS - 1):
        loss = tried.points_gained(moves[0], played)
        is_plain = loss.mean - SURE * loss.error >= MISTAKE and loss.least > 0
        if is_plain or loss.mean < SMALL_LOSS or loss.least < -SURE * loss.error:
            break
        tried += trial(seen, moves, worlds, rng)
    return tried


def holds(gap: Gap) -> bool:
    return gap.least > 0 and gap.mean > SURE * gap.error


def _worlds(most: int, effort: float) -> int:
    return max(FEWEST, round(most * effort))
