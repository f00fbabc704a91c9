"""The engine's showdown over again, for speed. Tests hold the two together."""

from .compiling import Ints, compiled, count
from .melding import (
    ACES,
    ALL,
    above,
    arrange,
    arrange_onto,
    below,
    chosen_set,
    in_runs,
    ranks,
    set_choices,
    value,
    ways,
)
from .table import BIG_GIN_BONUS, GIN_BONUS, HELD, PILE, UNDERCUT_BONUS


@compiled
def _in_order(sets: int, runs: int) -> tuple[int, int, int, int]:
    """The number of melds and then each, lowest first: the engine's last tie-break."""
    number, low, middle, high = 0, ALL, ALL, ALL
    while sets | runs:
        if sets:
            meld = sets & ranks(sets & -sets) * ACES
            sets ^= meld
        else:
            meld = runs & -runs
            while above(meld) & runs & ~meld:
                meld |= above(meld)
            runs ^= meld
        number += 1
        low, meld = min(low, meld), max(low, meld)
        middle, high = min(middle, meld), min(high, max(middle, meld))
    return number, low, middle, high


@compiled
def knock_melds(cards: int, pile: int) -> tuple[int, int]:
    """The cards in sets and in runs, as the engine lays them for a knock that names none."""
    best, best_sets, best_runs = (ALL, ALL, ALL, ALL, ALL, ALL), 0, 0
    first, second, third = set_choices(cards)
    for a in range(ways(first)):
        for b in range(ways(second)):
            for c in range(ways(third)):
                sets = chosen_set(first, a) | chosen_set(second, b) | chosen_set(third, c)
                runs = in_runs(cards ^ sets)
                exposed = (ranks(sets) * ACES | above(runs) | below(runs)) & ~cards & ~pile
                number, low, middle, high = _in_order(sets, runs)
                merit = (value(cards ^ sets ^ runs), count(exposed), number, low, middle, high)
                if merit < best:
                    best, best_sets, best_runs = merit, sets, runs
    return best_sets, best_runs


@compiled
def score_melds(table: Ints, seat: int, sets: int, runs: int) -> int:
    """The knocker's points with these melds, before doubling. An undercut is negative."""
    cards, defence = table[HELD + seat], table[HELD + 1 - seat]
    left = value(cards ^ sets ^ runs)
    if not left:
        return int(table[BIG_GIN_BONUS if count(cards) == 11 else GIN_BONUS] + arrange(defence)[0])
    margin = arrange_onto(defence, runs, ranks(sets) * ACES)[0] - left
    return margin if margin > 0 else int(margin - table[UNDERCUT_BONUS])


@compiled
def score_knock(table: Ints, seat: int) -> int:
    """The same, with the melds left to the engine's rule."""
    sets, runs = knock_melds(table[HELD + seat], table[PILE])
    return score_melds(table, seat, sets, runs)
