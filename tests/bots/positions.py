"""Positions for the bots' tests."""

from dataclasses import replace

from games.bots import choose, situation
from games.engine import Cards, Match
from games.engine.cards import BIT
from tests.support.hands import shuffled


def hand_between(names, rules, rng, crowded=False):
    """Each position of one hand between two bots, from the deal to the result."""
    match = Match(rules, dealer=rng.randrange(2)).deal(shuffled(rng, crowded))
    yield match
    while match.turn is not None:
        match = match.play(choose(names[match.turn], situation(match, match.turn), rng))
        yield match


def with_hidden_cards_shuffled(match, rng):
    """The same position to the player to move, with all that they cannot see dealt afresh."""
    hand, other = match.hand, 1 - match.turn
    taken = {action.card for action in hand.log if action.seat == other and action.kind == "upcard"}
    shown = [card for card in hand.held[other] if card in taken]
    hidden = [card for card in hand.held[other] if card not in taken] + list(hand.stock)
    buried = 0 if match.rules.open_pile else max(0, len(hand.pile) - 1)
    cards = rng.sample([*hand.pile[:buried], *hidden], buried + len(hidden))
    pile, cards = (*cards[:buried], *hand.pile[buried:]), cards[buried:]
    held = list(hand.held)
    held[other] = Cards.of(shown + cards[len(hand.stock) :])
    stock = tuple(cards[: len(hand.stock)])
    return replace(match, hand=replace(hand, held=tuple(held), stock=stock, pile=pile))


def true_world(match):
    """The opponent's hand and the stock, as the kernel holds them."""
    return int(match.hand.held[1 - match.turn]), [BIT[card] for card in match.hand.stock[::-1]]
