"""Does the review tell skill from luck, and what does it cost?

    python -m benchmarks.review [--matches N] [--seed S]

Each bot plays matches to 100 against the baseline, in both seats by turns, and all are reviewed.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, linear_regression, median, stdev
from time import process_time

from games.bots import arena, kernel
from games.engine import DECK, HandRecord, Match, Record, Rules
from games.review import Summary, review_hand, summarise

BOTS = ("random", "easy", "baseline", "medium")
OPPONENT = "baseline"
STRENGTH_PAIRS = 60  # of matches, unreviewed, which give the true order


@dataclass(frozen=True)
class Reviewed:
    summary: Summary
    seat: int  # of the bot that is judged
    seconds: float


def play_record(names: tuple[str, str], rules: Rules, seed: str, most_hands: int = 100) -> Record:
    rng = Random(seed)
    match = Match(rules, dealer=rng.randrange(2))
    hands: list[HandRecord] = []
    while not match.is_over and len(hands) < most_hands:
        dealer, deck, moves = match.dealer, tuple(rng.sample(DECK, len(DECK))), []
        match = match.deal(deck)
        while match.turn is not None:
            match = match.play(arena.player(names[match.turn])(match, rng))
            assert match.hand is not None
            assert match.hand.last_move is not None
            moves.append(match.hand.last_move)
        hands.append(HandRecord(dealer, deck, tuple(moves)))
    return Record(names, rules, tuple(hands))


def review_match(name: str, seat: int, seed: str) -> Reviewed:
    record = play_record((OPPONENT, name) if seat else (name, OPPONENT), Rules(), seed)
    start = process_time()
    summary = summarise(review_hand(record, hand + 1) for hand in range(len(record.hands)))
    return Reviewed(summary, seat, process_time() - start)


def points_a_hand(name: str, seed: int) -> float:
    players = arena.player(name), arena.player(OPPONENT)
    pairs = [arena.play_pair(*players, Rules(), f"{seed} {n}") for n in range(STRENGTH_PAIRS)]
    return sum(pair.points for pair in pairs) / sum(pair.hands for pair in pairs)


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and half the width of its 95% interval."""
    return fmean(values), 1.96 * stdev(values) / sqrt(len(values))


def shown(values: Sequence[float]) -> str:
    return "{:.1f} ± {:.1f}".format(*interval(values))


def print_ranking(matches: dict[str, list[Reviewed]], seed: int) -> bool:
    print("bot | true points a hand | hands | lost a hand | by mistakes alone | mistakes a hand")
    strength, lost = {}, {}
    for name, reviews in matches.items():
        losses = [hand.split.lost[one.seat] for one in reviews for hand in one.summary.hands]
        players = [one.summary.players[one.seat] for one in reviews]
        strength[name], lost[name] = points_a_hand(name, seed), fmean(losses)
        given_away = sum(player.given_away for player in players) / len(losses)
        mistakes = sum(player.mistakes for player in players) / len(losses)
        print(
            f"{name} | {strength[name]:+.1f} | {len(losses)} | {shown(losses)} | "
            f"{given_away:.1f} | {mistakes:.2f}"
        )
    order = sorted(strength, key=strength.__getitem__)
    is_right = all(lost[weaker] > lost[stronger] for weaker, stronger in pairwise(order))
    print(f"The true order is {' < '.join(order)}. The review agrees: {is_right}.")
    return is_right


def print_luck(reviews: list[Reviewed]) -> bool:
    """From the side of the bot that is judged, where a bias towards skill would show."""
    splits = [(hand.split, 1 - 2 * one.seat) for one in reviews for hand in one.summary.hands]
    luck = [split.luck * sign for split, sign in splits]
    print(f"Luck a hand over {len(luck)} hands: {shown(luck)}.")
    points = [split.points * sign for split, sign in splits]
    less_decisions = [(split.points - split.decisions) * sign for split, sign in splits]
    unexplained = [split.unexplained * sign for split, sign in splits]
    print(f"Points scored for a point of luck: {linear_regression(luck, less_decisions)[0]:.2f}.")
    print(
        f"Standard deviation of a hand's points: {stdev(points):.1f}, "
        f"and of their unexplained part: {stdev(unexplained):.1f}."
    )
    mean, half = interval(luck)
    return abs(mean) <= half


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the review.")
    parser.add_argument("--matches", type=int, default=16, help="for each bot")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    kernel.warm()
    matches = {
        name: [review_match(name, n % 2, f"{given.seed} {name} {n}") for n in range(given.matches)]
        for name in BOTS
    }
    reviews = [one for reviews in matches.values() for one in reviews]
    is_ranked, is_fair = print_ranking(matches, given.seed), print_luck(reviews)
    seconds = [one.seconds for one in reviews]
    print(f"CPU a match: median {median(seconds):.1f} s, most {max(seconds):.1f} s.")
    raise SystemExit(not (is_ranked and is_fair and max(seconds) <= 10))


if __name__ == "__main__":
    main()
