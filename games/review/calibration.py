"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three kinds. So each chance comes
from a logistic curve of the shares and of the opponent's signs. `python -m benchmarks.fit_odds`
fits the curves to how hands between bots really ended, and `python -m benchmarks.odds` checks them
on other deals. No grade depends on them.
"""

from functools import cache
from math import exp, log
from pathlib import Path

import msgspec

from games.bots import Situation

from .signs import Signs, signs_of

CURVES_FILE = Path(__file__).with_name("curves.json")
SLIGHT = 0.004  # about half of one playout. It keeps the log of a share of 0 finite.
LAST_DRAW = 3  # cards in the stock
LAST_TURNS = 4  # over which the curves fade out

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut
WIN, GIN, UNDERCUT = range(3)
Terms = dict[str, float]
Ranges = dict[str, tuple[float, float]]


class Curves(msgspec.Struct):
    """What each term adds to some log odds."""

    win: Terms
    gin_if_won: Terms
    undercut_if_not_won: Terms
    undercut_now: Terms
    # Of each sign, as the fit saw it. A person may play like no bot, and the curves must stay sane.
    ranges: Ranges


@cache
def fitted() -> Curves:
    return msgspec.json.decode(CURVES_FILE.read_bytes(), type=Curves)


def stated(seen: Situation, shares: Chances, goes_out: bool) -> Chances:
    curved = by_curves(fitted(), signs_of(seen), shares, goes_out)
    # With a draw or two left, habits hardly matter and the playouts are the truer guide.
    trust = 1 if goes_out else min(1, max(0, seen.hand.stock - LAST_DRAW) / LAST_TURNS)
    pairs = zip(shares, curved, strict=True)
    win, gin, undercut = (share + trust * (chance - share) for share, chance in pairs)
    return (win, gin, undercut) if seen.hand.knock_limit else (win, win, 0)


def by_curves(curves: Curves, signs: Signs, shares: Chances, goes_out: bool) -> Chances:
    terms = terms_of(shares, within(signs, curves.ranges))

    def corrected(chance: int, weights: Terms) -> float:
        if is_settled(chance, signs, shares, goes_out):
            return shares[chance]
        return 1 / (1 + exp(-sum(weight * terms[name] for name, weight in weights.items())))

    if goes_out:
        undercut = corrected(UNDERCUT, curves.undercut_now)
        return 1 - undercut, shares[GIN], undercut
    win = corrected(WIN, curves.win)
    gin = win * corrected(GIN, curves.gin_if_won)
    return win, gin, (1 - win) * corrected(UNDERCUT, curves.undercut_if_not_won)


def is_settled(chance: int, signs: Signs, shares: Chances, goes_out: bool) -> bool:
    """While a hand has far to go, even what no playout showed can still happen."""
    return shares[chance] in (0, 1) and bool(goes_out or signs.short_stock or shares[GIN] == 1)


def within(signs: Signs, ranges: Ranges) -> Signs:
    ends = (ranges[name] for name in Signs._fields)
    return Signs(
        *(min(max(sign, low), high) for sign, (low, high) in zip(signs, ends, strict=True))
    )


def terms_of(shares: Chances, signs: Signs) -> Terms:
    """A sign may count for more when a win is unlikely, or the opponent waits for gin."""
    win, gin, undercut = shares
    ways = {"win": win, "no win": 1 - win, "gin": gin, "other win": win - gin, "undercut": undercut}
    terms = {"constant": 1.0, "win": win, "gin": gin}
    terms |= {f"log {way}": log(share + SLIGHT) for way, share in ways.items()}
    for name, sign in signs._asdict().items():
        terms[name] = sign
        terms[f"{name} by win"] = sign * (win - 0.5)
        terms[f"{name} by waiting"] = sign * signs.waits
    return terms
