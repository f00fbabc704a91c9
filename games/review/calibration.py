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

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut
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
    win, gin, undercut = by_curves(fitted(), signs_of(seen), shares, goes_out)
    return win, gin if seen.hand.knock_limit else win, undercut


def by_curves(curves: Curves, signs: Signs, shares: Chances, goes_out: bool) -> Chances:
    win, gin, undercut = shares
    terms = terms_of(shares, within(signs, curves.ranges))
    if goes_out:
        undercut = _corrected(undercut, curves.undercut_now, terms)
        return 1 - undercut, gin, undercut
    win = _corrected(win, curves.win, terms)
    gin = win * _corrected(gin, curves.gin_if_won, terms)
    return win, gin, (1 - win) * _corrected(undercut, curves.undercut_if_not_won, terms)


def within(signs: Signs, ranges: Ranges) -> Signs:
    ends = (ranges[name] for name in Signs._fields)
    return Signs(
        *(min(max(sign, low), high) for sign, (low, high) in zip(signs, ends, strict=True))
    )


def terms_of(shares: Chances, signs: Signs) -> Terms:
    """A sign may count for more when the player is behind, or the opponent waits for gin."""
    win, gin, undercut = shares
    ways = {"win": win, "no win": 1 - win, "gin": gin, "other win": win - gin, "undercut": undercut}
    terms = {"constant": 1.0, "win": win, "gin": gin}
    terms |= {f"log {way}": log(share + SLIGHT) for way, share in ways.items()}
    for name, sign in signs._asdict().items():
        terms[name] = sign
        terms[f"{name} by lead"] = sign * (win - 0.5)
        terms[f"{name} by waiting"] = sign * signs.waits
    return terms


def _corrected(share: float, weights: Terms, terms: Terms) -> float:
    """What happens in every playout, or in none, is mostly settled by the rules."""
    if share in (0, 1):
        return share
    return 1 / (1 + exp(-sum(weight * terms[name] for name, weight in weights.items())))
