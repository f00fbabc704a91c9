"""The page that teaches the game. Its examples give only the cards: the engine judges them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import (
    PRESETS,
    Card,
    Cards,
    Line,
    Match,
    Result,
    Rules,
    best_melds,
    deadwood,
    parse_cards,
)
from games.engine.cards import VALUE
from games.engine.showdown import OpenHand, knock_arrangements, show_down
from games.formats import FORMATS, Pairing, Progress
from games.pages.playing.forms import DEFAULT_PRESET, PARTNERS_TARGET, NewTableForm
from games.pages.presets import PRESET_HINTS, PRESET_NAMES

# The examples differ by a few cards only, so that a reader sees what made the difference.
KNOCKS = "3h 4h 5h 9c 9d 9s Js Qs Ks 5c"
GOES_GIN = "3h 4h 5h 9c 9d 9s Ts Js Qs Ks"
HOLDS_NOTHING_THAT_FITS = "2c 2d 2s 6d 7d 8d 4s 6c Qh Kd"
LAYS_OFF = "2c 2d 2s 6d 7d 8d 4s 6h 7h Kd"
UNDERCUTS = "2c 2d 2s 6d 7d 8d 3c 6h 7h Ts"
EXAMPLES = {
    "knock": (KNOCKS, HOLDS_NOTHING_THAT_FITS),
    "lay_off": (KNOCKS, LAYS_OFF),
    "gin": (GOES_GIN, LAYS_OFF),
    "undercut": (KNOCKS, UNDERCUTS),
}
# Who wins each hand of a Hollywood match, the reader being seat 0, and by how much.
HOLLYWOOD_HANDS = ((0, 25), (1, 15), (0, 45), (0, 35), (1, 30), (0, 20), (0, 50))
THREE_NAMES = ("Anna", "Boris", "Clara")
THREE_HANDS = ((0, 24), (2, 31), (1, 18), (0, 42), (0, 37))  # the winner, and by how much
PARTNERS_ROUNDS = ((12, -10), (-27, 8), (31, 26), (0, -14), (40, 29))  # yours and your partner's


@dataclass(frozen=True)
class Picture:
    """A hand lying open."""

    melds: list[list[Card]]
    loose: list[Card]
    laid_off: list[Card]
    deadwood: int

    @property
    def addition(self) -> str:
        values = [str(VALUE[card]) for card in self.loose]
        return f"{' + '.join(values)} = {self.deadwood}" if len(values) > 1 else str(self.deadwood)


@dataclass(frozen=True)
class Example:
    result: Result
    knocker: Picture
    defender: Picture

    @property
    def addition(self) -> str:
        low, high = sorted((self.knocker.deadwood, self.defender.deadwood))
        bonus = f"{self.result.bonus} + " if self.result.bonus else ""
        return f"{bonus}{high} − {low}" if low else f"{bonus}{high}"


@dataclass(frozen=True)
class HandForThree:
    winner: str
    points: int
    totals: list[int | None]  # None for whoever sits out


@dataclass(frozen=True)
class PartnersRound:
    results: list[str]  # yours, your partner's, and their sum
    totals: list[int]


def worked_examples(rules: Rules) -> dict[str, Example]:
    return {key: _judge(rules, *hands) for key, hands in EXAMPLES.items()}


def sample_hand() -> Picture:
    cards = parse_cards(HOLDS_NOTHING_THAT_FITS)
    melds = best_melds(cards)
    loose = tuple(Cards(cards - sum(melds)))
    return _picture(OpenHand(tuple(map(tuple, melds)), loose, deadwood(cards)))


def hollywood_sheet() -> list[Match]:
    """The match after each of the example's hands."""
    lines = (Line("knock", winner, points) for winner, points in HOLLYWOOD_HANDS)
    return list(accumulate(lines, Match.with_line, initial=Match(PRESETS["hollywood"], 0)))[1:]


def three_sheet(rules: Rules) -> Iterator[HandForThree]:
    three, progress = FORMATS["three"], Progress(rules)
    pairing = Pairing((0, 1), dealer=0)
    for winner, points in THREE_HANDS:
        played = _scored(pairing, -points if pairing.players.index(winner) else points)
        progress = replace(progress, rounds=(*progress.rounds, (played,)))
        totals = enumerate(_totals("three", progress))
        shown = [total if player in played.players else None for player, total in totals]
        yield HandForThree(THREE_NAMES[winner], points, shown)
        (pairing,) = three.next_round(progress, Random()) or (pairing,)


def partners_sheet(rules: Rules) -> Iterator[PartnersRound]:
    progress = Progress(replace(rules, target=PARTNERS_TARGET))
    for results in PARTNERS_ROUNDS:
        pairings = FORMATS["partners"].next_round(progress, Random()) or ()
        played = tuple(map(_scored, pairings, results))
        progress = replace(progress, rounds=(*progress.rounds, played))
        signed = [
            f"{each:+}".replace("-", "−") if each else "0" for each in (*results, sum(results))
        ]
        yield PartnersRound(signed, _totals("partners", progress)[:2])


def _scored(pairing: Pairing, points: int) -> Pairing:
    """The points are seat 0's, so a loss is negative."""
    winner = pairing.players[points < 0] if points else None
    scores = max(points, 0), max(-points, 0)
    return replace(pairing, result="win" if points else "draw", winner=winner, scores=scores)


def _totals(format: str, progress: Progress) -> list[int]:
    return [sum(column) for column in zip(*FORMATS[format].sheet(progress), strict=True)]


def _judge(rules: Rules, knocker: str, defender: str) -> Example:
    held = parse_cards(knocker), parse_cards(defender)
    melds = knock_arrangements(held[0], Cards(), rules.knock_limit)[0]
    result = show_down(rules, held, 0, melds, doubled=False)
    return Example(result, _picture(result.hands[0]), _picture(result.hands[1]))


def _picture(hand: OpenHand) -> Picture:
    return Picture(
        melds=[list(meld) for meld in hand.melds],
        loose=sorted(hand.unmelded, key=VALUE.__getitem__),
        laid_off=[layoff.card for layoff in hand.layoffs],
        deadwood=hand.deadwood,
    )


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    rules = PRESETS[DEFAULT_PRESET]
    context = {
        "rules": rules,
        "sample": sample_hand(),
        "examples": worked_examples(rules),
        "hollywood": hollywood_sheet(),
        "three_names": THREE_NAMES,
        "three": list(three_sheet(rules)),
        "partners": list(partners_sheet(rules)),
        "presets": [(name, PRESET_HINTS[key]) for key, name in PRESET_NAMES.items()],
        # House rules are explained in the very words that a host chooses them by.
        "form": NewTableForm(has_name=True),
    }
    return render(request, "rules/rules.html", context)
