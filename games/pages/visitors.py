"""Who is asking for a page."""

from django.http import HttpRequest

from games.accounts.models import User
from games.accounts.services import sign_in_guest

from .forms import SitDownForm


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def visitor_or_new_guest(request: HttpRequest, form: SitDownForm) -> User:
    return visitor(request) or sign_in_guest(request, form.cleaned_data["name"])
