"""Playing a hand to its end, with every card placed."""

import numpy as np

from games.engine.hand import DEAD_STOCK

from .compiling import Floats, Ints, compiled, count, entry
from .features import WIDTH, describe_moment
from .melding import arrange, outs, plainest_discard, value
from .policy import (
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
from .showdown import score_knock, score_melds
from .table import (
    BIG_GIN_BONUS,
    HELD,
    IS_PLAIN,
    LAST_CHANCE,
    LIMIT,
    PASSED,
    SLOTS,
    STOCK,
    UPCARD,
    WENT_OUT,
    draw_stock,
    take_upcard,
    throw,
)

# How a turn starts. The first two are the offers of the first upcard.
FIRST_OFFER, SECOND_OFFER, MUST_DRAW, MUST_TAKE, MUST_GO_OUT, FREE = range(6)
# An option is four ints: one of the above, or of these; a card; and a knock's sets and runs.
PASS_TO_DEALER, PASS_BACK, PASS_LAST, THROW, GO_OUT = range(6, 11)
# How a hand ends, from seat 0's side. It wins the first three. In `UNDERCUT` its own knock fails.
KNOCK, GIN, THEY_ARE_UNDERCUT, VOID, THEIR_KNOCK, THEIR_GIN, UNDERCUT = range(7)


@compiled
def wants_upcard(table: Ints, seat: int, weights: Floats, rows: Floats) -> bool:
    if table[IS_PLAIN + seat]:
        held, upcard = table[HELD + seat], table[UPCARD]
        if not outs(held) & upcard:
            return False
        return plainest_discard(held | upcard, held)[1] < arrange(held)[0]
    if not describe_taking(rows, table, seat):
        return False
    return score(rows[0], weights[TAKING, table[STOCK]]) > 0


@compiled
def end_turn(
    table: Ints,
    seat: int,
    took: bool,
    must_go_out: bool,
    weights: Floats,
    rows: Floats,
    cards: Ints,
) -> bool:
    """Discard, knock or declare big gin. True if the player went out."""
    held = table[HELD + seat]
    if table[BIG_GIN_BONUS] >= 0 and not arrange(held)[0]:
        return True
    allowed = held ^ table[UPCARD] if took else held
    card, least = plainest_discard(held, allowed)
    knocks = least <= table[LIMIT]
    if least and not must_go_out and not table[IS_PLAIN + seat]:
        ceiling = arrange(allowed)[0] if took else NO_CEILING
        number = describe_discards(rows, cards, table, seat, allowed, ceiling)
        best = best_row(rows, number, weights[DISCARDING, table[STOCK]])
        if knocks:
            describe_moment(rows[best], held ^ card, table, seat)
            knocks = score(rows[best], weights[KNOCKING, table[STOCK]]) > 0
        if not knocks:
            card = cards[best]
    throw(table, seat, card)
    return bool(knocks)


@compiled
def play_on(
    table: Ints, stock: Ints, seat: int, start: int, weights: Floats, rows: Floats, cards: Ints
) -> int:
    """Seat 0's points, from the start of this seat's turn. `weights` has both seats'."""
    while True:
        if start == FREE and table[STOCK] <= DEAD_STOCK:
            held = table[HELD + seat]
            if not table[LAST_CHANCE] or plainest_discard(held | table[UPCARD], held)[1]:
                return 0
            start = MUST_GO_OUT
        if start in (MUST_DRAW, MUST_TAKE, MUST_GO_OUT):
            took = start != MUST_DRAW
        else:
            took = wants_upcard(table, seat, weights[seat], rows)
        if not took and start <= SECOND_OFFER:
            table[PASSED + seat] |= table[UPCARD]
            seat, start = 1 - seat, start + 1
            continue
        if took:
            take_upcard(table, seat)
        else:
            draw_stock(table, seat, stock)
        if end_turn(table, seat, took, start == MUST_GO_OUT, weights[seat], rows, cards):
            table[WENT_OUT] = seat + 1
            return score_knock(table, seat) * (1 - 2 * seat)
        seat, start = 1 - seat, FREE


@compiled
def ending(knocker: int, left: int, scored: int) -> int:
    """`scored` is seat 0's points, which are 0 for an undercut by a tie with no bonus."""
    if knocker == 0:
        return GIN if not left else KNOCK if scored > 0 else UNDERCUT
    return THEIR_GIN if not left else THEIR_KNOCK if scored < 0 else THEY_ARE_UNDERCUT


@entry
def play_options(
    before: Ints,
    options: Ints,
    hands: Ints,
    stocks: Ints,
    weights: Floats,
    points: Ints,
    endings: Ints,
) -> None:
    """Fill `points[option, world]`, and `endings` likewise."""
    table, cards = np.empty(SLOTS, np.int64), np.empty(ROWS, np.int64)
    rows = np.empty((ROWS, WIDTH), np.float32)
    for world in range(len(hands)):
        for index in range(len(options)):
            for slot in range(SLOTS):
                table[slot] = before[slot]
            table[HELD + 1] = hands[world]
            kind, card = options[index, 0], options[index, 1]
            seat, start = int(kind > FREE), kind
            if kind in (THROW, GO_OUT):
                throw(table, 1 - seat, card)
                start = FREE
            elif kind > FREE:
                table[PASSED] |= table[UPCARD]
                start = SECOND_OFFER if kind == PASS_TO_DEALER else MUST_DRAW
            scored, end = 0, VOID
            if kind == GO_OUT:
                sets, runs = options[index, 2], options[index, 3]
                scored = score_melds(table, 1 - seat, sets, runs)
                end = ending(1 - seat, value(table[HELD] ^ sets ^ runs), scored)
            elif kind != PASS_LAST:
                scored = play_on(table, stocks[world], seat, start, weights, rows, cards)
                knocker = table[WENT_OUT] - 1
                if knocker >= 0:
                    end = ending(knocker, arrange(table[HELD + knocker])[0], scored)
            points[index, world] = scored
            endings[index, world] = end


@entry
def weigh_options(
    table: Ints, seat: int, allowed: int, ceiling: int, weights: Floats, scores: Floats
) -> None:
    """Score each discard at its card's index, and at 52 the knock or, before a draw, the upcard."""
    cards, rows = np.empty(ROWS, np.int64), np.empty((ROWS, WIDTH), np.float32)
    if not allowed:
        if describe_taking(rows, table, seat):
            scores[52] = score(rows[0], weights[TAKING, table[STOCK]])
        return
    number = describe_discards(rows, cards, table, seat, allowed, ceiling)
    for index in range(number):
        scores[count(cards[index] - 1)] = score(rows[index], weights[DISCARDING, table[STOCK]])
    best, held = best_row(rows, number, weights[DISCARDING, table[STOCK]]), table[HELD + seat]
    describe_moment(rows[best], held ^ plainest_discard(held, allowed)[0], table, seat)
    scores[52] = score(rows[best], weights[KNOCKING, table[STOCK]])
