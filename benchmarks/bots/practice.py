"""The compiled half of `tune`: whole hands between playout policies, and their gradients."""

from math import exp

import numpy as np
from numba import njit

from games.bots.chances import Chances
from games.bots.kernel import table as slot
from games.bots.kernel.compiling import Floats, Ints, count, entry
from games.bots.kernel.features import WIDTH, describe_moment
from games.bots.kernel.melding import arrange, plainest_discard
from games.bots.kernel.playing import FIRST_OFFER, FREE, MUST_DRAW, end_turn, wants_upcard
from games.bots.kernel.policy import (
    DISCARDING,
    KNOCKING,
    NO_CEILING,
    ROWS,
    TAKING,
    best_row,
    describe_discards,
    describe_taking,
    score,
)
from games.bots.kernel.sampling import CLUE_COUNT, likelihood, shuffle, wander
from games.bots.kernel.showdown import score_knock
from games.bots.kernel.table import HELD, STOCK, UPCARD, draw_stock, take_upcard, throw, unseen
from games.engine.hand import DEAD_STOCK

TRIES = 4  # of each deal, so that each try is judged against the others
PLAY, EXPLORE, HOLD_BACK, WATCH = range(4)
KNOCK_SCALE = 16  # makes a unit of a knock's score worth about as much as a unit of a discard's
_jit = njit(fastmath=True, error_model="numpy")


@_jit
def _deal(table: Ints, deck: Ints, is_plain: bool, needs: int, their_needs: int) -> None:
    table[:] = 0
    for index in range(10):
        table[HELD] |= deck[32 + index]
        table[HELD + 1] |= deck[42 + index]
    table[slot.PILE] = table[UPCARD] = deck[31]
    table[STOCK], table[slot.LIMIT], table[slot.BIG_GIN_BONUS] = 31, 10, -1
    table[slot.GIN_BONUS] = table[slot.UNDERCUT_BONUS] = 25
    table[slot.IS_PLAIN + 1] = is_plain
    table[slot.NEEDS], table[slot.NEEDS + 1] = needs, their_needs


@_jit
def _toss(row: Floats, weights: Floats, slope: Floats) -> bool:
    """A yes or no by the row's log odds. `slope` gains the gradient of the answer's log chance."""
    chance = 1 / (1 + exp(-min(30, max(-30, score(row, weights)))))
    yes = np.random.random() < chance
    for column in range(WIDTH):
        slope[column] += (yes - chance) * row[column]
    return bool(yes)


@_jit
def _pick(rows: Floats, number: int, weights: Floats, slope: Floats, chances: Chances) -> int:
    total, most = 0.0, -1e9
    for index in range(number):
        chances[index] = score(rows[index], weights)
        most = max(most, chances[index])
    for index in range(number):
        chances[index] = exp(chances[index] - most)
        total += chances[index]
    picked, rest = 0, np.random.random() * total - chances[0]
    while rest > 0 and picked < number - 1:
        picked += 1
        rest -= chances[picked]
    for index in range(number):
        share = (index == picked) - chances[index] / total
        for column in range(WIDTH):
            slope[column] += share * rows[index, column]
    return picked


@_jit
def _end_turn_exploring(
    table: Ints,
    seat: int,
    took: bool,
    weights: Floats,
    slopes: Floats,
    rows: Floats,
    cards: Ints,
    chances: Chances,
) -> bool:
    held, size = table[HELD], table[STOCK]
    allowed = held ^ table[UPCARD] if took else held
    card, least = plainest_discard(held, allowed)
    knocks = not least
    if least:
        ceiling = arrange(allowed)[0] if took else NO_CEILING
        number = describe_discards(rows, cards, table, seat, allowed, ceiling)
        picked = _pick(rows, number, weights[DISCARDING, size], slopes[DISCARDING, size], chances)
        if least <= table[slot.LIMIT]:
            describe_moment(rows[picked], held ^ card, table, seat)
            knocks = score(rows[picked], weights[KNOCKING, size]) > 0
        if not knocks:
            card = cards[picked]
    throw(table, seat, card)
    return knocks


@_jit
def _end_turn_holding_back(
    table: Ints, seat: int, took: bool, weights: Floats, forgone: Floats, rows: Floats, cards: Ints
) -> bool:
    """Go out with gin only. A knock forgone is noted: its row, then the stock and its points."""
    held, size = table[HELD], table[STOCK]
    allowed = held ^ table[UPCARD] if took else held
    card, least = plainest_discard(held, allowed)
    if least:
        ceiling = arrange(allowed)[0] if took else NO_CEILING
        number = describe_discards(rows, cards, table, seat, allowed, ceiling)
        best = best_row(rows, number, weights[DISCARDING, size])
        if least <= table[slot.LIMIT]:
            describe_moment(rows[best], held ^ card, table, seat)
            knocked, note = table.copy(), forgone[table[slot.TURNS]]
            throw(knocked, seat, card)
            for column in range(WIDTH):
                note[column] = rows[best, column]
            note[WIDTH], note[WIDTH + 1] = size, score_knock(knocked, seat)
        card = cards[best]
    throw(table, seat, card)
    return not least


@_jit
def _chance(chances_to_win: Chances, table: Ints, points: int) -> float:
    needs, their_needs = table[slot.NEEDS] - max(0, points), table[slot.NEEDS + 1] + min(0, points)
    return float(chances_to_win[max(0, needs), max(0, their_needs)])


