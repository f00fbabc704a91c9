"""Who is asking for a page, and the form that names a newcomer."""

from typing import Any

from django import forms
from django.http import HttpRequest

from games.accounts.forms import NameField
from games.accounts.models import User
from games.accounts.services import sign_in_guest


class SitDownForm(forms.Form):
    """Asks for a name, unless the visitor already has one."""

    name = NameField()

    def __init__(self, *args: Any, signed_in: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if signed_in:
            del self.fields["name"]


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def visitor_or_new_guest(request: HttpRequest, form: SitDownForm) -> User:
    return visitor(request) or sign_in_guest(request, form.cleaned_data["name"])
