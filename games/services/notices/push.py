"""Web Push: the site's key, the services that it will talk to, and sending."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe, urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.models import Channel, PushKey
from games.refusals import Refusal

from .letters import Letter, Outcome

TIMEOUT = 10  # seconds, to connect and again to be answered
LONGEST_ADDRESS = 2000
LONGEST_REST = timedelta(days=30)
# So narrow that no two parsers of addresses can disagree about the host.
_ADDRESS = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[!-\[\]-~]*")


def site_key() -> ec.EllipticCurvePrivateKey:
    """Made on first use. The database has it, and so do all processes and every backup."""
    row = PushKey.objects.get_or_create(pk=1, defaults={"private": _new_key()})[0]
    return ec.derive_private_key(int(row.private, 16), ec.SECP256R1())


def _new_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


def public_key() -> str:
    point = site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def service_of(address: str) -> str:
    """Its host, with the port if it names one. Empty unless it is a plain https address."""
    found = len(address) <= LONGEST_ADDRESS and _ADDRESS.fullmatch(address)
    return found[1] if found else ""


def is_known(service: str) -> bool:
    return bool(service) and any(fnmatchcase(service, each) for each in settings.PUSH_SERVICES)


def require_known_service(address: str) -> None:
    service = service_of(address)
    if not service:
        raise Refusal("bad_field", _("A subscription needs a plain https address."))
    if not is_known(service):
        message = _("This site does not send to your browser’s push service, %(service)s.")
        raise Refusal("unknown_service", message % {"service": service[:100]})


def require_keys(p256dh: str, auth: str) -> None:
    try:
        if not re.fullmatch(r"[\w-]{87}=? [\w-]{22}(==)?", f"{p256dh} {auth}", re.ASCII):
            raise ValueError
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
    except ValueError:
        raise Refusal("bad_field", _("The subscription’s keys cannot be read.")) from None


def send(device: Channel, letter: Letter, key: ec.EllipticCurvePrivateKey, icon: str) -> Outcome:
    """It waits on the network, and asks the database nothing."""
    service = service_of(device.address)
    if not is_known(service):  # the host may have changed the list since
        return Outcome(f"{service} is not in GINRUMMY_PUSH_SERVICES.")
    # Only now, so that a site where nobody subscribes never pays their memory.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    # A later notice for the same page takes this one's place, at the service and on the device.
    topic = hashlib.sha256(letter.path.encode()).hexdigest()[:32]
    content = {"title": letter.title, "body": letter.body, "url": letter.path, "tag": topic}
    contact = f"https://{urlsplit(settings.PUBLIC_URL or device.origin).hostname or 'localhost'}"
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {
                    "endpoint": device.address,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                json.dumps(content | {"lang": device.language, "icon": icon}),
                Vapid(key, conf={"no-strict": True}),  # which would refuse a host with no dot
                {"sub": contact},
                timeout=TIMEOUT,
                ttl=max(int(letter.is_of_use_for.total_seconds()), 1),
                headers={"Topic": topic, "Urgency": "high"},
                requests_session=session,
            )
    except WebPushException as error:
        status = error.status_code or 0
        return Outcome(
            f"{service} answered {status}.",
            may_pass=status in (408, 429) or status >= 500,
            retry_at=_retry_at(error.retry_after or ""),
            is_gone=status in (404, 410),
        )
    except requests.TooManyRedirects:
        return Outcome(f"{service} answered with a redirect.")
    except requests.RequestException as error:
        return Outcome(f"{service} was not reached ({type(error).__name__}).", may_pass=True)
    return Outcome()


def _retry_at(header: str) -> datetime | None:
    now, header = timezone.now(), header.strip()
    if re.fullmatch("[0-9]{1,30}", header):
        return now + timedelta(seconds=min(int(header), LONGEST_REST.total_seconds()))
    moment = parse_http_date_safe(header)
    if moment is None:
        return None
    return min(datetime.fromtimestamp(max(moment, 0), UTC), now + LONGEST_REST)
