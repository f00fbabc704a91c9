"""Bots with the habits of people, which the review's odds are fitted to and checked against."""

from dataclasses import dataclass, replace
from random import Random

from benchmarks.amateurs import amateur
from benchmarks.characters import CHARACTERS
from benchmarks.strangers import STRANGERS
from benchmarks.visitors import VISITORS
from games.bots import Situation, arena, medium, situation
from games.bots.basics import deadwood_after, outs
from games.bots.seeing import knowledge
from games.engine import Match, Move, parse_move
from games.engine.cards import BIT, VALUE
from games.review.kinds import OF_LEVEL, Kind


@dataclass(frozen=True)
class Habits:
    knocks_at: int  # the most deadwood, in the middle of a hand
    collects: int  # It takes an upcard of up to this value, even one that melds nothing.
    whim: int  # Its throws stray by less than this many points. With 0 it throws as `medium` does.
    early_turns: int = 0  # On these it knocks with any deadwood,
    short_stock: int = 8  # and so it does with fewer cards than this in the stock.

    @property
    def kind(self) -> Kind:
        throws = "careful" if not self.whim else "highest" if self.whim <= 2 else "loose"
        for_gin = "waits" if self.short_stock else "sits"
        knocks = for_gin if self.knocks_at <= 1 else "picks" if self.knocks_at <= 5 else "hurries"
        return throws, knocks, "collects" if self.collects >= 4 else "melds"

    def __call__(self, match: Match, rng: Random) -> Move:
        seen = situation(match, match.turn or 0)
        hand = seen.hand
        if hand.drawn is None:
            return self._draw(seen)
        throw = self._throw(seen, rng)
        best = min(hand.discards, key=hand.discards.__getitem__)
        hurries = hand.stock < self.short_stock or knowledge(seen).turns < self.early_turns
        if best in hand.knocks and (hand.discards[best] <= self.knocks_at or hurries):
            return parse_move(f"knock {best}")
        return throw

    def _draw(self, seen: Situation) -> Move:
        hand, held = seen.hand, knowledge(seen).held
        top = hand.pile[-1]
        fits = outs(held) & BIT[top] or VALUE[top] <= self.collects
        gains = fits and deadwood_after(held, BIT[top]) < (hand.deadwood or 0)
        wish = "upcard" if gains and "upcard" in hand.legal else "stock"
        return parse_move(wish if wish in hand.legal else "pass")

    def _throw(self, seen: Situation, rng: Random) -> Move:
        if not self.whim:
            return medium.choose(replace(seen, hand=replace(seen.hand, knocks={})), rng)
        left = seen.hand.discards
        card = min(left, key=lambda one: left[one] + self.whim * rng.random())
        return parse_move(f"discard {card}")


HABITS = {
    "cautious": Habits(knocks_at=4, collects=0, whim=1),
    "collector": Habits(knocks_at=7, collects=4, whim=4),
    "stubborn": Habits(knocks_at=1, collects=4, whim=4),
    "speculator": Habits(knocks_at=9, collects=7, whim=2),
}


def anyone(key: str) -> Habits:
    pick = Random(f"habits {key}").choice
    return Habits(
        knocks_at=pick((0, 0, 0, 0, 1, 3, 5, 8, 10, 10)),
        collects=pick((0, 0, 0, 0, 2, 4, 6, 8)),
        whim=pick((0, 0, 1, 1, 1, 2, 3, 5)),
        early_turns=pick((0, 4)),
        short_stock=pick((0, 0, 8, 14)),
    )


def player(name: str, key: str) -> arena.Player:
    """Those named "anyone" and "amateur" have other habits in each match."""
    if bot := amateur(key) if name == "amateur" else (CHARACTERS | STRANGERS | VISITORS).get(name):
        return lambda match, rng: bot(situation(match, match.turn or 0), rng)
    return anyone(key) if name == "anyone" else HABITS.get(name) or arena.player(name)


def kind_of(name: str, key: str) -> Kind:
    """Of an opponent that the odds are fitted to."""
    drawn = {"anyone": anyone(key).kind, "amateur": amateur(key).kind}
    return (OF_LEVEL | {"baseline": ("highest", "hurries", "melds")} | drawn)[name]
