"""Notices by e-mail: confirming the address, unsubscribing, and sending."""

import logging
import smtplib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Channel
from games.refusals import Refusal
from games.services.club import settings as club_settings

from .choices import held_choices
from .letters import Letter, Outcome

log = logging.getLogger(__name__)

LINK_LASTS = timedelta(days=2)
CONFIRMATIONS_A_DAY = 5
SALT = "notices.confirm"


def addresses() -> QuerySet[Channel]:
    return Channel.objects.filter(way=Channel.Way.MAIL)


def ask_to_confirm(user: User, origin: str) -> None:
    """Mails the link with which the address's owner turns notices on."""
    if not (settings.MAIL_CONFIGURED and user.email):
        raise Refusal("mail_down", _("This needs a mail server, and an address on your account."))
    _count_confirmation(user)
    token = signing.dumps([user.pk, _fingerprint(user.email), get_language()], salt=SALT)
    link = origin + reverse("confirm-notices", args=[token])
    subject = _("Confirm your address for notices")
    message = _message(subject, "notices/confirm_mail.txt", user.email, name=user.name, link=link)
    if failure := send(message).failure:
        log.error("A confirmation mail was not sent. Check EMAIL_URL. %s", failure)
        down = _("The site cannot send mail just now. Try again later, or ask its operator.")
        raise Refusal("mail_down", down, 503)


@transaction.atomic
def _count_confirmation(user: User) -> None:
    """Anyone can type anyone's address, so this must not be a way to flood an inbox."""
    choices, now = held_choices(user), timezone.now().timestamp()
    lately = [at for at in choices.confirmations if now - at < timedelta(days=1).total_seconds()]
    if len(lately) >= CONFIRMATIONS_A_DAY:
        message = _("You have reached the limit of confirmation mails for a day (%(most)s).")
        raise Refusal("rate_limited", message % {"most": CONFIRMATIONS_A_DAY}, 429)
    choices.confirmations = [*lately, now]
    choices.save()


def _fingerprint(address: str) -> str:
    return signing.Signer(salt=SALT).signature(address)[:16]


def to_be_confirmed(token: str) -> Channel | None:
    """None if the link is false or old, or the account has another address by now."""
    try:
        user_id, fingerprint, language = signing.loads(token, salt=SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        return None
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None or _fingerprint(user.email) != fingerprint:
        return None
    return Channel(user=user, way=Channel.Way.MAIL, address=user.email, language=language)


@transaction.atomic
def confirm(channel: Channel, origin: str) -> None:
    held_choices(channel.user)  # which has the key to unsubscribe with
    is_still_theirs = User.objects.filter(pk=channel.user_id, email=channel.address).exists()
    if is_still_theirs and not addresses().filter(user=channel.user).exists():
        channel.origin = origin
        channel.save()


def stop(user: User) -> None:
    addresses().filter(user=user).delete()


def subscribed_with(key: str) -> QuerySet[Channel]:
    return addresses().filter(user__notice_choices__unsubscribe_key=key)


def unsubscribe(key: str) -> None:
    subscribed_with(key).delete()


def message_for(channel: Channel, letter: Letter) -> EmailMessage:
    """In the active language."""
    origin, key = settings.PUBLIC_URL or channel.origin, channel.user.notice_choices.unsubscribe_key
    unsubscribe = origin + reverse("unsubscribe", args=[key])
    message = _message(
        letter.title,
        "notices/notice_mail.txt",
        channel.address,
        letter=letter,
        origin=origin,
        unsubscribe=unsubscribe,
    )
    message.extra_headers |= {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return message


def _message(subject: str, template: str, to: str, **context: Any) -> EmailMessage:
    return EmailMessage(
        " ".join(f"{club_settings.current().title}: {subject}".split()),
        render_to_string(template, context).strip(),
        to=[to],
        headers={"Auto-Submitted": "auto-generated"},
    )


def send(message: EmailMessage) -> Outcome:
    """It waits on the network, and asks the database nothing."""
    try:
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        [(code, _text)] = error.recipients.values()
        return Outcome(f"The mail server refused the address ({code}).", may_pass=code < 500)
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors; a bad sender, ValueError
        return Outcome(f"The mail was not sent ({type(error).__name__}).", may_pass=True)
    return Outcome()
