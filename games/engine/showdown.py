"""Going out: the knocker's melds, the defender's best answer, and the points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .cards import BIT, Card, Cards, pretty
from .errors import N_, IllegalMove
from .melds import Melds, arrangements, best_melds, deadwood, extensions, is_meld, unmelded
from .rules import Rules

Outcome = Literal["knock", "gin", "big_gin", "undercut", "void"]


@dataclass(frozen=True, slots=True)
class Layoff:
    card: Card
    meld: int  # index among the knocker's melds


@dataclass(frozen=True, slots=True)
class OpenHand:
    melds: tuple[tuple[Card, ...], ...]
    unmelded: tuple[Card, ...]
    deadwood: int
    layoffs: tuple[Layoff, ...] = ()  # in an order in which they can be laid


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    winner: int | None
    points: int
    knocker: int | None
    bonus: int  # the part of `points` that is no deadwood, before any doubling
    hands: tuple[OpenHand, OpenHand]  # by seat


def knock_arrangements(cards: Cards, pile: Cards, limit: int) -> list[Melds]:
    """The ways to knock with these ten cards, best first, judged from what the knocker knows."""

    def merit(melds: Melds) -> tuple[int, int]:
        exposed = 0
        for meld in melds:
            exposed |= extensions(meld)
        return unmelded(cards, melds).value, (exposed & ~cards & ~pile).bit_count()

    return sorted((melds for melds in arrangements(cards) if merit(melds)[0] <= limit), key=merit)


def check_melds(cards: Cards, melds: Melds) -> None:
    used = 0
    for meld in melds:
        for card in meld:
            if card not in cards:
                raise IllegalMove(N_("%(card)s is not there to meld."), card=pretty(card))
            if used & BIT[card]:
                raise IllegalMove(N_("%(card)s is in two melds."), card=pretty(card))
        if not is_meld(meld):
            named = " ".join(map(pretty, meld))
            raise IllegalMove(N_("%(cards)s is neither a set nor a run."), cards=named)
        used |= meld


def show_down(
    rules: Rules, held: tuple[Cards, Cards], knocker: int, melds: Melds, doubled: bool
) -> Result:
    defender = 1 - knocker
    attack = _open(held[knocker], melds)
    defence = _defend(held[defender], melds if attack.deadwood else ())
    outcome: Outcome
    if rules.big_gin_bonus is not None and len(held[knocker]) == 11:
        outcome, winner, bonus = "big_gin", knocker, rules.big_gin_bonus
    elif not attack.deadwood:
        outcome, winner, bonus = "gin", knocker, rules.gin_bonus
    elif attack.deadwood < defence.deadwood:
        outcome, winner, bonus = "knock", knocker, 0
    else:
        outcome, winner, bonus = "undercut", defender, rules.undercut_bonus
    points = (bonus + abs(defence.deadwood - attack.deadwood)) * (2 if doubled else 1)
    hands = (defence, attack) if knocker else (attack, defence)
    return Result(outcome, winner, points, knocker, bonus, hands)


def void(held: tuple[Cards, Cards]) -> Result:
    return Result("void", None, 0, None, 0, (_defend(held[0], ()), _defend(held[1], ())))


def _open(cards: Cards, melds: Melds, layoffs: tuple[Layoff, ...] = ()) -> OpenHand:
    loose = unmelded(cards, melds)
    return OpenHand(tuple(map(tuple, melds)), tuple(loose), loose.value, layoffs)


def _defend(cards: Cards, onto: Melds) -> OpenHand:
    # Among equals the fewest lay-offs: no meld is broken up for nothing.
    kept, layoffs = min(_ways(cards, onto), key=lambda way: (deadwood(way[0]), len(way[1])))
    return _open(kept, best_melds(kept), layoffs)


def _ways(cards: Cards, onto: Melds) -> Iterator[tuple[Cards, tuple[Layoff, ...]]]:
    """Every choice of lay-offs, with the cards that it keeps."""
    if not onto:
        yield cards, ()
        return
    index = len(onto) - 1
    for kept, earlier in _ways(cards, onto[:-1]):
        for chain in _chains(kept, onto[index]):
            layoffs = tuple(Layoff(card, index) for card in chain)
            yield Cards(kept - Cards.of(chain)), earlier + layoffs


def _chains(cards: int, meld: int) -> Iterator[tuple[Card, ...]]:
    yield ()
    for card in Cards(extensions(meld) & cards):
        # Ruling out each card once tried lists every chain in one order only.
        cards &= ~BIT[card]
        for rest in _chains(cards, meld | BIT[card]):
            yield (card, *rest)
