"""Shutting a user out. Their sessions, tokens and open sockets all rest on `is_active`."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.refusals import Refusal

from .models import User


def deactivate(user: User, by: User) -> bool:
    """False if `user` was inactive already."""
    if user == by:
        raise Refusal("forbidden", _("You cannot deactivate yourself."), 403)
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise Refusal("forbidden", _("Only a superuser can deactivate a member of staff."), 403)
    with transaction.atomic():
        active = User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True)
        if current := active.first():
            current.is_active = False
            current.save(update_fields=["is_active"])  # its signal ends their matches
    return current is not None
