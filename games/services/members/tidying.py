"""Removing what nobody can use any more.

The work comes in small batches, so that a move never waits long for the database.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone

from games.accounts.models import Arrivals, CodeAttempts, DeviceCode, Submission, User
from games.bots import LEVELS
from games.models import Attempt, Challenge, Channel, Hand, Match, Notice, NoticeChoices, Seat
from games.services.notices import queue
from games.services.playing import chat, seeking
from games.services.playing.seating import remove_waiting
from games.services.tables.loading import forget
from games.services.tables.timing import UNJOINED

BATCH = 100
# A guest is made a moment before their session is saved, and a closed challenge paces the next.
SETTLED_AFTER = timedelta(days=1)


def batches() -> Iterator[bool]:
    """Each `next` does one batch. None leaves a query open, so any thread may do the next."""
    now = timezone.now()
    chat.forget_old_lines()
    seeking.tend()
    for rows in _expired(now):
        while keys := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.filter(pk__in=keys).delete()
            yield True
    yield from _remove_undealt_computer_tables(now)
    yield from _remove_lost_guests(now)  # last, as the rows above may have referred to them


def _expired(now: datetime) -> list[QuerySet[Any]]:
    settled = now - SETTLED_AFTER
    return [
        Session.objects.filter(expire_date__lt=now),
        Arrivals.objects.filter(until__lt=now),
        CodeAttempts.objects.filter(until__lt=now),
        DeviceCode.objects.filter(until__lt=now),
        Submission.objects.filter(until__lt=now),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        Notice.objects.filter(created_at__lt=now - queue.KEPT),
        Challenge.objects.filter(match=None, sent_at__lt=settled).exclude(declined_at__gt=settled),
    ]


def _remove_undealt_computer_tables(now: datetime) -> Iterator[bool]:
    has_computer = Exists(Seat.objects.filter(match=OuterRef("pk"), bot__in=LEVELS))
    tables = Match.objects.filter(has_computer, event=None, changed_at__lt=now - UNJOINED)
    waiting = tables.filter(finished_at=None, status=Match.Status.WAITING)
    for table_id, revision in list(waiting.values_list("pk", "revision")):
        remove_waiting(table_id, revision)
        yield True
    # Those that waited until their deadline ended them.
    was_dealt = Exists(Hand.objects.filter(match=OuterRef("pk")).exclude(deck=""))
    abandoned = tables.filter(~was_dealt, ended_by=Match.EndedBy.ABANDONED)
    for table_id in list(abandoned.values_list("pk", flat=True)):
        Match.objects.filter(pk=table_id).delete()
        forget(table_id)
        yield True


def _remove_lost_guests(now: datetime) -> Iterator[bool]:
    """A guest is lost with no live session, and no token or other row that refers to them."""
    signed_in: set[str] = set()
    for keys in _pages(Session.objects.all()):
        signed_in |= _owners(Session.objects.filter(pk__in=keys))
        yield True
    # A session may have got a new key meanwhile, and so have been passed over.
    saved_since = Session.objects.filter(
        expire_date__gte=now + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    )
    settled = now - SETTLED_AFTER
    guests = User.objects.filter(is_guest=True, date_joined__lt=settled)
    unused = guests.exclude(last_login__gt=settled).filter(*(~each for each in _references()))
    for keys in _pages(guests):
        absent = unused.filter(pk__in=[key for key in keys if str(key) not in signed_in])
        if absent.exists():
            with transaction.atomic():
                locked = absent.exclude(pk__in=_owners(saved_since)).select_for_update(
                    skip_locked=True
                )
                absent.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()
        yield True


def _references() -> list[Exists]:
    """One for each foreign key to a user, in whichever model."""
    return [
        Exists(relation.field.model._base_manager.filter(**{relation.field.name: OuterRef("pk")}))
        for relation in User._meta.get_fields(include_hidden=True)
        if isinstance(relation, ManyToOneRel)  # one-to-one and many-to-many have one too
        and relation.related_model not in (Attempt, Channel, NoticeChoices)  # no way to act as them
    ]


def _owners(sessions: QuerySet[Session]) -> set[str]:
    store, owners = SessionStore(), set()
    for signed in sessions.values_list("session_data", flat=True):
        # The store's own `decode` would log a warning for each session of an earlier secret key.
        with suppress(signing.BadSignature, KeyError):
            owners.add(signing.loads(signed, salt=store.key_salt)[SESSION_KEY])
    return owners


def _pages(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    in_order = rest = rows.order_by("pk").values_list("pk", flat=True)
    while keys := list(rest[:BATCH]):
        yield keys
        rest = in_order.filter(pk__gt=keys[-1])
