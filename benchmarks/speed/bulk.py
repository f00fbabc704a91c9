"""Many tables at once, made inside `manage.py shell`. Through the API 1,000 take two minutes."""

import json
from importlib import import_module

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from games.accounts.models import User
from games.accounts.services import create_guest, issue_token, start_session
from games.engine import Rules
from games.services.events import entering
from games.services.events.options import EventOptions
from games.services.playing import seating
from games.services.tables.options import TableOptions


@transaction.atomic
def lay(count: int, target: int) -> None:
    """Prints each table's id and its players' cookies."""
    for _ in range(count):
        host, friend = create_guest("North"), create_guest("South")
        table = seating.create_table(host, TableOptions(rules=Rules(target=target)))
        seating.join_table(table.id, friend, table.invite)
        print(json.dumps([table.id, [_cookie(host), _cookie(friend)]]))


def _cookie(guest: User) -> str:
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore()
    start_session(request, guest)
    request.session.save()
    return f"{settings.SESSION_COOKIE_NAME}={request.session.session_key}"


@transaction.atomic
def lay_open(count: int) -> None:
    """Prints each open table's id and its host's cookie."""
    for _ in range(count):
        host = create_guest("Host")
        print(json.dumps([seating.create_table(host, TableOptions(open=True)).id, _cookie(host)]))


@transaction.atomic
def enrol(count: int, password: str) -> None:
    """Prints each account's name."""
    hashed = make_password(password)
    for number in range(count):
        print(User.objects.create(username=f"Member {number}", password=hashed).username)


@transaction.atomic
def enter_swiss(count: int) -> None:
    """Prints its id, its organiser's token and its players' cookies."""
    organiser = create_guest("Organiser")
    options = EventOptions("swiss", rules=Rules(target=1000), claims=True)
    event = entering.create_event(organiser, options, place=None)
    players = [create_guest(f"Player {number}") for number in range(count)]
    for player in players:
        entering.join_event(event.id, player, event.invite)
    print(json.dumps([event.id, issue_token(organiser), list(map(_cookie, players))]))
