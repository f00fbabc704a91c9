"""Shutting a user out. Their sessions, tokens and open sockets all rest on `is_active`."""

from django.utils.translation import gettext as _

from games.refusals import Refusal

from .models import User


def deactivate(user: User, by: User) -> bool:
    """False if `user` was inactive already."""
    if user == by:
        raise Refusal("forbidden", _("You cannot deactivate yourself."), 403)
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise Refusal("forbidden", _("Only a superuser can deactivate a member of staff."), 403)
    return bool(User.objects.filter(pk=user.pk, is_active=True).update(is_active=False))
