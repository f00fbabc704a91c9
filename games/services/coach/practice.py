"""Setting puzzles and judging the answers: the day's, the endless ones, and one's own mistakes."""

from dataclasses import dataclass
from datetime import UTC, date, timedelta

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.accounts.models import User
from games.models import Attempt, Puzzle
from games.refusals import Refusal
from games.review import Answer, Solution
from games.review.puzzles import THEMES
from games.review.report import answer_to
from games.services import locks

from .supply import lay_in_starters

# A mistake that is missed again rests so long. Solving it with the answer in mind proves nothing.
COMES_BACK_AFTER = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Mistakes:
    due: int = 0
    resting: int = 0
    solved: int = 0


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def of_the_day(day: date) -> Puzzle:
    """Today's is chosen when it is first asked for, and the themes take turns."""
    if found := Puzzle.objects.filter(day=day).first():
        return found
    if day != today():
        raise _no_such_puzzle()
    with transaction.atomic():
        locks.hold(locks.DAILY_PUZZLE)
        lay_in_starters()
        if not Puzzle.objects.filter(day=day).exists():
            unused = Puzzle.objects.filter(owner=None, day=None).order_by("pk")
            fresh = unused.filter(served_at=None)
            in_turn = fresh.filter(theme=THEMES[day.toordinal() % len(THEMES)])
            if chosen := in_turn.first() or fresh.first() or unused.last():
                unused.filter(pk=chosen.pk).update(day=day, served_at=timezone.now())
    if found := Puzzle.objects.filter(day=day).first():
        return found
    raise _no_such_puzzle()


def next_of(theme: str, user_id: int | None, after: int = 0) -> Puzzle:
    """The first that they have not answered. Whoever has caught up with the bots gets any."""
    lay_in_starters()
    of_theme = Puzzle.objects.filter(owner=None, theme=theme).exclude(day=today()).order_by("pk")
    answered = Attempt.objects.filter(user=user_id or 0, puzzle=OuterRef("pk"))
    new = of_theme.filter(~Exists(answered))
    puzzle = new.filter(pk__gt=after).first() or new.exclude(pk=after).first()
    puzzle = puzzle or of_theme.filter(pk__gt=after).first() or of_theme.first()
    if puzzle is None:
        raise _no_such_puzzle()
    if puzzle.served_at is None:
        of_theme.filter(pk=puzzle.pk).update(served_at=timezone.now())
    return puzzle


def next_mistake(user_id: int | None) -> Puzzle | None:
    return _mistakes(user_id).filter(due_at__lte=timezone.now()).order_by("-pk").first()


def load_puzzle(key: int, user_id: int | None) -> Puzzle:
    """One that nobody was shown yet may become the day's, and a mistake is its owner's alone."""
    allowed = Puzzle.objects.filter(served_at__isnull=False) | _mistakes(user_id)
    if puzzle := allowed.filter(pk=key).first():
        return puzzle
    raise _no_such_puzzle()


def solution_of(puzzle: Puzzle) -> Solution:
    return Solution.from_dict(puzzle.solution or {})


def judge(answers: tuple[Answer, ...], text: str) -> Answer:
    try:
        answer = answer_to(answers, engine.parse_move(text))
    except engine.GinError:
        answer = None
    if answer is None:
        raise Refusal("illegal_move", _("That move cannot be made in this position."))
    return answer


def note_answer(puzzle: Puzzle, user_id: int, is_right: bool, gave_up: bool = False) -> None:
    """Only a first answer counts. Giving up is a wrong one."""
    now = timezone.now()
    if puzzle.owner_id:
        due = Puzzle.objects.filter(pk=puzzle.pk, owner=user_id, due_at__lte=now)
        due.update(due_at=None if is_right else now + COMES_BACK_AFTER)
    else:
        first = Attempt(user_id=user_id, puzzle=puzzle, is_right=is_right)
        Attempt.objects.bulk_create([first], ignore_conflicts=True)
        if is_right or gave_up:
            attempts_of(user_id).filter(puzzle=puzzle).update(saw_answer=True)


def mistakes_of(user_id: int | None) -> Mistakes:
    now = timezone.now()
    counts = _mistakes(user_id).aggregate(
        due=Count("pk", filter=Q(due_at__lte=now)),
        resting=Count("pk", filter=Q(due_at__gt=now)),
        solved=Count("pk", filter=Q(due_at=None)),
    )
    return Mistakes(**counts)


def comes_back(table_id: str, number: int, index: int, user_id: int | None) -> bool:
    """Whether that move waits in their practice."""
    place = {"match": table_id, "hand": number, "index": index}
    return _mistakes(user_id).filter(**place, due_at__isnull=False).exists()


def attempts_of(user_id: int | None) -> QuerySet[Attempt]:
    return Attempt.objects.filter(user=user_id or 0)


def tally_of(attempts: QuerySet[Attempt]) -> tuple[int, int]:
    """How many were right, and how many there were."""
    counts = attempts.aggregate(right=Count("pk", filter=Q(is_right=True)), made=Count("pk"))
    return counts["right"], counts["made"]


def streak_of(user_id: int | None) -> int:
    """Days in a row with the day's puzzle right at the first try. Today may be still to come."""
    on_the_day = attempts_of(user_id).filter(puzzle__day=TruncDate("made_at", tzinfo=UTC))
    results = dict(on_the_day.values_list("puzzle__day", "is_right"))
    day = today() if today() in results else today() - timedelta(days=1)
    streak = 0
    while results.get(day - timedelta(days=streak)):
        streak += 1
    return streak


def hand_over(guest: User, account: User) -> None:
    Puzzle.objects.filter(owner=guest).update(owner=account)
    theirs = attempts_of(account.pk).values("puzzle")
    attempts_of(guest.pk).exclude(puzzle__in=theirs).update(user=account)


def _mistakes(user_id: int | None) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(owner=user_id or 0, solution__isnull=False)


def _no_such_puzzle() -> Refusal:
    return Refusal("no_puzzle", _("There is no such puzzle."), 404)
