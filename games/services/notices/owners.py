"""Keeps a player's channels in step with who they are, and with where they are signed in."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.accounts.models import User
from games.accounts.signals import guest_merged, signed_out_elsewhere
from games.models import Channel, NoticeChoices

from .devices import COOKIE, devices


def this_device(request: HttpRequest) -> QuerySet[Channel]:
    browser = request.COOKIES.get(COOKIE)
    return devices().filter(browser=browser) if browser else devices().none()


@receiver(user_logged_out)
def leave_device(request: HttpRequest, **_signal: Any) -> None:
    """The next person at a shared device must not get this one's notices."""
    this_device(request).delete()


@receiver(user_logged_in)
def take_over_device(request: HttpRequest, user: User, **_signal: Any) -> None:
    this_device(request).exclude(user=user).delete()


@receiver(signed_out_elsewhere)
def leave_other_devices(request: HttpRequest, user: User, **_signal: Any) -> None:
    devices().filter(user=user).exclude(pk__in=this_device(request)).delete()


@receiver(guest_merged)
def hand_over(guest: User, account: User, **_signal: Any) -> None:
    """The account's own choices stand, if it has made any. Past the limit, the oldest go."""
    devices().filter(user=guest).update(user=account)
    newest_first = devices().filter(user=account).order_by("-pk").values_list("pk", flat=True)
    devices().filter(pk__in=list(newest_first[settings.DEVICES_PER_PLAYER :])).delete()
    if theirs := NoticeChoices.objects.filter(user=guest).first():
        choices = NoticeChoices.objects.get_or_create(user=account)[0]
        choices.muted = choices.muted or theirs.muted
        choices.declined_offer |= theirs.declined_offer
        choices.save()
        theirs.delete()


@receiver(post_save, sender=User)
def follow_address(
    instance: User, created: bool, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    """A new address gets no notices until it has been confirmed in its turn."""
    if not created and (update_fields is None or "email" in update_fields):
        confirmed = Channel.objects.filter(user=instance, way=Channel.Way.MAIL)
        confirmed.exclude(address=instance.email).delete()
