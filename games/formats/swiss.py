"""A few rounds for any number of players, each against someone with a score like their own."""

from collections import Counter
from itertools import islice
from random import Random

from .rounds import Progress, Round
from .tournament import WIN, Placing, Tournament, bye, halvings, match

MOST_ROUNDS = 12
# How many of those below a player are first tried as their opponent. Trying everyone takes many
# times as long at 200 players.
NEIGHBOURS = 20


class Swiss(Tournament):
    fewest = 4
    places = 200
    bye_points = WIN

    def rounds_for(self, players: int, asked: int | None = None) -> int:
        # With more than half as many rounds as players, a pairing with no repeat may not exist.
        return min(asked or halvings(players), (players + 1) // 2)

    def takes_latecomers(self, progress: Progress) -> bool:
        return 2 * len(progress.rounds) < progress.total_rounds

    def _merits(self, progress: Progress, placings: list[Placing]) -> list[tuple[int, ...]]:
        return [(each.points, each.opponents_points, each.difference) for each in placings]

    def _pair(self, progress: Progress, chance: Random) -> Round | None:
        present = [
            each for each in self.standings(progress) if each.player not in progress.quitters
        ]
        if len(present) < 2:
            return None
        chance.shuffle(present)
        points = {each.player: each.points for each in present}
        order = sorted(points, key=lambda player: -points[player])
        earlier = [pairing.players for played in progress.rounds for pairing in played]
        met = set(map(frozenset, earlier))
        for resting in _may_rest(present, Counter(earlier)):
            playing = [player for player in order if player != resting]
            if pairs := _matching(playing, points, met):
                matches = tuple(match(*pair, chance) for pair in pairs)
                return matches if resting is None else (*matches, bye(resting))
        return None


def pair_afresh(progress: Progress) -> Round:
    """For another process. It is empty if no round can be paired."""
    return Swiss().next_round(progress, Random()) or ()


def load_matching() -> None:
    """It takes a while, and only a Swiss needs it."""
    import networkx  # noqa: F401


def _may_rest(present: list[Placing], earlier: Counter[tuple[int, ...]]) -> list[int | None]:
    """Who may get the bye, the lowest-placed first."""
    if len(present) % 2 == 0:
        return [None]
    lowest_first = [each.player for each in sorted(present, key=lambda each: -each.rank)]
    fewest = min(earlier[player,] for player in lowest_first)
    return [player for player in lowest_first if earlier[player,] == fewest]


def _matching(
    order: list[int], points: dict[int, int], met: set[frozenset[int]]
) -> list[tuple[int, int]] | None:
    """Pairs of all, the leaders first, that have not met and are as near in points as can be."""
    if not met:
        return list(zip(order[::2], order[1::2], strict=True))
    import networkx

    widest = (points[order[0]] - points[order[-1]]) ** 2
    for neighbours in sorted({min(NEIGHBOURS, len(order)), len(order)}):
        graph: networkx.Graph[int] = networkx.Graph()
        for index, player in enumerate(order):
            new = (other for other in order[index + 1 :] if frozenset((player, other)) not in met)
            for other in islice(new, neighbours):
                nearness = 1 + widest - (points[player] - points[other]) ** 2
                graph.add_edge(player, other, weight=nearness)
        pairs = networkx.max_weight_matching(graph, maxcardinality=True)
        if 2 * len(pairs) == len(order):
            places = sorted(sorted(map(order.index, pair)) for pair in pairs)
            return [(order[first], order[second]) for first, second in places]
    return None
