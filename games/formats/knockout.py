"""The loser of a match is out. A round's pairings are in the order of the bracket."""

from random import Random

from .rounds import Pairing, Progress, Round
from .tournament import Placing, Tournament, bye, halvings, match

OUT, PLAYING, THROUGH = range(3)


class Knockout(Tournament):
    fewest = 2
    places = 128

    def rounds_for(self, players: int, asked: int | None = None) -> int:
        return halvings(players)

    def goes_on(self, progress: Progress, pairing: Pairing) -> int | None:
        """If a match has no winner it is the higher seed, unless the whole event was stopped."""
        if pairing.result is None or pairing.winner is not None:
            return pairing.winner
        if progress.is_cut_short and pairing in progress.rounds[-1]:
            return None
        return min(pairing.players, key=progress.seeds.index)

    def _pair(self, progress: Progress, chance: Random) -> Round:
        if progress.rounds:
            line = [self.goes_on(progress, pairing) for pairing in progress.rounds[-1]]
        else:
            by_seed = dict(enumerate(progress.seeds))
            line = [by_seed.get(seed) for seed in _bracket(progress.total_rounds)]
        pairs = (
            [each for each in line[n : n + 2] if each is not None] for n in range(0, len(line), 2)
        )
        return tuple(match(pair[0], pair[1], chance) if pair[1:] else bye(*pair) for pair in pairs)

    def _merits(self, progress: Progress, placings: list[Placing]) -> list[tuple[int, ...]]:
        """By the rounds that each was paired in, which a later correction does not change."""
        reached = {
            player: (number, OUT)
            for number, pairings in enumerate(progress.rounds)
            for pairing in pairings
            for player in pairing.players
        }
        for pairing in progress.rounds[-1] if progress.rounds else ():
            through = self.goes_on(progress, pairing)
            for player in pairing.players:
                fate = PLAYING if through is None else THROUGH if through == player else OUT
                reached[player] = (len(progress.rounds) - 1, fate)
        return [reached.get(each.player, ()) for each in placings]


def _bracket(rounds: int) -> list[int]:
    """Seeds from 0, placed so that the best meet last: 0 7 3 4 1 6 2 5."""
    line = [0]
    for _ in range(rounds):
        line = [seed for top in line for seed in (top, 2 * len(line) - 1 - top)]
    return line
