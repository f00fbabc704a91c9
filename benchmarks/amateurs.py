"""Bots with the hopes and lapses of people, drawn at random for the fit of the review's odds."""

from dataclasses import dataclass
from random import Random

from benchmarks.bot_parts import loose_cards, take_if, throw_by, ways
from games.bots.basics import best_knock, deadwood_after, same_rank, upcard_helps
from games.bots.seeing import Situation, knowledge
from games.engine import Card, Cards, Move
from games.engine.cards import BIT, VALUE
from games.engine.moves import KNOCK
from games.review.kinds import Kind


@dataclass(frozen=True)
class Taking:
    overlooks: float  # this share of the upcards that would meld
    collects: int  # It takes an upcard of up to this value, if that lowers its deadwood,
    gambles: float  # and this share of those that would only make a pair or the like.

    def wants(self, seen: Situation, rng: Random) -> bool:
        hand, loose = seen.hand, loose_cards(seen.hand)
        top = hand.pile[-1]
        if upcard_helps(hand):
            return rng.random() >= self.overlooks
        if VALUE[top] <= self.collects:
            return deadwood_after(int(Cards.of(hand.cards)), BIT[top]) < (hand.deadwood or 0)
        return len(loose) > 3 and ways(top, loose) >= 2 and rng.random() < self.gambles


@dataclass(frozen=True)
class Throwing:
    """What a card's traits add to the wish to keep it, or take from it."""

    value: float  # for each point
    hope: float  # for each card that would meld it,
    hope_fades: float  # less this share with each turn
    pair: float
    fear: float  # for each card that would meld it with the other player's pick-ups
    recalls: int  # cards of the pile
    slips: float  # the standard deviation of its judgement

    def choose(self, seen: Situation, rng: Random) -> Move:
        hand, loose, known = seen.hand, loose_cards(seen.hand), knowledge(seen)
        live = ~Cards.of(hand.pile[::-1][: self.recalls])
        hope = self.hope * (1 - self.hope_fades) ** known.turns

        def urge(card: Card) -> float:
            paired = (same_rank(BIT[card]) & loose).bit_count() > 1
            keep = hope * min(ways(card, loose, live), 4) + self.pair * paired
            danger = self.fear * ways(card, known.taken, live)
            return self.value * VALUE[card] - keep - danger + rng.gauss(0, self.slips)

        return throw_by(hand, urge)


@dataclass(frozen=True)
class Knocking:
    at: int  # the most deadwood, in the middle of a hand
    early_turns: int  # On these it knocks with any deadwood,
    short_stock: int  # and so it does with fewer cards than this in the stock.
    lapses: float = 0  # the share of its knocks that it lets go by
    moods: float = 0  # the share of hands that it plays for gin
    presses: int = 0  # With no more loose cards than this, it plays for gin.

    def goes_out(self, seen: Situation, card: Card, key: str, rng: Random) -> bool:
        hand = seen.hand
        if not hand.discards[card] or hand.stock < self.short_stock:
            return True
        in_a_mood = Random(f"mood {key} {hand.number}").random() < self.moods
        if in_a_mood or len(loose_cards(hand).minus(card)) <= self.presses:
            return False
        is_due = hand.discards[card] <= self.at or knowledge(seen).turns < self.early_turns
        return is_due and rng.random() >= self.lapses


@dataclass(frozen=True)
class Amateur:
    key: str
    kind: Kind
    throwing: Throwing
    knocking: Knocking
    taking: Taking

    def __call__(self, seen: Situation, rng: Random) -> Move:
        if seen.hand.drawn is None:
            return take_if(seen, self.taking.wants(seen, rng))
        card = best_knock(seen.hand)
        if card and self.knocking.goes_out(seen, card, self.key, rng):
            return KNOCK[card]
        return self.throwing.choose(seen, rng)


def amateur(key: str) -> Amateur:
    rng = Random(f"amateur {key}")
    pick, between = rng.choice, rng.uniform
    is_clumsy = rng.random() < 0.5
    throwing = Throwing(
        value=between(0.1, 0.8) if is_clumsy else 1,
        hope=between(0.3, 1.5) if is_clumsy else between(0.7, 3),
        hope_fades=0 if is_clumsy else pick((0, 0.08, 0.15)),
        pair=between(0, 4) if is_clumsy else pick((0, 0, 1.5)),
        fear=0 if is_clumsy else pick((0, 0.5, 1.5)),
        recalls=pick((0, 3)) if is_clumsy else pick((0, 4, 52)),
        slips=between(0.8, 2.2) if is_clumsy else between(0.2, 1.2),
    )
    early, late = pick((0, 4, 8)), pick((5, 8, 14))
    knocks, knocking = pick(
        (
            ("sits", Knocking(pick((0, 1)), pick((0, 4)), 0)),
            ("waits", Knocking(pick((0, 1)), pick((0, 4)), max(8, late))),
            ("picks", Knocking(rng.randint(3, 6), early, pick((0, late)))),
            ("hurries", Knocking(pick((8, 10, 10)), early, late)),
            ("hurries", Knocking(10, early, late, lapses=between(0, 0.25))),
            ("wavers", Knocking(10, early, pick((0, late)), lapses=between(0.3, 0.8))),
            ("wavers", Knocking(10, early, late, moods=between(0.2, 0.6))),
            ("wavers", Knocking(pick((6, 10)), early, late, presses=pick((1, 2)))),
        )
    )
    overlooks = between(0, 0.3) if is_clumsy else pick((0, 0, 0.1))
    takes, taking = pick(
        (
            ("melds", Taking(overlooks, pick((0, 0, 1)), 0)),
            ("collects", Taking(overlooks, rng.randint(2, 5), 0)),
            ("gambles", Taking(overlooks, pick((0, 0, 2)), between(0.15, 0.7))),
        )
    )
    kind = ("clumsy" if is_clumsy else "hopeful", knocks, takes)
    return Amateur(key, kind, throwing, knocking, taking)
