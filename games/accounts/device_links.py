"""The private link that lets a guest continue in another browser.

A link is signed, so nothing that would open it is stored. It works once, for an hour.
"""

from datetime import timedelta

from django.core import signing
from django.db.models import F, QuerySet

from .models import User

LIFETIME = timedelta(hours=1)
_SALT = "games.accounts.device_links"


def make_code(guest: User) -> str:
    return _signer(guest).sign(str(guest.pk))


def guest_for_code(code: str) -> User | None:
    """Whose link this is, while it still works. Looking does not use it up."""
    claimed = code.partition(".")[0]
    if not (code.isascii() and claimed.isdecimal() and len(claimed) < 19):
        return None
    guest = _guests().filter(pk=int(claimed)).first()
    if guest is None:
        return None
    try:
        _signer(guest).unsign(code, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    return guest


def use_up(guest: User) -> bool:
    """Ends the links of a guest from `guest_for_code`. Of two racing requests, one gets True."""
    unused = _guests().filter(pk=guest.pk, device_link_serial=guest.device_link_serial)
    return bool(unused.update(device_link_serial=F("device_link_serial") + 1))


def _guests() -> QuerySet[User]:
    return User.objects.filter(is_guest=True, is_active=True)


def _signer(guest: User) -> signing.TimestampSigner:
    # A guest's unusable password is random, so the secret key alone cannot make a link.
    salt = f"{_SALT}:{guest.device_link_serial}:{guest.password}"
    return signing.TimestampSigner(salt=salt, sep=".")
