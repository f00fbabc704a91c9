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
from games.review import HandOfGame, HandReview
from games.review.summary import without_moves
from games.services import locks
from games.services.events.event import load_event
from games.services.tables.downtime import shared_now
from games.services.tables.loading import load_table, load_to_watch
from games.services.tables.table import Table

from .records import record_of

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
    """Never during a match: a review shows what a player held, and how they think."""
    return table.match.is_over and bool(table.match.sheet) and not _event_goes_on(table)


def table_to_review(table_id: str, user_id: int | None) -> Table:
    table = load_to_watch(table_id, user_id)
    if _event_goes_on(table):
        raise Refusal("in_play", _("Its hands can be reviewed once the whole game is over."), 409)
    if not can_be_reviewed(table):
        message = _("A match can be reviewed once it is over, if a hand was played to its end.")
        raise Refusal("no_review", message, 409)
    return table


def progress_of(table: Table) -> Progress:
    row = Review.objects.filter(pk=table.id).first()
    if row is None:
        return Progress("unasked")
    hands = tuple(map(HandReview.from_dict, row.hands))
    if hands and has_clock_moves(table):  # older reviews graded them, and are never recomputed
        played = record_of(table).hands
        hands = tuple(without_moves(hand, played[hand.number - 1].by_clock) for hand in hands)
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
    """Asking again changes nothing, unless the review failed: then it goes on where it stopped."""
    table = table_to_review(table_id, user_id)
    locks.hold(locks.REVIEW_QUEUE)
    if Review.objects.filter(pk=table.id).exclude(status=Review.Status.FAILED).exists():
        return
    if refusal := why_no_room(network):
        raise refusal
    queued = {"status": Review.Status.WAITING, "asked_at": timezone.now(), "network": network}
    Review.objects.update_or_create(match_id=table.id, defaults=queued)


def claim_next() -> Claim | None:
    """The review that has waited longest, of those that no living server holds."""
    now = shared_now()
    free = _waiting().filter(Q(claimed_until=None) | Q(claimed_until__lt=now))
    for table_id in list(free.order_by("asked_at").values_list("pk", flat=True)):
        claim = Claim(table_id, secrets.token_hex(16))
        if free.filter(pk=table_id).update(claim=claim.key, claimed_until=now + LEASE):
            return claim
    return None


def work_left(claim: Claim) -> tuple[engine.Record, range]:
    """The record, and the numbers of the hands that are still to be reviewed."""
    record = record_to_review(load_table(claim.table_id))
    done = len(Review.objects.get(pk=claim.table_id).hands)
    return record, range(done + 1, len(record.hands) + 1)


def record_to_review(table: Table) -> engine.Record:
    record = record_of(table)
    if table.event is None or table.in_tournament:
        return record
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
        **{each.name: getattr(record, each.name) for each in fields(record)},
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
    hands = [*row.hands[: hand.number - 1], hand.as_dict()]
    return bool(_held(claim).update(hands=hands, claimed_until=shared_now() + LEASE))


def close(claim: Claim, *, failed: bool = False) -> None:
    status = Review.Status.FAILED if failed else Review.Status.DONE
    _held(claim).update(status=status, network="", claim="", claimed_until=None)


def _event_goes_on(table: Table) -> bool:
    unfinished = Event.objects.filter(tables=table.id, finished_at=None)
    return table.is_one_hand and unfinished.exists()


def _waiting() -> QuerySet[Review]:
    return Review.objects.filter(status=Review.Status.WAITING)


def _held(claim: Claim) -> QuerySet[Review]:
    return _waiting().filter(pk=claim.table_id, claim=claim.key)
