"""What the deal and each card from the stock were worth.

Unlike a grade, this looks at both hands. A position's value is the mean result of playing it out
between equal players, over shuffles of the stock.
"""

from collections.abc import Sequence

import numpy as np

from games.bots import situation
from games.bots.kernel import Worlds, play_out, preferences
from games.bots.kernel.compiling import Ints
from games.engine import Match, Move, Pair
from games.engine.cards import BIT
from games.engine.moves import STOCK

MODEL = "sharp"  # the one that plays both seats alike
SHUFFLES = 256  # at full effort
FEWEST = 16
# Players do not play on as the playouts do, and only this much of a lead there reaches the score.
# `python -m benchmarks.review` checks it.
REALISED = 0.6


def luck(plays: Sequence[tuple[Match, Move]], effort: float) -> tuple[int, Pair]:
    """The deal's value for seat 0, and what each seat's draws were worth to it."""
    dealt = plays[0][0]
    assert dealt.hand is not None
    cards = np.sort([BIT[card] for card in dealt.hand.stock])
    rng = np.random.default_rng([int(held) for held in dealt.hand.held])
    stocks = rng.permuted(np.tile(cards, (max(FEWEST, round(SHUFFLES * effort)), 1)), axis=1)
    opening = next(iter(preferences(situation(dealt, dealt.hand.turn), MODEL)))
    deal = _value(dealt, opening, stocks) * (-1 if dealt.hand.turn else 1)
    draws = [0.0, 0.0]
    for match, move in plays:
        assert match.hand is not None
        if move == STOCK:
            # One set of shuffles serves the whole hand, so most noise cancels from draw to draw.
            as_drawn = _with_top(stocks, BIT[match.hand.stock[0]])
            draws[match.hand.turn] += _value(match, move, as_drawn) - _value(match, move, stocks)
            stocks = as_drawn[:, :-1]
    return round(deal), (round(draws[0]), round(draws[1]))


def _value(match: Match, move: Move, stocks: Ints) -> float:
    """For the seat to move."""
    assert match.hand is not None
    seat = match.hand.turn
    worlds = Worlds(MODEL, np.full(len(stocks), int(match.hand.held[1 - seat]), np.int64), stocks)
    return REALISED * float(play_out(situation(match, seat), worlds, [move]).mean())


def _with_top(stocks: Ints, card: int) -> Ints:
    """Each shuffle, with this card and its top card changing places."""
    swapped: Ints = np.where(stocks == card, stocks[:, -1:], stocks)
    swapped[:, -1] = card
    return swapped
