"""The half of `scale` that sits on one database: it visits each page that is named on its input."""

import json
import sys
import time

from django.conf import settings
from django.core.management import call_command
from django.db import connection, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.generate import generate  # which also loads the apps
from games.accounts.models import User
from games.models import Move

ADMIN = {"is_staff": True, "is_superuser": True}
MATCHES = "/admin/games/match/"


def signed_in(user: User) -> Client:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def pages(heavy: User, keeper: Client) -> dict[str, tuple[Client, str, bool]]:
    """Who visits each page, where, and whether its time is held to the bound."""
    own, stranger, profile = signed_in(heavy), Client(), reverse("profile", args=[heavy.pk])
    return {
        "lobby, a stranger's": (stranger, reverse("lobby"), True),
        "lobby, the heavy player's": (own, reverse("lobby"), True),
        "the heavy player's profile, to a stranger": (stranger, profile, True),
        "the heavy player's profile, their own": (own, profile, True),
        "leaderboard": (stranger, reverse("leaderboard"), True),
        "admin: list of matches": (keeper, MATCHES, True),
        "admin: front page": (keeper, "/admin/", True),
        "admin: resigned matches": (keeper, f"{MATCHES}?ended_by__exact=resign", False),
        "admin: Oklahoma matches": (keeper, f"{MATCHES}?preset=oklahoma", False),
        "admin: search for one player": (keeper, f"{MATCHES}?q=00017", False),
        "admin: search for the heavy player": (keeper, f"{MATCHES}?q=00000", False),
    }


def visit(client: Client, url: str) -> tuple[int, float]:
    # SQLite works inside this process. PostgreSQL's work would be missing from its CPU time.
    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        began = clock()
        status = client.get(url).status_code
        seconds = clock() - began
    if status != 200:
        sys.exit(f"{url} answered {status}")
    return len(queries), seconds


def main() -> None:
    size = int(sys.argv[1])
    call_command("migrate", verbosity=0)
    began = time.process_time()
    heavy = User.objects.order_by("pk").filter(seats__isnull=False).first() or generate(size)
    seconds = time.process_time() - began
    keeper = signed_in(User.objects.get_or_create(username="Keeper", defaults=ADMIN)[0])
    known = pages(heavy, keeper)
    facts = {
        "seconds": seconds,
        "moves": Move.objects.count(),
        "session": keeper.cookies[settings.SESSION_COOKIE_NAME].value,
        "pages": {name: is_bound for name, (_, _, is_bound) in known.items()},
    }
    print(json.dumps(facts), flush=True)
    for name in sys.stdin:
        client, url, _ = known[name.strip()]
        print(json.dumps(visit(client, url)), flush=True)


if __name__ == "__main__":
    main()
