"""Arranged and random hands for the engine's tests."""

import json
from pathlib import Path

from games.engine import DECK, Match, Rules, parse_move

CASES = Path(__file__).parents[1] / "engine" / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]


def stacked(first, second, upcard, stock=""):
    """A deck that gives `first` to the non-dealer. Cards not named go to the bottom."""
    named = f"{first} {second} {upcard} {stock}".split()
    assert len(set(named)) == len(named)
    return (*named, *(card for card in DECK if card not in named))


def played(deck, *moves, **rules):
    """A match after these moves. Seat 1 deals, so seat 0 has the first ten cards."""
    match = Match(Rules(**rules), dealer=1).deal(deck)
    for move in moves:
        match = match.play(parse_move(move))
    return match


def shuffled(rng, crowded=False):
    """A random deck. A crowded one deals low ranks, where melds overlap and knocks come."""
    deck = rng.sample(DECK, 52)
    if crowded:
        deck.sort(key=lambda card: card[0] not in "A234567")
    return tuple(deck)


def some_move(hand, rng):
    """Mostly towards low deadwood, so that hands end in every way."""
    moves = hand.legal_moves()
    if hand.drawn is None or rng.random() < 0.15:
        return rng.choice(moves)
    left = hand.discards()
    return min(rng.sample(moves, len(moves)), key=lambda move: left.get(move.card, 0))


def random_hand(rng, rules):
    """Each position of one random hand, from the deal to the result."""
    match = Match(rules, dealer=rng.randrange(2)).deal(shuffled(rng, crowded=rng.random() < 0.5))
    yield match
    while match.turn is not None:
        match = match.play(some_move(match.hand, rng))
        yield match
