"""Browsers that take notices by push. Each belongs to one user at a time."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.services import hold_active
from games.models import Channel, Notice
from games.refusals import Refusal

from . import push

COOKIE = "notices"  # A session would not do: signing up or in starts a new one.


def devices() -> QuerySet[Channel]:
    return Channel.objects.filter(way=Channel.Way.PUSH)


def subscribe(device: Channel) -> None:
    """It takes the place of whatever its browser had, whoever's that was."""
    push.require_known_service(device.address)
    push.require_keys(device.p256dh, device.auth)
    most = settings.DEVICES_PER_PLAYER
    try:
        with transaction.atomic():
            hold_active(device.user)
            devices().filter(Q(address=device.address) | Q(browser=device.browser)).delete()
            if devices().filter(user=device.user).count() >= most:
                message = _("You have reached the limit of devices (%(most)s). Remove one first.")
                raise Refusal("too_many_devices", message % {"most": most}, 429)
            device.way = Channel.Way.PUSH
            device.save()
    except IntegrityError:
        raise Refusal("subscribed", _("Someone else has just taken this device."), 409) from None


def remove(user: User, device_id: int) -> None:
    devices().filter(user=user, pk=device_id).delete()


def send_test(user: User, device_id: int) -> None:
    """At most one a minute. It goes the way of any other notice."""
    now = timezone.now()
    Notice.objects.bulk_create(
        (
            Notice(channel=device, wait=f"test:{now:%j%H%M}", kind=Notice.Kind.TEST, due_at=now)
            for device in devices().filter(user=user, pk=device_id)
        ),
        ignore_conflicts=True,
    )
