"""From the shares of the playouts to the chances that a review states.

Playouts are too sure of a lead, and their opponents are all of three models. So against each kind
of player, a chance comes from a logistic curve of the shares and the signs, and the kinds are
weighed by how likely the opponent is to be of each. `python -m benchmarks.fit_odds` fits all this
to hands between bots, and `python -m benchmarks.odds` checks it. No grade depends on it.
"""

from functools import cache
from math import log
from pathlib import Path

import msgspec
import numpy as np

from games.bots import Situation

from .kinds import HAS_TRAIT, Evidence, Numbers, kinds_believed, like_the_fit
from .signs import Signs, signs_of

CURVES_FILE = Path(__file__).with_name("curves.json")
SLIGHT = 0.004  # about half of one playout. It keeps the log of a share of 0 finite.
LAST_DRAW = 3  # cards in the stock
LAST_TURNS = 4  # over which the curves fade out
TOO_SURE = 0.04  # The curves overstate a likely gin, by about this times the cube of its chance.

Chances = tuple[float, float, float]  # of winning, going gin, and being undercut
WIN, GIN, UNDERCUT = range(3)
Curve = dict[str, list[float]]  # what each term adds to some log odds, for each of `TRAITS`
Ranges = dict[str, tuple[float, float]]


class Curves(msgspec.Struct):
    win: Curve
    gin_if_won: Curve
    undercut_if_not_won: Curve
    undercut_now: Curve
    # Of each sign, as the fit saw it. A person may play like no bot, and the curves must stay sane.
    ranges: Ranges
    hand_in_play: Evidence
    hand_ended: Evidence


@cache
def fitted() -> Curves:
    return msgspec.json.decode(CURVES_FILE.read_bytes(), type=Curves)


class Correction:
    """For all the moves of one position."""

    def __init__(self, seen: Situation) -> None:
        self._hand, self._curves, self._signs = seen.hand, fitted(), signs_of(seen)
        self._kinds = kinds_believed(seen, self._curves.hand_in_play, self._curves.hand_ended)

    def stated(self, shares: Chances, goes_out: bool) -> Chances:
        curved = (float(self._kinds @ each) for each in self._by_kind(shares, goes_out))
        # With a draw or two left, habits hardly matter and the playouts are the truer guide.
        trust = 1.0 if goes_out else min(1, max(0, self._hand.stock - LAST_DRAW) / LAST_TURNS)
        trust *= like_the_fit(self._hand)
        pairs = zip(shares, curved, strict=True)
        win, gin, undercut = (round(share + trust * (chance - share), 9) for share, chance in pairs)
        return win, gin, undercut

    def _by_kind(self, shares: Chances, goes_out: bool) -> tuple[Numbers, Numbers, Numbers]:
        curves = self._curves
        terms = terms_of(shares, within(self._signs, curves.ranges))

        def corrected(chance: int, curve: Curve) -> Numbers:
            if is_settled(chance, self._signs, shares, goes_out):
                return np.full(len(HAS_TRAIT), shares[chance], float)
            by_trait = np.array([terms[name] for name in curve]) @ list(curve.values())
            return np.asarray(1 / (1 + np.exp(-HAS_TRAIT @ by_trait)))

        if goes_out:
            undercut = corrected(UNDERCUT, curves.undercut_now)
            return 1 - undercut, np.full_like(undercut, shares[GIN]), undercut
        win = corrected(WIN, curves.win)
        gin = win * corrected(GIN, curves.gin_if_won)
        if shares[GIN] < 1:
            gin -= TOO_SURE * gin**3
        return win, gin, (1 - win) * corrected(UNDERCUT, curves.undercut_if_not_won)


def is_settled(chance: int, signs: Signs, shares: Chances, goes_out: bool) -> bool:
    """While a hand has far to go, even what no playout showed can still happen."""
    return shares[chance] in (0, 1) and bool(goes_out or signs.short_stock or shares[GIN] == 1)


def within(signs: Signs, ranges: Ranges) -> Signs:
    ends = (ranges[name] for name in Signs._fields)
    return Signs(
        *(min(max(sign, low), high) for sign, (low, high) in zip(signs, ends, strict=True))
    )


def terms_of(shares: Chances, signs: Signs) -> dict[str, float]:
    win, gin, undercut = shares
    ways = {"win": win, "no win": 1 - win, "gin": gin, "other win": win - gin, "undercut": undercut}
    logs = {f"log {way}": log(share + SLIGHT) for way, share in ways.items()}
    terms = {"constant": 1.0, "win": win, "gin": gin} | logs | signs._asdict()
    early = (signs.stock - 20) / 10  # The same shares mean less while a hand has far to go.
    timed = ("log win", "log no win", "log gin", "log undercut", "our_deadwood")
    terms |= {f"{name}, early": terms[name] * early for name in timed}
    return terms | {
        "early squared": early**2,
        "log gin, may knock": logs["log gin"] * signs.may_knock,
    }
