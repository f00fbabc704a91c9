"""What the playout policy looks at. An option is a row of numbers, scored by learnt weights."""

from .compiling import Floats, Ints, compiled, count
from .melding import (
    ACES,
    above,
    arrange,
    below,
    highest_value,
    outs,
    ranks,
    ranks_held_thrice,
    ranks_held_twice,
    run_outs,
    value,
)
from .table import (
    GIN_BONUS,
    LAST_THROWN,
    LIMIT,
    NEEDS,
    PASSED,
    STOCK,
    TAKEN,
    THROWN,
    TURNS,
    UNDERCUT_BONUS,
    UPCARD,
    unseen,
)

# The names of a row's columns, in the order in which the functions below fill them.
_KEPT = """deadwood within_limit deadwood_within_limit loose loose_1 loose_2 loose_3 loose_4
    deadwood_saved knock_outs gin_outs no_gin_outs gin_outs_in_sets gin_outs_in_runs
    gin_outs_wanted gin_outs_low outs outs_in_sets outs_in_runs outs_wanted big_outs
    near_gin_outs next_gin_outs prospects loose_wanted"""
_THROWN = """open_sets shunned_sets open_runs shunned_runs with_one_taken with_two_taken
    danger_by_value any_danger"""
_MOMENT = """always melds left early turns their_pickups their_last_throw last_turn
    near_win very_near_win near_loss bonuses gin_outs_by_left exposed low_unseen"""
COLUMNS = (*_KEPT.split(), *_THROWN.split(), *_MOMENT.split())
THROWN_AT = len(_KEPT.split())
MOMENT_AT = THROWN_AT + len(_THROWN.split())
WIDTH = len(COLUMNS)
GIN_OUTS = COLUMNS.index("gin_outs")
LOW_CARDS = ACES * 0b1111

# The cards that a seat has not seen; then those that its opponent may want for a set, may want
# for a run, and has shown a wish for.
Reading = tuple[int, int, int, int]


@compiled
def read_opponent(table: Ints, seat: int) -> Reading:
    live, taken = unseen(table, seat), table[TAKEN + 1 - seat]
    shunned = table[THROWN + 1 - seat] | table[PASSED + 1 - seat]
    possible = live | taken
    for_sets = (ranks_held_thrice(possible) & ~ranks(shunned)) * ACES
    for_runs = run_outs(possible)
    beside_taken = above(taken) | below(taken)
    wanted = for_sets & ranks(taken) * ACES | for_runs & beside_taken
    return live, for_sets, for_runs & ~above(shunned) & ~below(shunned), wanted


@compiled
def describe_kept(row: Floats, kept: int, reading: Reading, limit: int) -> None:
    """Ten cards: their deadwood, and what each live card would do for them."""
    live, for_sets, for_runs, wanted = reading
    left, loose = arrange(kept)
    number = count(loose)
    saved = gin = better = big = near_gin = knock = next_gin = 0
    rest = outs(kept) & live
    while rest:
        out = rest & -rest
        rest ^= out
        then_left, then_loose = arrange(kept | out)
        then_left -= highest_value(then_loose)
        then_number = count(then_loose) - 1
        saved += max(0, left - then_left)
        knock += then_left <= limit < left
        if then_number <= 0:
            gin |= out
        elif then_number < number:
            better |= out
            big += then_number < number - 1
            near_gin += then_number <= 3
            if then_number <= 2:
                melded = (kept | out) ^ then_loose
                next_gin += count(outs(melded) & live)
            elif then_number == 3:
                next_gin += count(outs(then_loose) & live)
    mates = live & ranks(loose) * ACES
    pairs = live & above(live)
    prospects = count(ranks_held_twice(mates)) + count(loose & above(pairs))
    prospects += count(loose & below(below(pairs))) + count(loose & above(live) & below(live))
    row[0] = left / 10
    row[1] = left <= limit
    row[2] = min(left, limit + 1) / 5
    row[3] = number
    row[4] = number == 1
    row[5] = number == 2
    row[6] = number == 3
    row[7] = number == 4
    row[8] = saved / 30
    row[9] = knock / 2
    row[10] = count(gin)
    row[11] = not gin
    row[12] = count(gin & for_sets)
    row[13] = count(gin & for_runs)
    row[14] = count(gin & wanted)
    row[15] = count(gin & LOW_CARDS)
    row[16] = count(better) / 2
    row[17] = count(better & for_sets) / 2
    row[18] = count(better & for_runs) / 2
    row[19] = count(better & wanted)
    row[20] = big / 2
    row[21] = near_gin / 2
    row[22] = next_gin / 6
    row[23] = prospects / 3
    row[24] = value(loose & wanted) / 10


