"""Who is asking for a page, and the form that names a newcomer."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext

from games.accounts.forms import NameField
from games.accounts.models import User
from games.accounts.names import STAND_IN, stand_in_names
from games.accounts.services import guest_of, rename_guest, sign_in_guest

CHOSEN = "chosen_name"  # in the session, so that whoever types that very name is not asked again
LEVEL = "computer_level"  # in the session too


class SitDownForm(forms.Form):
    """Asks for a name, unless the visitor already has one."""

    name = NameField()

    def __init__(self, *args: Any, has_name: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if has_name:
            del self.fields["name"]


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def has_account(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not guest_of(request)


def has_name(request: HttpRequest) -> bool:
    if guest := guest_of(request):
        return guest.name not in stand_in_names() or guest.name == request.session.get(CHOSEN)
    return request.user.is_authenticated


def visitor_or_stand_in(request: HttpRequest) -> User:
    """A newcomer is "Player" until they meet a person, and are asked for a name."""
    return visitor(request) or sign_in_guest(request, gettext(STAND_IN))


def visitor_or_new_guest(request: HttpRequest, form: SitDownForm) -> User:
    user = visitor(request)
    if user is None:
        user = sign_in_guest(request, form.cleaned_data["name"])
    elif "name" in form.fields:
        rename_guest(user, form.cleaned_data["name"])
        user.refresh_from_db()
    if user.is_guest and user.name in stand_in_names():
        request.session[CHOSEN] = user.name
    return user


def last_level(request: HttpRequest) -> str:
    return str(request.session.get(LEVEL, "medium"))


def remember_level(request: HttpRequest, level: str | None) -> None:
    if level and level != last_level(request):
        request.session[LEVEL] = level
