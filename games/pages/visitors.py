"""Who is asking for a page, and the form that names a newcomer."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts.forms import NameField
from games.accounts.models import User
from games.accounts.services import guest_of, rename_guest, sign_in_guest

STAND_IN = "stand_in_name"  # in the session of a guest who has not chosen a name yet


class SitDownForm(forms.Form):
    """Asks for a name, unless the visitor already has one."""

    name = NameField()

    def __init__(self, *args: Any, has_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_name:
            del self.fields["name"]


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def has_name(request: HttpRequest) -> bool:
    if guest := guest_of(request):
        return guest.name != request.session.get(STAND_IN)
    return request.user.is_authenticated


def visitor_or_stand_in(request: HttpRequest) -> User:
    """A newcomer is "Player" until they meet a person, and are asked for a name."""
    user = visitor(request)
    if user is None:
        user = sign_in_guest(request, _("Player"))
        request.session[STAND_IN] = user.name
    return user


def visitor_or_new_guest(request: HttpRequest, form: SitDownForm) -> User:
    user = visitor(request)
    if user is None:
        return sign_in_guest(request, form.cleaned_data["name"])
    if "name" in form.fields:
        rename_guest(user, form.cleaned_data["name"])
        user.refresh_from_db()
        request.session.pop(STAND_IN, None)
    return user
