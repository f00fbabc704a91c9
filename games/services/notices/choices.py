"""Which notices a player wants, by which way and in which language."""

from collections.abc import Collection

from django.db import transaction

from games.accounts.models import User
from games.accounts.services import hold_active
from games.models import Channel, Notice, NoticeChoices

KINDS = [kind for kind in Notice.Kind if kind != Notice.Kind.TEST]


def choices_of(user: User) -> NoticeChoices:
    return NoticeChoices.objects.filter(user=user).first() or NoticeChoices(user=user)


def held_choices(user: User) -> NoticeChoices:
    """Inside a transaction. One user's changes then pass the limits one at a time."""
    hold_active(user)
    return NoticeChoices.objects.get_or_create(user=user)[0]


def is_wanted(muted: Collection[str] | None, way: str, kind: str) -> bool:
    return f"{way}:{kind}" not in (muted or ())


@transaction.atomic
def choose(user: User, wanted: dict[str, Collection[str]]) -> None:
    """`wanted` has the kinds for each way. A way that it leaves out stays as it is."""
    choices = held_choices(user)
    kept = [each for each in choices.muted if each.partition(":")[0] not in wanted]
    muted = [f"{way}:{kind}" for way in wanted for kind in KINDS if kind not in wanted[way]]
    choices.muted = kept + muted
    choices.save()


@transaction.atomic
def decline_offer(user: User) -> None:
    choices = held_choices(user)
    choices.declined_offer = True
    choices.save()


def speak(user: User, language: str) -> None:
    Channel.objects.filter(user=user).update(language=language)
