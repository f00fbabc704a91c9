"""A match's review, added up from those of its hands."""

from collections import Counter
from collections.abc import Iterable

from .report import Decision, HandReview, HandSplit, PlayerSummary, Split, Summary

COSTLIEST = 3


def summarise(hands: Iterable[HandReview]) -> Summary:
    reviews = sorted(hands, key=lambda hand: hand.number)
    decisions = [decision for hand in reviews for decision in hand.decisions]
    finished = tuple(HandSplit(hand.number, hand.split) for hand in reviews if hand.split)
    players = _player(decisions, 0), _player(decisions, 1)
    return Summary(players, finished, _total([hand.split for hand in finished]))


def _player(decisions: list[Decision], seat: int) -> PlayerSummary:
    own = [decision for decision in decisions if decision.seat == seat]
    grades = Counter(decision.grade for decision in own)
    losses = sorted((decision for decision in own if decision.cost), key=lambda loss: -loss.cost)
    return PlayerSummary(
        graded=len(own),
        best=grades["best"],
        good=grades["good"],
        small_losses=grades["small_loss"],
        mistakes=grades["mistake"],
        given_away=round(sum((loss.cost for loss in losses if loss.grade == "mistake"), 0.0), 1),
        costliest=tuple(losses[:COSTLIEST]),
    )


def _total(splits: list[Split]) -> Split:
    return Split.of(
        points=sum(split.points for split in splits),
        deal=sum(split.deal for split in splits),
        draws=(sum(split.draws[0] for split in splits), sum(split.draws[1] for split in splits)),
        lost=(sum(split.lost[0] for split in splits), sum(split.lost[1] for split in splits)),
    )
