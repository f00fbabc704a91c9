"""The e-mail that lets a player choose a new password."""

import logging

from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.cache import cache
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.refusals import Refusal

from .models import User

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 60  # between two mails for one account, so that the form cannot flood an inbox


def send_reset_links(email: str, origin: str, query: str = "") -> None:
    """Mails each account that has this address. A family may share one."""
    accounts = User.objects.filter(email__iexact=email, is_active=True, is_guest=False)
    try:
        # Connecting even when there is nobody to write to gives every address the same answer.
        with mail.get_connection() as connection:
            for account in accounts:
                sent_lately = f"reset-mail:{account.pk}"
                if account.has_usable_password() and not cache.get(sent_lately):
                    connection.send_messages([_message(account, origin, query)])
                    cache.set(sent_lately, True, PAUSE_SECONDS)
    except (OSError, ValueError) as error:  # SMTP's errors are OSErrors; a bad sender, ValueError
        logger.error("A password reset mail was not sent. Check EMAIL_URL. %r", error)
        raise Refusal(
            "mail_down",
            _("The site cannot send mail just now. Try again later, or ask its operator."),
            503,
        ) from error


def _message(account: User, origin: str, query: str) -> mail.EmailMessage:
    user_id = urlsafe_base64_encode(str(account.pk).encode())
    token = default_token_generator.make_token(account)
    path = reverse("accounts:choose_password", args=[user_id, token])
    body = render_to_string(
        "accounts/reset_mail.txt", {"name": account.name, "link": origin + path + query}
    )
    subject = render_to_string("accounts/reset_subject.txt")
    return mail.EmailMessage(subject.strip(), body.strip(), to=[account.email])
