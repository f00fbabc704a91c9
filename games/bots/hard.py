"""The searching opponent: a learnt policy proposes, and playouts on sampled hands decide."""

from random import Random

import numpy as np

from games.engine import Move

from . import chances, kernel
from .seeing import Situation
from .styles import beliefs

UNLIKELY = 0.12  # a model believed less than this gets no worlds
MOST_DISCARDS = 3
# A move is searched if the policy scores it within so much of its own choice.
CLOSE = {"discard": 4.0, "draw": 4.0, "knock": 24.0}
ROUNDS = (64, 128, 192, 256)  # of worlds
# Before any playout, a move is taken to lose this much of the chance to win the match for each
# unit by which the policy scores it behind, give or take `DOUBT`.
LOSS_BY_SCORE = 0.002
DOUBT = {"discard": 0.01, "draw": 0.01, "knock": 0.03}
WORTH_A_ROUND = 0.0005  # the search stops once more worlds promise less gain than this


def warm() -> None:
    """Compile the kernel, or load it from numba's cache."""
    kernel.warm()
    chances.chances_against(1)


def choose(seen: Situation, rng: Random) -> Move:
    if len(seen.hand.legal) == 1:
        return next(iter(kernel.preferences(seen, "sharp")))
    believed = {name: share for name, share in beliefs(seen).items() if share >= UNLIKELY}
    total = sum(believed.values())
    believed = {name: share / total for name, share in believed.items()}
    behind = _candidates(seen, believed)
    return _search(seen, believed, behind, rng) if len(behind) > 1 else next(iter(behind))


def _candidates(seen: Situation, believed: dict[str, float]) -> dict[Move, float]:
    """The moves worth a search, best first, with the score by which each is behind."""
    scores: dict[Move, float] = {}
    for name, share in believed.items():
        for move, scored in kernel.preferences(seen, name, minds_score=True).items():
            scores[move] = scores.get(move, 0) + share * scored
    ranked = sorted(scores, key=lambda move: -scores[move])
    discards = [move for move in ranked if move.kind == "discard"]
    close = [move for move in discards if scores[discards[0]] - scores[move] <= CLOSE["discard"]]
    behind = {move: scores[ranked[0]] - scores[move] for move in ranked}
    return {
        move: gap
        for move, gap in behind.items()
        if (move.kind != "discard" or move in close[:MOST_DISCARDS])
        and gap <= CLOSE[_question(ranked[0], move)]
    }


def _question(one: Move, other: Move) -> str:
    kinds = {one.kind, other.kind}
    return "knock" if "knock" in kinds else "discard" if "discard" in kinds else "draw"


def _search(
    seen: Situation, believed: dict[str, float], behind: dict[Move, float], rng: Random
) -> Move:
    """Weigh each move against the policy's choice, dropping those that fall too far back."""
    moves = list(behind)
    expected = -LOSS_BY_SCORE * np.array(list(behind.values()))
    doubt = np.array([DOUBT[_question(moves[0], move)] for move in moves]) ** 2
    alive, gains = np.arange(len(moves)), np.empty((len(moves), 0))
    for count in ROUNDS:
        won = _chances(seen, believed, [moves[index] for index in alive], count, rng)
        gains = np.hstack([gains, won - won[0]])
        noise = gains.var(axis=1) / gains.shape[1]
        trust = doubt[alive] / (doubt[alive] + noise)
        gain = trust * gains.mean(axis=1) + (1 - trust) * expected[alive]
        error = np.sqrt(trust * noise)
        best = int(gain.argmax())
        chosen = moves[int(alive[best])]
        in_doubt = _hope(gain[best] - gain, np.hypot(error, error[best])) > WORTH_A_ROUND
        in_doubt[best] = False
        if not in_doubt.any():
            break
        in_doubt[[0, best]] = True
        alive, gains = alive[in_doubt], gains[in_doubt]
    return chosen


def _hope(gap: chances.Chances, error: chances.Chances) -> chances.Chances:
    """Roughly what knowing the truth would gain, for a move that seems `gap` behind."""
    apart = gap / (error + 1e-9)
    hope: chances.Chances = 0.4 * error * np.exp(-apart * (1.25 + 0.35 * apart))
    return hope


def _chances(
    seen: Situation, believed: dict[str, float], moves: list[Move], count: int, rng: Random
) -> chances.Chances:
    """The chance of winning the match, by move and world. Each move meets the same worlds."""
    points = []
    for name, share in believed.items():
        worlds = kernel.sample(seen, name, round(count * share), rng.getrandbits(32))
        points.append(kernel.play_out(seen, worlds, moves, minds_score=True))
    return chances.match_chances(seen, np.hstack(points))
