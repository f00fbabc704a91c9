"""Where puzzles come from: the bots' own play, and the mistakes that reviews find."""

import logging
from collections import Counter
from pathlib import Path

import msgspec
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import review
from games.engine import Record, Rules, replay
from games.models import Puzzle
from games.review.puzzles import CLEAR, THEMES
from games.review.report import Theme
from games.review.summary import losses
from games.services.history.reviews import record_with_history
from games.services.tables.loading import load_table

from .positions import position_before

log = logging.getLogger(__name__)

STARTERS = Path(__file__).with_name("starters.json")  # scripts/make_puzzles.py writes it
IN_RESERVE = 10  # of each theme, that nobody has seen yet
MOST_MADE = 15_000  # After so many, they come round again.
MOST_FROM_A_HAND = 2
MOST_TRIED = 6  # losses of one hand, as some have no clear answer
MOST_MISTAKES = 200  # of one player's, solved or not; the oldest make room


def lay_in_starters() -> None:
    """A new site has these at once, where making its own would first take a minute to compile."""
    if not Puzzle.objects.filter(owner=None).exists():
        starters = msgspec.json.decode(STARTERS.read_bytes())
        rows = (_row(source, review.Puzzle.from_dict(each)) for source, each in starters.items())
        Puzzle.objects.bulk_create(rows, ignore_conflicts=True)


def theme_in_demand() -> Theme | None:
    """None at a site where nobody has opened a puzzle, which so never starts a search for one."""
    made = Puzzle.objects.filter(owner=None)
    fresh = Counter(made.filter(served_at=None).values_list("theme", flat=True))
    theme = min(THEMES, key=fresh.__getitem__)
    return theme if fresh[theme] < IN_RESERVE and 0 < made.count() < MOST_MADE else None


def add(source: str, puzzle: review.Puzzle) -> None:
    _row(source, puzzle).save()


def _row(source: str, puzzle: review.Puzzle) -> Puzzle:
    record = Record(("", ""), Rules(), (puzzle.hand,))
    seat = replay(record).turn or 0
    return Puzzle(
        source=source,
        theme=puzzle.solution.theme,
        position=position_before(record, 1, len(puzzle.hand.moves), seat),
        solution=puzzle.solution.as_dict(),
    )


@transaction.atomic
def collect_mistakes(table_id: str, record: Record, hand: review.HandReview) -> None:
    """They are kept from their owners until `settle` has found a clear answer."""
    for seat, owner_id in enumerate(load_table(table_id).user_ids):
        lost = losses(hand.decisions, seat) if owner_id else []
        worst = [loss for loss in lost if loss.cost >= CLEAR and loss.answers][:MOST_TRIED]
        rows = [
            Puzzle(
                source=f"{table_id} {hand.number} {loss.index}",
                theme=loss.kind,
                position=position_before(record, hand.number, loss.index, seat),
                owner_id=owner_id,
                match_id=table_id,
                hand=hand.number,
                index=loss.index,
                due_at=timezone.now(),
            )
            for loss in reversed(worst)  # The newest is solved first, and set first.
        ]
        if rows:
            Puzzle.objects.bulk_create(rows, ignore_conflicts=True)
            _keep_newest(
                Puzzle.objects.filter(owner=owner_id, solution__isnull=True), MOST_MISTAKES
            )


def mistake_to_solve() -> tuple[int, Record, int, int] | None:
    """Its key and its place. Two servers may both solve it, and then agree."""
    unsolved = Puzzle.objects.filter(solution__isnull=True).order_by("-pk")
    while place := unsolved.values_list("pk", "match", "hand", "index").first():
        key, table_id, number, index = place
        try:
            return key, record_with_history(load_table(table_id)), number or 1, index or 0
        except DatabaseError:
            raise
        except Exception as error:  # Left there, it would stand before every other puzzle.
            log.warning("A mistake in match %s cannot be read: %r", table_id, error)
            settle(key, None)
    return None


def settle(key: int, solution: review.Solution | None) -> None:
    row = Puzzle.objects.filter(pk=key, solution__isnull=True)
    if not solution:
        row.delete()
    elif mistake := row.first():
        own = Puzzle.objects.filter(owner=mistake.owner_id)
        of_hand = own.filter(match=mistake.match_id, hand=mistake.hand)
        kept = of_hand.filter(solution__isnull=False)
        if kept.count() < MOST_FROM_A_HAND:
            row.update(solution=solution.as_dict())
        if kept.count() >= MOST_FROM_A_HAND:
            of_hand.filter(solution__isnull=True).delete()
        _keep_newest(own.filter(solution__isnull=False), MOST_MISTAKES)


def _keep_newest(mistakes: QuerySet[Puzzle], count: int) -> None:
    older = mistakes.order_by("-pk").values_list("pk", flat=True)[count:]
    Puzzle.objects.filter(pk__in=list(older)).delete()
