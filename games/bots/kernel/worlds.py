"""The kernel in the engine's terms: situations and moves in, worlds and points out."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from games.engine import DECK, Cards, Match, Move, Rules, best_melds, parse_move
from games.engine.cards import BIT
from games.engine.moves import DISCARD, KNOCK, UPCARD

from ..basics import best_knock, draw, throwable
from ..seeing import FAR_FROM_WINNING, Situation, knowledge, situation
from . import playing, table
from .compiling import Ints
from .models import MODELS, TURN_COUNTS, model
from .policy import NO_CEILING
from .sampling import deal_worlds

_UNTHINKABLE = -1000.0


@dataclass(frozen=True, slots=True)
class Worlds:
    """Guesses at the hidden cards. A card is its bit in `Cards`."""

    model: str
    hands: Ints  # the opponent's, one for each world
    stocks: Ints  # a row for each world, which ends with the top card


def sample(seen: Situation, name: str, count: int, seed: int) -> Worlds:
    """Worlds that fit what the seat to move has seen, against one of `MODELS`."""
    before = _table(seen, name, minds_score=False)
    clues = model(name).clues[min(before[table.TURNS + 1], TURN_COUNTS[-1])]
    hands, stocks = np.empty(count, np.int64), np.empty((count, seen.hand.stock), np.int64)
    deal_worlds(before, 0, clues, seed % 2**32, hands, stocks)
    return Worlds(name, hands, stocks)


def play_out(
    seen: Situation, worlds: Worlds, moves: Sequence[Move], minds_score: bool = False
) -> Ints:
    """This hand's points for the seat, or negative for its opponent, by legal move and world.

    After the move the opponent plays as the worlds' model, and the seat as best answers that: for
    points or, with `minds_score`, for the match. Neither sees the other's cards.
    """
    return play_to_the_end(seen, worlds, moves, minds_score)[0]


def play_to_the_end(
    seen: Situation, worlds: Worlds, moves: Sequence[Move], minds_score: bool = False
) -> tuple[Ints, Ints]:
    """The points of `play_out`, and how each playout ended, in the terms of `playing.ending`."""
    options = np.array([_option(seen, move) for move in moves], np.int64).reshape(-1, 4)
    points = np.empty((len(moves), len(worlds.hands)), np.int64)
    hands, stocks = np.ascontiguousarray(worlds.hands), np.ascontiguousarray(worlds.stocks)
    before = _table(seen, worlds.model, minds_score)
    weights, endings = model(worlds.model).weights, np.empty_like(points)
    playing.play_options(before, options, hands, stocks, weights, points, endings)
    return points * 2 if seen.hand.doubled else points, endings


def preferences(seen: Situation, name: str, minds_score: bool = False) -> dict[Move, float]:
    """The moves that the playout policy would weigh, with their scores. Its own choice is first.

    There is no search in this. Discards that spoil a meld, and useless upcards, are left out.
    """
    hand = seen.hand
    if hand.drawn is None and "upcard" not in hand.legal:
        return {draw(hand, False): 0.0}
    knock = best_knock(hand)
    if "biggin" in hand.legal:
        return {parse_move("biggin"): 0.0}
    if knock and (hand.phase == "go_out" or not hand.discards[knock]):
        return {KNOCK[knock]: 0.0}
    scores = np.full(len(DECK) + 1, _UNTHINKABLE, np.float32)
    before, allowed = _table(seen, name, minds_score), int(Cards.of(throwable(hand)))
    playing.weigh_options(before, 0, allowed, NO_CEILING, model(name).weights[0], scores)
    *by_card, special = scores.tolist()
    if hand.drawn is None:
        scored_moves = {draw(hand, False): 0.0, UPCARD: special}
    else:
        best = max(by_card)
        scored_moves = {
            DISCARD[card]: scored - best for card, scored in zip(DECK, by_card, strict=True)
        }
        if knock:
            scored_moves[KNOCK[knock]] = special
    ranked = sorted(scored_moves.items(), key=lambda item: -item[1])
    return {move: scored for move, scored in ranked if scored > _UNTHINKABLE / 2}


def warm() -> None:
    """Compile the kernel, or load it from numba's cache."""
    match = Match(Rules(), dealer=1).deal(tuple(Random(0).sample(DECK, len(DECK))))
    seen = situation(match, 0)
    for name in MODELS:
        play_out(seen, sample(seen, name, 1, 0), list(preferences(seen, name)))


def _table(seen: Situation, name: str, minds_score: bool) -> Ints:
    hand, rules, known = seen.hand, seen.rules, knowledge(seen)
    slots = [0] * table.SLOTS
    for action in hand.log:
        side = int(action.seat != seen.seat)
        if action.kind == "discard" and action.card:
            slots[table.LAST_THROWN + side] = BIT[action.card]
            slots[table.THROWN + side] |= BIT[action.card]
        elif action.kind == "upcard" and action.card and not side:
            slots[table.TAKEN] |= BIT[action.card] & known.held
    for side, points in enumerate(seen.needs):
        needs = -(-points // (2 if hand.doubled else 1))
        slots[table.NEEDS + side] = needs if minds_score else FAR_FROM_WINNING
    slots[table.HELD] = known.held
    slots[table.TAKEN + 1] = known.taken
    slots[table.PASSED] = known.thrown & known.pile & ~slots[table.LAST_THROWN + 1]
    slots[table.PASSED + 1] = known.passed
    slots[table.TURNS] = known.turns
    slots[table.TURNS + 1] = known.their_turns
    slots[table.IS_PLAIN + 1] = model(name).is_plain
    slots[table.PILE] = known.pile
    slots[table.UPCARD] = BIT[hand.pile[-1]] if hand.pile else 0
    slots[table.STOCK] = hand.stock
    slots[table.LIMIT] = hand.knock_limit
    slots[table.GIN_BONUS] = rules.gin_bonus
    slots[table.UNDERCUT_BONUS] = rules.undercut_bonus
    slots[table.BIG_GIN_BONUS] = -1 if rules.big_gin_bonus is None else rules.big_gin_bonus
    slots[table.LAST_CHANCE] = rules.last_chance
    return np.array(slots, np.int64)


def _option(seen: Situation, move: Move) -> tuple[int, int, int, int]:
    hand = seen.hand
    if str(Move(move.kind, move.card)) not in hand.legal:
        raise ValueError(f"{move} is not a legal move.")
    is_last = hand.phase == "last_chance"
    match move.kind:
        case "stock":
            return playing.MUST_DRAW, 0, 0, 0
        case "upcard":
            return playing.MUST_GO_OUT if is_last else playing.MUST_TAKE, 0, 0, 0
        case "pass":
            onward = playing.PASS_BACK if seen.seat == hand.dealer else playing.PASS_TO_DEALER
            return playing.PASS_LAST if is_last else onward, 0, 0, 0
        case "discard":
            return playing.THROW, BIT[move.card], 0, 0
        case "biggin":
            card, melds = 0, best_melds(Cards.of(hand.cards))
        case "knock":
            card, melds = BIT[move.card], move.melds or ()
            if move.melds is None:
                melds = tuple(map(Cards.of, hand.knocks[move.card][0].melds))
    runs = sum(meld for meld in melds if meld & meld >> 1)
    return playing.GO_OUT, card, sum(melds) - runs, runs
