"""The queue of reviews. A server claims one, and stores it hand by hand while its claim lasts."""

import secrets
from dataclasses import dataclass, fields, replace
from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import engine
from games.models import Event, Move, Review
from games.refusals import Refusal
from games.review import HandOfGame, HandReview, SiteRecord
from games.review.report import EDITION
from games.review.summary import without_moves
from games.services import locks
from games.services.events.event import load_event
from games.services.playing.play import require_seat
from games.services.tables.downtime import shared_now
from games.services.tables.loading import load_table, load_to_watch
from games.services.tables.table import Table

from .meetings import hands_met_before
from .records import closed_hands, record_of

MOST_WAITING = 40
MOST_FROM_ONE_NETWORK = 4
LEASE = timedelta(seconds=15)  # after which a silent server's review goes to another

Stage = Literal["unasked", "queued", "running", "failed", "done"]


@dataclass(frozen=True, slots=True)
class Progress:
    stage: Stage
    hands: tuple[HandReview, ...] = ()  # those reviewed so far
    ahead: int = 0  # in the queue


@dataclass(frozen=True, slots=True)
class Claim:
    table_id: str
    key: str


def can_be_reviewed(table: Table) -> bool:
    return bool(table.match.sheet) and _why_not_yet(table) is None


def table_to_review(table_id: str, user_id: int | None) -> Table:
    table = load_to_watch(table_id, user_id)
    if refusal := _why_not_yet(table):
        raise refusal
    if not table.match.sheet:
        raise Refusal("no_review", _("There is no review until a hand is played to its end."), 409)
    return table


def _why_not_yet(table: Table) -> Refusal | None:
    """A review shows how a player thinks, and would coach them. The computer minds neither."""
    if _event_goes_on(table):
        return Refusal("in_play", _("Its hands can be reviewed once the whole game is over."), 409)
    if not (table.match.is_over or _is_practice(table)):
        return Refusal("in_play", _("A match between people can be reviewed once it is over."), 409)
    return None


def _is_practice(table: Table) -> bool:
    return table.options.bot is not None and table.event is None


def progress_of(table: Table) -> Progress:
    row = Review.objects.filter(pk=table.id).first()
    if row is None:
        return Progress("unasked")
    hands = tuple(map(HandReview.from_dict, row.hands))
    if hands and has_clock_moves(table):  # the first edition graded them
        played = record_of(table).hands
        hands = tuple(without_moves(hand, played[hand.number - 1].by_clock) for hand in hands)
    if row.status == Review.Status.DONE and len(hands) < closed_hands(table):
        return Progress("unasked", hands)  # the match has gone on since
    if row.status != Review.Status.WAITING:
        return Progress("done" if row.status == Review.Status.DONE else "failed", hands)
    if row.claim:
        return Progress("running", hands)
    return Progress("queued", hands, _waiting().filter(asked_at__lt=row.asked_at).count())


def has_clock_moves(table: Table) -> bool:
    return Move.objects.filter(match=table.id, by_clock=True).exists()


def why_no_room(network: str) -> Refusal | None:
    askers = list(_waiting().values_list("network", flat=True))
    if askers.count(network) >= MOST_FROM_ONE_NETWORK:
        message = _("Several reviews from your network are waiting. Ask again when one is ready.")
        return Refusal("too_many_reviews", message, 429)
    if len(askers) >= MOST_WAITING:
        message = _("The queue of reviews is full. Ask again in a few minutes.")
        return Refusal("queue_full", message, 429)
    return None


@transaction.atomic
def ask(table_id: str, user_id: int | None, network: str) -> None:
    """Asking again adds what is missing, and redoes the hands of an earlier edition."""
    table = table_to_review(table_id, user_id)
    locks.hold(locks.REVIEW_QUEUE)
    row = Review.objects.filter(pk=table.id).first()
    if row and row.status == Review.Status.WAITING:
        return
    if row and row.status == Review.Status.DONE and not _left(row, closed_hands(table)):
        return
    if refusal := why_no_room(network):
        raise refusal
    queued = {"status": Review.Status.WAITING, "asked_at": timezone.now(), "network": network}
    Review.objects.update_or_create(match_id=table.id, defaults=queued)


