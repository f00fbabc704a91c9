"""A table that keeps its free seat for one player. They accept by sitting down."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.services import hold_active
from games.models import Challenge
from games.refusals import Refusal
from games.services.blocking import require_not_blocking
from games.services.playing.lobby import delivered_challenges, pending_challenges
from games.services.playing.seating import create_table, remove_waiting
from games.services.queries import among
from games.services.tables.loading import load_table
from games.services.tables.options import BadField, TableOptions
from games.services.tables.table import Table

from .profiles import last_match_between
from .regulars import require_known

AFTER_DECLINING = timedelta(hours=1)
WITHDRAWN_AN_HOUR = 3
FIRST_TERMS = TableOptions(turn_days=3)  # they suit someone who is not online, too


def require_receiver(sender: User, receiver_id: int) -> User:
    receiver = require_known(sender, User.objects.filter(pk=receiver_id, is_active=True).first())
    require_not_blocking(sender.pk, receiver.pk)
    if not receiver.takes_challenges:
        raise Refusal("no_challenges", _("This player takes no challenges."), 403)
    return receiver


def usual_terms(sender: User, receiver: User) -> TableOptions:
    """Those of their last match outside an event."""
    table_id = last_match_between(sender.pk, receiver.pk)
    return load_table(table_id).options if table_id else FIRST_TERMS


@transaction.atomic
def challenge(sender: User, receiver_id: int, options: TableOptions) -> Table:
    hold_active(sender)  # one sender's challenges then pass the limits one at a time
    receiver = require_receiver(sender, receiver_id)
    if options.rated and receiver.is_guest:
        raise BadField("rated", _("A rated match needs an account."))
    _pace(sender, receiver)
    table = create_table(sender, replace(options, open=False))
    Challenge.objects.create(match_id=table.id, sender=sender, receiver=receiver)
    return table


def table_between(sender: User, receiver: User) -> str | None:
    """The table of a challenge that either of the two has yet to answer."""
    either = Q(sender=sender, receiver=receiver) | Q(sender=receiver, receiver=sender)
    return pending_challenges().filter(either).values_list("match", flat=True).first()


@transaction.atomic  # the sender's lobby sees the table go and the reason come together
def decline(table_id: str, user: User) -> User | None:
    """Who sent it. None if the challenge is no longer there to answer, or never was this user's."""
    mine = Challenge.objects.filter(match=table_id, receiver=user).first()
    if not (mine and remove_waiting(table_id)):
        return None
    Challenge.objects.filter(pk=mine.pk).update(declined_at=timezone.now())
    return mine.sender


def declined_lately(sender: User) -> list[User]:
    declined = _declined_lately().filter(sender=sender)
    return [each.receiver for each in declined.select_related("receiver").order_by("-declined_at")]


def challenge_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    """For each of these users, a value that changes with what waits for them or was declined."""
    waiting = (
        delivered_challenges().filter(receiver__in=among(user_ids)).values_list("receiver", "pk")
    )
    declined = _declined_lately().filter(sender__in=among(user_ids)).values_list("sender", "pk")
    seen: dict[int, set[int]] = defaultdict(set)
    for user_id, challenge_id in (*waiting, *declined):
        seen[user_id].add(challenge_id)
    return {user_id: frozenset(ids) for user_id, ids in seen.items()}


def _declined_lately() -> QuerySet[Challenge]:
    return Challenge.objects.filter(declined_at__gt=timezone.now() - AFTER_DECLINING)


def _pace(sender: User, receiver: User) -> None:
    if table_between(sender, receiver):
        raise Refusal("challenged", _("There is already a challenge between you two."), 409)
    if receiver in declined_lately(sender):
        raise Refusal("rate_limited", _("Your last challenge was declined. Wait an hour."), 429)
    hour_ago = timezone.now() - timedelta(hours=1)
    lately = Challenge.objects.filter(sender=sender, sent_at__gte=hour_ago)
    if lately.filter(receiver=receiver).count() >= WITHDRAWN_AN_HOUR:
        raise Refusal(
            "rate_limited", _("You have withdrawn too many challenges. Wait an hour."), 429
        )
    if lately.count() >= (most := settings.CHALLENGES_PER_HOUR):
        message = _("You have reached the limit of challenges (%(most)s an hour). Try again later.")
        raise Refusal("rate_limited", message % {"most": most}, 429)
