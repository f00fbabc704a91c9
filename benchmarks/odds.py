"""Do the chances that a review states come true?

    python -m benchmarks.odds [--matches N] [--seed S]

`hard` and `medium` meet each opponent in matches to 100. The chances stated for the moves that they
made are sorted into tenths, and set against how those hands ended. The odds of playing on assume
good play, but those of a knock do not. So the baseline, which always knocks, adds its knocks.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from statistics import fmean

from games.bots import Situation, arena, kernel, situation
from games.bots.basics import deadwood_after, outs
from games.bots.seeing import knowledge
from games.engine import HandRecord, Move, Record, Rules, parse_move
from games.engine.cards import BIT, VALUE
from games.review.grading import grade
from games.review.positions import positions_of, situations_of

# The kernel's three models of an opponent were fitted to bots like the first three. The correction
# of the playouts' shares was fitted to the first seven and to "anyone", but never to the last two.
OPPONENTS = {
    "modelled": ("baseline", "medium", "hard"),
    "not modelled": ("easy", "cautious", "collector", "stubborn"),
    "never fitted": ("patient", "speculator"),
}
PLAYERS = ("hard", "medium", "baseline")
CHANCES = ("win", "gin", "undercut")
ALLOWED = 0.05
FEWEST_HANDS = 200  # in a tenth. With fewer, one in six would miss by chance alone.


@dataclass(frozen=True)
class Made:
    """A move, and how its hand ended."""

    seen: Situation
    move: Move
    index: int
    happened: tuple[bool, bool, bool]  # for each of `CHANCES`
    hand: str


@dataclass(frozen=True)
class Forecast:
    chance: str
    stated: float
    happened: bool
    hand: str


def habitual(seen: Situation, rng: Random, knocks_at: int, collects: int, whim: int) -> Move:
    """It takes upcards up to the value it `collects`, and its throws stray by `whim` points."""
    hand, held = seen.hand, knowledge(seen).held
    if hand.drawn is None:
        top = hand.pile[-1]
        fits = outs(held) & BIT[top] or VALUE[top] <= collects
        gains = fits and deadwood_after(held, BIT[top]) < (hand.deadwood or 0)
        wish = "upcard" if gains and "upcard" in hand.legal else "stock"
        return parse_move(wish if wish in hand.legal else "pass")
    card = min(hand.discards, key=lambda one: hand.discards[one] + whim * rng.random())
    best = min(hand.discards, key=hand.discards.__getitem__)
    if best in hand.knocks and (hand.discards[best] <= knocks_at or hand.stock < 8):
        return parse_move(f"knock {best}")
    return parse_move(f"discard {card}")


HABITS = {
    "cautious": partial(habitual, knocks_at=4, collects=0, whim=1),
    "collector": partial(habitual, knocks_at=7, collects=4, whim=4),
    "stubborn": partial(habitual, knocks_at=1, collects=4, whim=4),
    "speculator": partial(habitual, knocks_at=9, collects=7, whim=2),
}


def player(name: str, key: str) -> arena.Player:
    """The one named "anyone" has other habits in each match."""
    habits = HABITS.get(name)
    if name == "anyone":
        pick = Random(f"habits {key}").choice
        knocks_at, collects = pick((0, 0, 0, 1, 3, 5, 8, 10)), pick((0, 0, 0, 2, 4, 6))
        habits = partial(habitual, knocks_at=knocks_at, collects=collects, whim=pick(range(1, 6)))
    if habits is None:
        return arena.player(name)
    return lambda match, rng: habits(situation(match, match.turn or 0), rng)


def moves_of(name: str, opponent: str, seed: str, number: int) -> Iterator[Made]:
    """Those of `name` that count, in one match."""
    seat, hands = number % 2, list[HandRecord]()
    names = (opponent, name) if seat else (name, opponent)
    key = f"odds {seed} {name} {opponent} {number}"
    arena.play_match([player(each, key) for each in names], Rules(), key, hands)
    record = Record(names, Rules(), tuple(hands))
    for count, hand in enumerate(hands, 1):
        line = positions_of(record, count)[-1].sheet[-1]
        won = line.winner == seat
        happened = won, won and "gin" in line.outcome, line.outcome == "undercut" and not won
        moves = zip(situations_of(record, count), hand.moves, strict=True)
        for index, (seen, move) in enumerate(moves):
            if seen.seat == seat and (move.kind == "knock" or name != "baseline"):
                yield Made(seen, move, index, happened, f"{key} {count}")


def forecasts_of(name: str, opponent: str, seed: str, number: int) -> list[Forecast]:
    return [
        Forecast(chance, getattr(option, chance), happened, made.hand)
        for made in moves_of(name, opponent, seed, number)
        if (decision := grade(made.seen, made.move, made.index))
        for option in decision.options
        if option.move == str(made.move)
        for chance, happened in zip(CHANCES, made.happened, strict=True)
    ]


def print_tenths(title: str, forecasts: list[Forecast]) -> float:
    """Gives the largest miss. Moves of one hand share its ending, so hands are what is counted."""
    tenths = defaultdict(list)
    for each in forecasts:
        tenths[min(int(each.stated * 10), 9)].append(each)
    cells, worst = [], 0.0
    for tenth in range(10):
        hands = len({each.hand for each in tenths[tenth]})
        if hands < FEWEST_HANDS:
            cells.append(f"({hands})")
            continue
        stated = fmean(each.stated for each in tenths[tenth])
        happened = fmean(each.happened for each in tenths[tenth])
        worst = max(worst, abs(stated - happened))
        cells.append(f"{stated:.0%} → {happened:.0%} ({hands})")
    print(f"| {title} | {' | '.join(cells)} | {100 * worst:.1f} |", flush=True)
    return worst


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the review's odds.")
    parser.add_argument("--matches", type=int, default=100, help="for each player and opponent")
    parser.add_argument("--seed", default="1")
    given = parser.parse_args()
    kernel.warm()
    groups: dict[str, list[Forecast]] = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for group, opponents in OPPONENTS.items():
            for names in product(PLAYERS, opponents):
                play = partial(forecasts_of, *names, given.seed)
                for of_match in pool.map(play, range(given.matches)):
                    groups[group] += of_match
                    groups["all"] += of_match
    print("Stated → happened (hands), by tenths; then the largest miss in points.")
    misses = [
        print_tenths(f"{group}: {chance}", [one for one in groups[group] if one.chance == chance])
        for group in ("all", *OPPONENTS)
        for chance in CHANCES
    ]
    raise SystemExit(max(misses) > ALLOWED)


if __name__ == "__main__":
    main()
