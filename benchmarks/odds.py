"""Do the chances that a review states come true?

    python -m benchmarks.odds [--matches N] [--seed S] [--rules PRESET]

`hard` and `medium` meet each opponent in matches to 100. The chances stated for the moves that they
made are sorted into tenths, and set against how those hands ended. The odds of playing on assume
good play, but those of a knock do not. So the baseline, which always knocks, adds its knocks.
Each pair plays three matches, as on a site: they begin as strangers, and then have met before.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, product
from math import inf
from statistics import fmean

from benchmarks.characters import CHARACTERS
from benchmarks.opponents import HABITS, player
from benchmarks.strangers import STRANGERS
from benchmarks.visitors import VISITORS
from games.bots import LEVELS, Situation, arena, kernel, situation
from games.bots.styles import HANDS_RECALLED
from games.engine import HandRecord, HandView, Move, Record, Rules, positions, view
from games.engine.rules import PRESETS
from games.review.grading import grade
from games.review.positions import last_hands

COMPUTER, NOT_MODELLED = "the computer", "not modelled"
OPPONENTS = {
    COMPUTER: LEVELS,  # The review is told the level, as it is on a site.
    "modelled": ("baseline", "medium", "hard"),  # taken for people, as are all that follow
    # No match of theirs went into a fit. But the fit's bots resemble all except the visitors.
    NOT_MODELLED: ("patient", *HABITS, *CHARACTERS, *STRANGERS, *VISITORS),
}
PLAYERS = ("hard", "medium", "baseline")
MORE_KNOCKS = 6  # Risky knocks are rare, so for undercuts the baseline plays this many times over.
MEETINGS = 3  # of one pair, before they are strangers again
CLASSIC = Rules()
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
    has_met: bool


@dataclass(frozen=True, slots=True)
class Forecast:
    chance: str
    stated: float
    happened: bool
    hand: str
    player: str
    opponent: str
    has_met: bool = False


def key_of(name: str, opponent: str, seed: str, number: int) -> str:
    return f"odds {seed} {name} {opponent} {number}"


def moves_of(
    name: str, opponent: str, seed: str, first: int, rules: Rules = CLASSIC, meetings: int = 1
) -> Iterator[Made]:
    """Those of `name` that count, in the matches of one pair, which swap seats each time."""
    records: list[Record] = []
    for number in range(first, first + meetings):
        seat, hands = number % 2, list[HandRecord]()
        names = (opponent, name) if seat else (name, opponent)
        key = key_of(name, opponent, seed, number)
        arena.play_match([player(each, key) for each in names], rules, key, hands)
        met = tuple(
            hand
            for earlier, record in enumerate(records, first)
            for hand in last_hands(record, HANDS_RECALLED, swap_seats=earlier % 2 != seat)
        )
        records.append(Record(names, rules, tuple(hands)))
        yield from _moves_in(records[-1], seat, key, met)


def _moves_in(record: Record, seat: int, key: str, met: tuple[HandView, ...]) -> Iterator[Made]:
    earlier = list(met)
    played = islice(positions(record), 1, None)  # One pass: `situations_of` replays for each hand.
    for count, hand in enumerate(record.hands, 1):
        *before, end = islice(played, len(hand.moves) + 1)
        line, recalled = end.sheet[-1], tuple(earlier[-HANDS_RECALLED:])
        won = line.winner == seat
        happened = won, won and "gin" in line.outcome, line.outcome == "undercut" and not won
        for index, (match, move) in enumerate(zip(before, hand.moves, strict=True)):
            if match.turn == seat and (move.kind == "knock" or record.players[seat] != "baseline"):
                seen = replace(situation(match, seat), earlier=recalled)
                yield Made(seen, move, index, happened, f"{key} {count}", bool(met))
        earlier += filter(None, [view(end, None)])


def forecasts_of(
    name: str, opponent: str, level: str | None, rules: Rules, seed: str, first: int
) -> list[Forecast]:
    forecasts = []
    for made in moves_of(name, opponent, seed, first, rules, MEETINGS):
        seen = replace(made.seen, opponent_level=level)
        decision = grade(seen, made.move, made.index, can_retry=False)
        about = made.hand, name, opponent, made.has_met
        forecasts += [
            Forecast(chance, getattr(option, chance), happened, *about)
            for option in (decision.options if decision else ())
            if option.move == str(made.move)
            for chance, happened in zip(CHANCES, made.happened, strict=True)
        ]
    return forecasts


def forecasts_against(group: str, matches: int, rules: Rules, seed: str) -> list[Forecast]:
    forecasts: list[Forecast] = []
    with ProcessPoolExecutor() as pool:
        for name, opponent in product(PLAYERS, OPPONENTS[group]):
            level = opponent if group == COMPUTER else None
            play = partial(forecasts_of, name, opponent, level, rules, f"{seed} {group}")
            firsts = range(0, matches * (MORE_KNOCKS if name == "baseline" else 1), MEETINGS)
            for first, found in zip(firsts, pool.map(play, firsts), strict=True):
                forecasts += (one for one in found if first < matches or one.chance == "undercut")
    return forecasts


def print_tenths(title: str, forecasts: list[Forecast]) -> float:
    """Gives the largest miss. Moves of one hand share its ending, so hands are what is counted."""
    tenths = defaultdict(list)
    for each in forecasts:
        tenths[min(int(each.stated * 10), 9)].append(each)
    cells, misses = [], []
    for tenth in range(10):
        hands = len({each.hand for each in tenths[tenth]})
        if hands < FEWEST_HANDS:
            cells.append(f"({hands})")
            continue
        stated = fmean(each.stated for each in tenths[tenth])
        happened = fmean(each.happened for each in tenths[tenth])
        misses.append(abs(stated - happened))
        cells.append(f"{stated:.0%} → {happened:.0%} ({hands})")
    worst = max(misses, default=inf)  # A run too small to judge does not pass.
    print(f"| {title} | {' | '.join(cells)} | {100 * worst:.1f} |", flush=True)
    return worst


def print_chances(title: str, forecasts: list[Forecast]) -> float:
    return max(
        print_tenths(f"{title}: {chance}", [one for one in forecasts if one.chance == chance])
        for chance in CHANCES
    )


def report(groups: dict[str, list[Forecast]]) -> bool:
    """Whether every group keeps within the bound.

    No odds can against each person alone: two who play alike until one of them knocks get the same
    chances, and other endings.
    """
    print("Stated → happened (hands), by tenths; then the largest miss in points.")
    judged = {"all": list(chain.from_iterable(groups.values()))} | groups
    worst = max(print_chances(group, forecasts) for group, forecasts in judged.items())
    print("The parts of those groups, which are not held to the bound:")
    good = [one for one in judged["all"] if one.player != "baseline"]
    print_chances("all, without the baseline's knocks", good)
    print_chances("visitors", [one for one in groups[NOT_MODELLED] if one.opponent in VISITORS])
    for group, forecasts in judged.items():
        print_chances(f"{group}, first meetings", [one for one in forecasts if not one.has_met])
    for group, forecasts in groups.items():
        for name in OPPONENTS[group]:
            print_chances(f"{group}, {name}", [one for one in forecasts if one.opponent == name])
    return worst <= ALLOWED


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the review's odds.")
    parser.add_argument("--matches", type=int, default=324, help="for each player and opponent")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    given = parser.parse_args()
    kernel.warm()
    asked = given.matches, PRESETS[given.rules], given.seed
    groups = {group: forecasts_against(group, *asked) for group in OPPONENTS}
    raise SystemExit(not report(groups))


if __name__ == "__main__":
    main()