def ask_in_practice(table_id: str, user_id: int | None, network: str) -> None:
    """For a player's page, which asks after each hand against the computer."""
    table = load_table(table_id)
    require_seat(table, user_id)
    if not _is_practice(table):
        message = _("Only matches against the computer are reviewed hand by hand.")
        raise Refusal("no_review", message, 409)
    if table.match.sheet:
        ask(table_id, user_id, network)


def claim_next() -> Claim | None:
    """The review that has waited longest, of those that no living server holds."""
    now = shared_now()
    free = _waiting().filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    for table_id in list(free.order_by("asked_at").values_list("pk", flat=True)):
        claim = Claim(table_id, secrets.token_hex(16))
        if free.filter(pk=table_id).update(claim=claim.key, claimed_until=now + LEASE):
            return claim
    return None


def work_left(claim: Claim) -> tuple[engine.Record, list[int]]:
    """The record, and the numbers of the hands that are still to be reviewed."""
    record = record_with_history(load_table(claim.table_id))
    return record, _left(Review.objects.get(pk=claim.table_id), len(record.hands))


def _left(row: Review, closed: int) -> list[int]:
    current = {hand["number"] for hand in row.hands if hand.get("edition") == EDITION}
    return [number for number in range(1, closed + 1) if number not in current]


def record_with_history(table: Table) -> SiteRecord:
    """For working out odds. It is a long read, which showing a position can do without."""
    return replace(record_to_review(table), met_before=hands_met_before(table))


def record_to_review(table: Table) -> SiteRecord:
    record = record_of(table)
    known = {each.name: getattr(record, each.name) for each in fields(record)}
    if table.event is None or table.in_tournament:
        return SiteRecord(**known, levels=table.levels)
    event = load_event(table.event.id)
    number, players = next(
        (number, pairing.players)
        for number, pairings in enumerate(event.rounds)
        for pairing in pairings
        if pairing.table == table.id
    )
    before = event.format.standings(replace(event.progress, rounds=event.rounds[:number]))
    points = {each.player: each.points for each in before}
    return HandOfGame(
        **known,
        levels=table.levels,
        target=event.options.rules.target,
        scores=(points[players[0]], points[players[1]]),
    )


def renew(claim: Claim) -> None:
    _held(claim).update(claimed_until=shared_now() + LEASE)


def store(claim: Claim, hand: HandReview) -> bool:
    """False if the claim has passed to another server."""
    row = _held(claim).first()
    if row is None:
        return False
    hands = [*row.hands[: hand.number - 1], hand.as_dict(), *row.hands[hand.number :]]
    return bool(_held(claim).update(hands=hands, claimed_until=shared_now() + LEASE))


@transaction.atomic
def close(claim: Claim, *, failed: bool = False) -> None:
    locks.hold(locks.REVIEW_QUEUE)
    row = _held(claim).first()
    if row and not failed and len(row.hands) < closed_hands(load_table(claim.table_id)):
        # A hand ended meanwhile, and whoever asked for it found the review in the queue.
        _held(claim).update(claim="", claimed_until=None)
        return
    status = Review.Status.FAILED if failed else Review.Status.DONE
    _held(claim).update(status=status, network="", claim="", claimed_until=None)


def _event_goes_on(table: Table) -> bool:
    unfinished = Event.objects.filter(tables=table.id, finished_at=None)
    return table.is_one_hand and unfinished.exists()


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(status=Review.Status.WAITING)


def _held(claim: Claim) -> QuerySet[Review]:
    return _waiting().filter(pk=claim.table_id, claim=claim.key)
