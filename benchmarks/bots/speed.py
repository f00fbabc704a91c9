"""CPU time for a move of each level: python -m benchmarks.bots.speed

Each level plays matches against `medium` and the baseline, and it exits with 1 on a miss.
"""

import argparse
import statistics
import sys
import time
from random import Random

from games.bots import LEVELS, arena, choose, hard, situation
from games.engine import Match, Move, Rules

MOST_MS = {"easy": 5, "medium": 5, "hard": 250}


def times(level: str, pairs: int) -> list[float]:
    spent = []

    def timed(match: Match, rng: Random) -> Move:
        assert match.turn is not None
        seen = situation(match, match.turn)
        start = time.thread_time()
        move = choose(level, seen, rng)
        spent.append(1000 * (time.thread_time() - start))
        return move

    for pair in range(pairs):
        opponent = arena.player("baseline" if pair % 2 else "medium")
        arena.play_pair(timed, opponent, Rules(), f"speed {pair}")
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    pairs = parser.parse_args().matches // 2
    hard.warm()
    missed = False
    for level in LEVELS:
        spent = times(level, pairs)
        print(
            f"{level}: median {statistics.median(spent):.2f} ms, mean {statistics.fmean(spent):.2f}"
            f" ms, most {max(spent):.1f} ms, over {len(spent)} moves"
        )
        missed |= max(spent) > MOST_MS[level]
    sys.exit(missed)


if __name__ == "__main__":
    main()
