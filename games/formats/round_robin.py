"""Everyone meets everyone once: round by round, or all at once as a league."""

from itertools import combinations
from random import Random

from .rounds import Progress, Round
from .tournament import Tournament, bye, match


class RoundRobin(Tournament):
    fewest = 3
    places = 20

    def rounds_for(self, players: int, asked: int | None = None) -> int:
        return players - 1 + players % 2

    def _pair(self, progress: Progress, chance: Random) -> Round:
        seeds = progress.seeds
        if progress.all_at_once:
            return tuple(match(*pair, chance) for pair in combinations(seeds, 2))
        # A ring of odd length turns one step a round, and is paired across. One is left over, who
        # meets the player outside the ring if there is one.
        size = self.rounds_for(len(seeds))
        turn = len(progress.rounds)
        ring = seeds[turn:size] + seeds[:turn]
        across = [match(ring[n], ring[-n], chance) for n in range(1, size // 2 + 1)]
        if len(seeds) == size:
            return (*across, bye(ring[0], is_won=False))
        return (match(ring[0], seeds[-1], chance), *across)
