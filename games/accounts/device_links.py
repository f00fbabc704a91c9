"""The private link that lets a guest continue in another browser.

A link is signed, so nothing that would open it is stored. It works once, for an hour.
Where no link can be opened, as in a home-screen app, a short code is typed and leads to it.
"""

from datetime import timedelta

from django.core import signing
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from games.refusals import Refusal

from . import arrivals
from .models import CodeAttempts, DeviceCode, User

LIFETIME = timedelta(hours=1)
SHORT_CODE_LIFETIME = timedelta(minutes=10)
SHORT_CODES_AT_ONCE = 3  # each showing of the page makes one
WRONG_CODES_PER_HOUR = 20  # from one address, against 25 ** 8 codes
_LETTERS = "ACDEFGHJKLMNPQRTUVWXY3479"  # none that is taken for another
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


def make_short_code(guest: User) -> str:
    code, now = get_random_string(8, _LETTERS), timezone.now()
    surplus = guest.device_codes.order_by("-until")[SHORT_CODES_AT_ONCE - 1 :]
    DeviceCode.objects.filter(Q(until__lte=now) | Q(pk__in=surplus.values("pk"))).delete()
    guest.device_codes.create(
        digest=_digest(code), serial=guest.device_link_serial, until=now + SHORT_CODE_LIFETIME
    )
    return f"{code[:4]}-{code[4:]}"


def guest_for_short_code(typed: str) -> User:
    """In any case and with any spacing. It ends with the guest's links."""
    # Counted first, so that guesses sent together cannot pass the limit.
    if not arrivals.count(CodeAttempts, WRONG_CODES_PER_HOUR):
        message = _("Too many wrong codes have come from your network. Try again in an hour.")
        raise Refusal("rate_limited", message, 429)
    owners = _guests().filter(
        device_codes__digest=_digest("".join(filter(str.isalnum, typed.upper()))),
        device_codes__serial=F("device_link_serial"),
        device_codes__until__gt=timezone.now(),
    )
    guest = owners.first()
    if guest is None:
        raise Refusal("wrong_code", _("This code is mistyped, used or over ten minutes old."))
    arrivals.uncount(CodeAttempts)
    return guest


def _digest(code: str) -> str:
    return salted_hmac(_SALT, code, algorithm="sha256").hexdigest()


def _guests() -> QuerySet[User]:
    return User.objects.filter(is_guest=True, is_active=True)


def _signer(guest: User) -> signing.TimestampSigner:
    # A guest's unusable password is random, so the secret key alone cannot make a link.
    salt = f"{_SALT}:{guest.device_link_serial}:{guest.password}"
    return signing.TimestampSigner(salt=salt, sep=".")
