"""The moves worth setting against the one that was played."""

from collections import Counter

from games.bots import Situation
from games.bots.kernel import MODELS, preferences
from games.engine import Cards, HandView, Move, parse_move
from games.engine.moves import BIG_GIN, DISCARD, KNOCK, PASS, UPCARD

MOST_PLAYED_ON = 3  # moves after which the hand goes on, and so has to be played out
MOST_KNOCKS = 6
SHOWN = 3


def is_forced(hand: HandView, played: Move) -> bool:
    return len(hand.legal) == 1 and len({played, *_knocks(hand)}) == 1


def plain(hand: HandView, move: Move) -> Move:
    """A knock without its melds, if they are those that the engine would lay anyway."""
    if move.melds and set(move.melds) == set(map(Cards.of, hand.knocks[move.card][0].melds)):
        return KNOCK[move.card]
    return move


def goes_out(move: Move) -> bool:
    return move.kind in ("knock", "biggin")


def candidates(seen: Situation, played: Move, in_doubt: bool = False) -> list[Move]:
    """The playout policies' favourite comes first. The move played is always among them.

    It stands alone if they all would make it, unless it is `in_doubt` or a knock is on offer.
    """
    hand = seen.hand
    if hand.phase == "last_chance":
        return [UPCARD, PASS]
    rankings = [list(preferences(seen, name, minds_score=True)) for name in MODELS]
    if not (hand.knocks or in_doubt) and all(ranking[0] == played for ranking in rankings):
        return [played]
    votes: Counter[Move] = Counter()
    for ranking in rankings:
        for place, move in enumerate(ranking):
            votes[move] += len(hand.legal) ** 2 // (place + 1)
    liked = [move for move, _ in votes.most_common()]
    played_on = [move for move in liked if not goes_out(move)]
    if not played_on:  # No policy plays on with gin, but its odds are shown all the same.
        throws = [card for card in hand.discards if f"discard {card}" in hand.legal]
        played_on = [DISCARD[card] for card in sorted(throws, key=hand.discards.__getitem__)[:1]]
    going_out = _knocks(hand)[:MOST_KNOCKS] + [BIG_GIN] * ("biggin" in hand.legal)
    return list(dict.fromkeys([liked[0], *played_on[:MOST_PLAYED_ON], *going_out, played]))


def shortlist(ranked: list[Move], better: Move, played: Move) -> list[Move]:
    """The options to show: these two, the best way to go out and to play on, then the next best."""
    ways = [[move for move in ranked if goes_out(move) == out][:1] for out in (True, False)]
    listed = dict.fromkeys([better, played, *ways[0], *ways[1]])
    others = [move for move in ranked if move not in listed and not goes_out(move)]
    return [*listed, *others][: max(len(listed), SHOWN)]


def _knocks(hand: HandView) -> list[Move]:
    """Every way to knock, least deadwood first."""
    ways = [way for ways in hand.knocks.values() for way in ways]
    return [plain(hand, parse_move(way.move)) for way in sorted(ways, key=lambda way: way.deadwood)]