@_jit
def _look_back(
    table: Ints,
    points: int,
    forgone: Floats,
    weights: Floats,
    chances_to_win: Chances,
    slopes: Floats,
) -> int:
    """From the last knock forgone to the first, set each against what playing on then gave.

    This is a logistic regression on which was better, weighted by how much.
    """
    for turn in range(table[slot.TURNS], -1, -1):
        note = forgone[turn]
        size = int(note[WIDTH])
        if size:
            note[WIDTH], knocked = 0, int(note[WIDTH + 1])
            gain = _chance(chances_to_win, table, knocked) - _chance(chances_to_win, table, points)
            scored = score(note, weights[size])
            error = (gain > 0) - 1 / (1 + exp(-scored / KNOCK_SCALE))
            for column in range(WIDTH):
                slopes[size, column] += abs(gain) * error * note[column]
            if scored > 0:
                points = knocked
    return points


@_jit
def _contrast(table: Ints, seat: int, clues: Floats, slopes: Floats) -> None:
    """Contrastive divergence: toward the true hand's clues, away from where the chain drifts."""
    turns, truth = min(table[slot.TURNS + 1], len(clues) - 1), table[HELD + 1]
    rest, hidden = unseen(table, seat), truth & ~table[slot.TAKEN + 1]
    cards, found, index = np.empty(count(rest), np.int64), np.empty(CLUE_COUNT, np.float32), 0
    for part in (hidden, rest ^ hidden):
        while part:
            cards[index] = part & -part
            part ^= cards[index]
            index += 1
    drifted = wander(cards, count(hidden), 100 + seat, table, clues[turns], found)
    for hand, sign in ((truth, 1), (drifted, -1)):
        likelihood(found, hand, table, clues[turns])
        for clue in range(CLUE_COUNT):
            slopes[0, turns, clue] += sign * found[clue]


@_jit
def _play_hand(
    table: Ints,
    deck: Ints,
    seat: int,
    mode: int,
    weights: Floats,
    clues: Floats,
    slopes: Floats,
    rows: Floats,
    cards: Ints,
    chances: Chances,
    forgone: Floats,
) -> int:
    """Seat 0's points. Exploring, it moves by chance; watching, it studies seat 1's hand."""
    start = FIRST_OFFER
    while table[STOCK] > DEAD_STOCK:
        explores, size = mode == EXPLORE and seat == 0, table[STOCK]
        if mode == WATCH and seat == 0 and arrange(table[HELD + 1])[0]:
            _contrast(table, seat, clues, slopes)
        if start == MUST_DRAW:
            took = False
        elif explores:
            took = describe_taking(rows, table, seat) and _toss(
                rows[0], weights[0, TAKING, size], slopes[TAKING, size]
            )
        else:
            took = wants_upcard(table, seat, weights[seat], rows)
        if not took and start < MUST_DRAW:
            table[slot.PASSED + seat] |= table[UPCARD]
            seat, start = 1 - seat, start + 1
            continue
        if took:
            take_upcard(table, seat)
        else:
            draw_stock(table, seat, deck)
        if explores:
            out = _end_turn_exploring(table, seat, took, weights[0], slopes, rows, cards, chances)
        elif mode == HOLD_BACK and seat == 0:
            out = _end_turn_holding_back(table, seat, took, weights[0], forgone, rows, cards)
        else:
            out = end_turn(table, seat, took, size < 0, weights[seat], rows, cards)
        if out:
            return score_knock(table, seat) * (1 - 2 * seat)
        seat, start = 1 - seat, FREE
    return 0


@entry
def practise(
    mode: int,
    deals: int,
    seed: int,
    is_plain: bool,
    weights: Floats,
    clues: Floats,
    chances_to_win: Chances,
    slopes: Floats,
) -> tuple[int, int, int]:
    """Play `deals` deals, in matches to 100, and add the gradient of `mode` to `slopes`.

    Gives the matches won and played, and the points that seat 0 gained.
    """
    np.random.seed(seed)
    table, deck = np.empty(slot.SLOTS, np.int64), np.empty(52, np.int64)
    rows, cards = np.empty((ROWS, WIDTH), np.float32), np.empty(ROWS, np.int64)
    chances, gains = np.empty(ROWS), np.empty(TRIES)
    tries = np.zeros((TRIES, slopes.size), np.float32)
    forgone = np.zeros((100, WIDTH + 2), np.float32)
    total = slopes.reshape(slopes.size)
    for index in range(52):
        deck[index] = 1 << index
    needs = their_needs = 100
    won = played = gained = points = 0
    for deal in range(deals):
        shuffle(deck, deal * 0)
        other_rules = mode in (EXPLORE, HOLD_BACK) and np.random.random() < 0.15
        bonus, limit = int(np.random.random() * 51), 1 + int(np.random.random() * 10)
        for attempt in range(TRIES if mode == EXPLORE else 1):
            _deal(table, deck, is_plain, needs, their_needs)
            if other_rules:
                table[slot.GIN_BONUS] = table[slot.UNDERCUT_BONUS] = bonus
                table[slot.LIMIT] = limit if deal & 2 else 10
            slope = tries[attempt].reshape(slopes.shape) if mode == EXPLORE else slopes
            points = _play_hand(
                table, deck, deal & 1, mode, weights, clues, slope, rows, cards, chances, forgone
            )
            gains[attempt] = _chance(chances_to_win, table, points)
        if mode == HOLD_BACK:
            knocking = weights[0, KNOCKING]
            points = _look_back(table, points, forgone, knocking, chances_to_win, slopes[KNOCKING])
        if mode == EXPLORE:
            mean = gains.sum() / TRIES
            for attempt in range(TRIES):
                advantage = np.float32(gains[attempt] - mean)
                for index in range(len(total)):
                    total[index] += advantage * tries[attempt, index]
                    tries[attempt, index] = 0
        gained += points
        needs, their_needs = needs - max(0, points), their_needs + min(0, points)
        if min(needs, their_needs) <= 0:
            won, played = won + (needs <= 0), played + 1
            needs = their_needs = 100
    return won, played, gained
