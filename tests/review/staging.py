"""Records whose first hand reaches a chosen position."""

from random import Random

import numpy as np

from games.bots import arena, situation
from games.bots.kernel import playing
from games.engine import DECK, HandRecord, Match, Record, Rules, parse_move
from games.review.candidates import goes_out
from games.review.trials import Trial

PLAYERS = ("Anna", "Boris")


def deck_with(held, upcard, stock="", theirs=""):
    """Seat 0 holds `held` and moves first. The cards not named are shuffled."""
    held, stock, theirs = held.split(), stock.split(), theirs.split()
    rest = [card for card in DECK if card not in (*held, upcard, *stock, *theirs)]
    Random(0).shuffle(rest)
    hidden = 10 - len(theirs)
    return (*held, *theirs, *rest[:hidden], upcard, *stock, *rest[hidden:])


def after(deck, moves, rules=None, scores=(0, 0)):
    match = Match(rules or Rules(), dealer=1, scores=scores).deal(deck)
    for move in filter(None, moves.split(", ")):
        match = match.play(parse_move(move))
    return match


def seen_after(deck, moves, rules=None, scores=(0, 0)):
    match = after(deck, moves, rules, scores)
    return situation(match, match.turn)


def finished(deck, moves="", rules=None, bots=("easy", "easy")):
    """A record of one hand: these moves, and then the bots' to its end."""
    match, rng = after(deck, moves, rules), Random(0)
    played = [parse_move(move) for move in filter(None, moves.split(", "))]
    while match.turn is not None:
        match = match.play(arena.player(bots[match.turn])(match, rng))
        played.append(match.hand.last_move)
    return Record(PLAYERS, match.rules, (HandRecord(1, deck, tuple(played)),))


def shuffled(seed):
    return tuple(Random(seed).sample(DECK, len(DECK)))


def trial_with(seen, moves, points):
    """Playouts that gave each move these points, all by knocks."""
    points = np.array(points)
    losses = [[playing.UNDERCUT if goes_out(move) else playing.THEIR_KNOCK] for move in moves]
    endings = np.where(points > 0, playing.KNOCK, losses)
    return Trial(seen, tuple(moves), points, endings, np.zeros(points.shape[-1]))
