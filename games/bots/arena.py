"""Matches between bots, in mirrored pairs: the same deals twice, with the seats swapped."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, variance

from games.engine import DECK, HandRecord, Match, Move, Record, Rules, replay

from .levels import choose
from .seeing import situation

MOST_HANDS = 1000  # two bots that never go out would play for ever
_Z = 1.96

Player = Callable[[Match, Random], Move]
# Seats a named bot for one match: given its name, both names by seat, and the match's seed.
Seating = Callable[[str, tuple[str, str], str], Player]


@dataclass(frozen=True, slots=True)
class Tally:
    """A mirrored pair of matches, from the first bot's side."""

    won: float  # of the two; a match without a winner counts a half
    points: int  # scored less conceded
    hands: int
    records: tuple[Record, ...] = ()


class BotFailed(Exception):
    """A player gives this in place of a move. Its text follows the bot's name in a sentence."""


@dataclass
class MatchStopped(Exception):
    """Where a bot failed, and the match up to there."""

    message: str
    number: int
    record: Record

    def __reduce__(self) -> tuple[type, tuple[str, int, Record]]:  # it crosses between processes
        return MatchStopped, (self.message, self.number, self.record)


def player(name: str) -> Player:
    def move(match: Match, rng: Random) -> Move:
        assert match.turn is not None
        return choose(name, situation(match, match.turn), rng)

    return move


def play_match(
    players: Sequence[Player], rules: Rules, seed: str, hands: list[HandRecord] | None = None
) -> Match:
    """Each hand is added to `hands`, even one that a player's error cuts short."""
    decks, choices = Random(f"decks {seed}"), Random(f"choices {seed}")
    match = Match(rules, dealer=0)
    while not match.is_over and len(match.sheet) < MOST_HANDS:
        dealer, deck, moves = match.dealer, tuple(decks.sample(DECK, len(DECK))), []
        match = match.deal(deck)
        try:
            while match.turn is not None:
                move = players[match.turn](match, choices)
                match = match.play(move)
                moves.append(move)
        finally:
            if hands is not None:
                hands.append(HandRecord(dealer, deck, tuple(moves)))
    return match


def play_pair(first: Player, second: Player, rules: Rules, seed: str) -> Tally:
    return _tally([play_match(each, rules, seed) for each in ((first, second), (second, first))])


def _tally(matches: Sequence[Match], records: Sequence[Record] = ()) -> Tally:
    won, points, hands = 0.0, 0, 0
    for seat, match in enumerate(matches):
        won += 0.5 if match.winner is None else match.winner == seat
        points += match.scores[seat] - match.scores[1 - seat]
        hands += len(match.sheet)
    return Tally(won, points, hands, tuple(records))


def _seat_by_name(name: str, _names: tuple[str, str], _seed: str) -> Player:
    return player(name)


def play_pairs(
    names: tuple[str, str],
    rules: Rules,
    seed: int,
    pairs: int,
    jobs: int,
    seating: Seating = _seat_by_name,
) -> Iterator[Tally]:
    """Each pair has a seed of its own, so the results do not depend on `jobs`."""
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from pool.map(partial(_play_named, names, rules, seed, seating), range(pairs))
    finally:
        pool.shutdown(cancel_futures=True)


def _play_named(
    names: tuple[str, str], rules: Rules, seed: int, seating: Seating, pair: int
) -> Tally:
    matches, records, pair_seed = [], [], f"{seed} {pair}"
    for number, seated in enumerate((names, (names[1], names[0])), 2 * pair + 1):
        hands: list[HandRecord] = []
        players = [seating(name, seated, pair_seed) for name in seated]
        try:
            matches.append(play_match(players, rules, pair_seed, hands))
        except BotFailed as failure:
            record = Record(seated, rules, tuple(hands))
            place = f"Match {number}, hand {len(hands)}, move {len(hands[-1].moves) + 1}"
            culprit = seated[replay(record).turn or 0]
            raise MatchStopped(f"{place}: {culprit} {failure}", number, record) from None
        records.append(Record(seated, rules, tuple(hands)))
    return _tally(matches, records)


def share_won(tallies: Sequence[Tally]) -> tuple[float, float, float]:
    """The share of matches won, and the ends of its 95% interval.

    The two matches of a pair are not independent. So this is Wilson's interval for as many
    independent matches as would give the variance found between pairs.
    """
    shares = [tally.won / 2 for tally in tallies]
    share = fmean(shares)
    spread = variance(shares) if len(shares) > 1 else 0
    count = len(shares) * (share * (1 - share) / spread if spread else 1)
    middle = (share + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    half = _Z * sqrt(share * (1 - share) / count + (_Z / (2 * count)) ** 2) / (1 + _Z**2 / count)
    return share, max(0, middle - half), min(1, middle + half)


def report(names: tuple[str, str], tallies: Sequence[Tally]) -> str:
    share, low, high = share_won(tallies)
    hands = sum(tally.hands for tally in tallies)
    points = sum(tally.points for tally in tallies) / hands
    return (
        f"{names[0]} won {share:.1%} of {2 * len(tallies)} matches against {names[1]} "
        f"(95% interval {low:.1%} to {high:.1%}), {points:+.2f} points a hand over {hands} hands."
    )
