"""A match's review, added up from those of its hands."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from games.engine import Pair

from .report import Decision, HandReview, HandSplit, PlayerSummary, Split, Summary

COSTLIEST = 3


def summarise(hands: Iterable[HandReview]) -> Summary:
    reviews = sorted(hands, key=lambda hand: hand.number)
    decisions = [decision for hand in reviews for decision in hand.decisions]
    finished = tuple(HandSplit(hand.number, hand.split) for hand in reviews if hand.split)
    players = _player(decisions, 0), _player(decisions, 1)
    return Summary(players, finished, _total([hand.split for hand in finished]))


def losses(decisions: Iterable[Decision], seat: int) -> list[Decision]:
    """A seat's small losses and mistakes, worst first.

    A hand ends only once, so of its chances to go out that were let go only the dearest counts.
    """
    counted: dict[tuple[int, int | None], Decision] = {}
    for loss in sorted(decisions, key=lambda decision: -decision.cost):
        if loss.seat == seat and loss.better:
            played_on = loss.move.startswith("discard") and not loss.better.startswith("discard")
            counted.setdefault((loss.hand, None if played_on else loss.index), loss)
    return list(counted.values())


def points_lost(decisions: Sequence[Decision]) -> Pair:
    first, second = (round(sum(loss.cost for loss in losses(decisions, seat))) for seat in (0, 1))
    return first, second


def without_moves(hand: HandReview, indexes: Collection[int]) -> HandReview:
    """As if these moves had not been graded: what they cost becomes unexplained."""
    if hand.split is None:
        return hand
    kept = tuple(decision for decision in hand.decisions if decision.index not in indexes)
    split = Split.of(hand.split.points, hand.split.deal, hand.split.draws, points_lost(kept))
    return HandReview(hand.number, kept, split, hand.edition)


def _player(decisions: list[Decision], seat: int) -> PlayerSummary:
    own = [decision for decision in decisions if decision.seat == seat]
    grades = Counter(decision.grade for decision in own)
    lost = losses(own, seat)
    return PlayerSummary(
        graded=len(own),
        best=grades["best"],
        good=grades["good"],
        small_losses=grades["small_loss"],
        mistakes=grades["mistake"],
        given_away=round(sum((loss.cost for loss in lost if loss.grade == "mistake"), 0.0), 1),
        costliest=tuple(lost[:COSTLIEST]),
    )


def _total(splits: list[Split]) -> Split:
    return Split.of(
        points=sum(split.points for split in splits),
        deal=sum(split.deal for split in splits),
        draws=(sum(split.draws[0] for split in splits), sum(split.draws[1] for split in splits)),
        lost=(sum(split.lost[0] for split in splits), sum(split.lost[1] for split in splits)),
    )