@compiled
def describe_thrown(row: Floats, card: int, table: Ints, seat: int) -> None:
    """The melds that the opponent might make with a discard."""
    taken = table[TAKEN + 1 - seat]
    shunned = table[THROWN + 1 - seat] | table[PASSED + 1 - seat]
    possible, rank = unseen(table, seat) | taken, ranks(card) * ACES
    mates, mates_taken = count(possible & rank), count(taken & rank)
    sets = mates * (mates - 1) // 2
    one_taken = mates_taken * (mates - mates_taken)
    two_taken = mates_taken * (mates_taken - 1) // 2
    up, down = above(card), below(card)
    open_runs = shunned_runs = 0
    for pair in (below(down) | down, down | up, up | above(up)):
        if count(pair & possible) == 2:
            if (above(pair) | below(pair)) & shunned:
                shunned_runs += 1
            else:
                open_runs += 1
            one_taken += count(pair & taken) == 1
            two_taken += count(pair & taken) == 2
    open_sets = 0 if rank & shunned else sets
    row[THROWN_AT] = open_sets / 2
    row[THROWN_AT + 1] = sets - open_sets
    row[THROWN_AT + 2] = open_runs
    row[THROWN_AT + 3] = shunned_runs
    row[THROWN_AT + 4] = one_taken
    row[THROWN_AT + 5] = two_taken
    row[THROWN_AT + 6] = (open_sets + open_runs) * value(card) / 20
    row[THROWN_AT + 7] = sets + open_runs + shunned_runs > 0


@compiled
def describe_moment(row: Floats, kept: int, table: Ints, seat: int) -> None:
    """What bears on taking the upcard, or on knocking, to hold these ten cards."""
    left, loose = arrange(kept)
    live, turns = unseen(table, seat), table[TURNS + seat]
    row[MOMENT_AT] = 1
    row[MOMENT_AT + 1] = (kept ^ loose) & table[UPCARD] != 0
    row[MOMENT_AT + 2] = min(left, 20) / 5
    row[MOMENT_AT + 3] = turns < 3
    row[MOMENT_AT + 4] = turns / 5
    row[MOMENT_AT + 5] = count(table[TAKEN + 1 - seat])
    row[MOMENT_AT + 6] = value(table[LAST_THROWN + 1 - seat]) / 5
    row[MOMENT_AT + 7] = table[STOCK] <= 3
    row[MOMENT_AT + 8] = max(0, 45 - table[NEEDS + seat]) / 20
    row[MOMENT_AT + 9] = max(0, 20 - table[NEEDS + seat]) / 10
    row[MOMENT_AT + 10] = max(0, 50 - table[NEEDS + 1 - seat]) / 20
    row[MOMENT_AT + 11] = (min(table[GIN_BONUS] + table[UNDERCUT_BONUS], 100) - 50) / 20
    row[MOMENT_AT + 12] = row[GIN_OUTS] * min(left, table[LIMIT]) / 10
    row[MOMENT_AT + 13] = count(outs(kept ^ loose) & live) / 2
    row[MOMENT_AT + 14] = count(live & LOW_CARDS) / 5
