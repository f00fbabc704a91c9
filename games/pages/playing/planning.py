"""Suggesting a tournament for so many people and so much time, and how long it will take.

The figures for a hand are from 150 hands of each preset between two `medium` computers, and those
for a match from 1,500 matches drawn from these hands. People's pace is assumed, not measured.
A round lasts as long as its slowest table.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from math import sqrt
from statistics import NormalDist

from games.engine import Rules
from games.formats import TOURNAMENTS
from games.formats.tournament import halvings

TURNS_A_HAND = 21  # of both players together
TARGET_A_HAND = 17  # a match to 100 takes about 100 / 17 hands
TARGET_A_DOUBLED_HAND = 21  # where spades double
HOLLYWOOD_HANDS = 4  # a player's first two wins do not count in the third game
SPREAD = 0.7  # the standard deviation of a match's length in hands, over that length's root
SPREAD_OF_FIXED_HANDS = 0.45

TURN = timedelta(seconds=10)
SHOWDOWN = timedelta(seconds=20)
BETWEEN_ROUNDS = timedelta(minutes=2)
TURNS_AN_ALLOWANCE = 8  # under a clock in days, a turn takes this part of the time allowed
A_MATCH_EVERY = timedelta(days=3.5)  # at most, for people who must agree on a time

LEAGUE = "league"  # a round robin with all its tables laid at once
TARGETS = (100, 75, 50)
FEWEST_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Wishes:
    """Whatever is empty or None is left to the suggestion."""

    people: int
    time: timedelta
    rules: Rules
    has_length: bool = False  # whether the rules' target or hands were chosen
    format: str = ""
    rounds: int | None = None
    turn_days: int | None = None
    wait: timedelta | None = None

    @property
    def is_one_sitting(self) -> bool:
        return self.time < timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Plan:
    wishes: Wishes
    format: str
    rounds: int
    rules: Rules

    @property
    def wait(self) -> timedelta:
        """For a match to begin."""
        time = self.wishes.time
        if self.wishes.wait or self.format == LEAGUE:
            return self.wishes.wait or time
        if self.wishes.is_one_sitting:
            return timedelta(minutes=5)
        return timedelta(max(time.days // self.rounds, 1))

    @property
    def hands(self) -> float:
        rules = self.rules
        a_hand = TARGET_A_DOUBLED_HAND if rules.spades_double else TARGET_A_HAND
        return rules.hands or rules.target / a_hand + HOLLYWOOD_HANDS * rules.hollywood

    @property
    def match_time(self) -> timedelta:
        return self._playing(self.hands)

    @property
    def duration(self) -> timedelta:
        wishes = self.wishes
        in_turn = 1 if self.format == LEAGUE else self.rounds
        if not wishes.is_one_sitting and not wishes.turn_days:
            return in_turn * self.wait  # someone always leaves it to the last day
        rounds = in_turn if wishes.turn_days else self.rounds
        halved = self.format == "knockout"
        tables = (max(wishes.people // 2 ** (1 + each * halved), 1) for each in range(rounds))
        return sum((self._slowest(count) + BETWEEN_ROUNDS for count in tables), timedelta())

    @property
    def fits(self) -> bool:
        is_rushed = (
            not self.wishes.is_one_sitting and self.rounds * A_MATCH_EVERY > self.wishes.time
        )
        return self.duration <= self.wishes.time and not is_rushed

    def _slowest(self, tables: int) -> timedelta:
        spread = (SPREAD_OF_FIXED_HANDS if self.rules.hands else SPREAD) * sqrt(self.hands)
        greatest = NormalDist().inv_cdf((tables - 0.375) / (tables + 0.25))  # Blom's estimate
        return self._playing(self.hands + greatest * spread)

    def _playing(self, hands: float) -> timedelta:
        turn = timedelta(self.wishes.turn_days or 0) / TURNS_AN_ALLOWANCE or TURN
        return hands * (TURNS_A_HAND * turn + SHOWDOWN)


def real_format(format: str) -> str:
    return "round_robin" if format == LEAGUE else format


def takes(format: str, people: int) -> bool:
    tournament = TOURNAMENTS[real_format(format)]
    return tournament.fewest <= people <= tournament.places


def suggest(wishes: Wishes) -> Plan:
    """The fullest plan that fits the time, or else the shortest. A chosen format must take them."""
    plans = list(_plans(wishes))
    shortest = min(plans, key=lambda plan: (plan.duration, plan.rounds))
    return next((plan for plan in plans if plan.fits), shortest)


def _plans(wishes: Wishes) -> Iterator[Plan]:
    """The best first. A knockout sends half the room home, so it is suggested only to two."""
    people = wishes.people
    usual = ["round_robin" if wishes.is_one_sitting else LEAGUE, "swiss"]
    formats = [each for each in usual if takes(each, people)] or ["knockout"]
    if wishes.format or (wishes.rounds and "swiss" in formats):
        formats = [wishes.format or "swiss"]
    lengths = [replace(wishes.rules, target=each) for each in TARGETS]
    if wishes.has_length:
        lengths = [wishes.rules]

    def plan(format: str, asked: int, rules: Rules) -> Plan:
        rounds = TOURNAMENTS[real_format(format)].rounds_for(people, wishes.rounds or asked)
        return Plan(wishes, format, rounds, rules)

    enough = halvings(people)
    for rules in lengths:
        yield from (plan(each, asked, rules) for each in formats for asked in (enough + 1, enough))
    if "swiss" in formats:
        yield from (plan("swiss", n, lengths[-1]) for n in range(enough, FEWEST_ROUNDS - 1, -1))
