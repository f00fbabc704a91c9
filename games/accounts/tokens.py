"""The API tokens that an account makes and revokes for itself."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.refusals import Refusal

from .models import User
from .services import hold_active, issue_token

MOST_TOKENS = 20


@transaction.atomic
def make_token(account: User, label: str) -> str:
    hold_active(account)
    if account.tokens.count() >= MOST_TOKENS:
        message = _("You have reached the limit of tokens (%(most)s). Revoke one first.")
        raise Refusal("too_many_tokens", message % {"most": MOST_TOKENS}, 429)
    return issue_token(account, label)


def revoke_token(account: User, token_id: int) -> None:
    account.tokens.filter(pk=token_id).delete()
