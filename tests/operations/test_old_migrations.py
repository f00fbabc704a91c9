"""A released migration is frozen, so it is held to fixed values on the schema of its own day."""

import json

import pytest

ENTER_FINISHED_MATCHES = """
import json
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

def migrate(name):
    return MigrationExecutor(connection).migrate([("games", name)]).apps.get_model

model = migrate("0003_standings_and_challenges")
users = [model("accounts.User").objects.create(username=n, username_key=n, name=n) for n in "AB"]
hands = ("big_gin", 1, 40), ("undercut", 0, 26), ("void", None, 0), ("gin", 1, 70), ("", None, 0)
for id, finished_at in ("over", "2026-01-01T00:00Z"), ("under way", None):
    match = model("games.Match").objects.create(
        id=id, rules={}, rated=True, winner=finished_at and 1, finished_at=finished_at
    )
    for number, user in enumerate(users):
        match.seats.create(number=number, user=user)
    for number, (outcome, winner, points) in enumerate(hands, 1):
        match.hands.create(number=number, dealer=0, outcome=outcome, winner=winner, points=points)

model = migrate("0004_enter_finished_matches")
columns = "wins", "losses", "hands", "gins", "undercuts", "points", "mu"
entries = model("games.Entry").objects.order_by("seat").values_list(*columns, "rating_change")
standings = model("games.Standing").objects.order_by("user").values_list(*columns)
print(json.dumps([list(entries), list(standings)]))
"""


@pytest.mark.slow
def test_matches_that_ended_before_the_ledger_are_entered_and_rated(start_site):
    site = start_site(redis=False, start=False, env={"DATABASE_URL": ""})
    entries, standings = json.loads(site.manage("shell", "-v0", "-c", ENTER_FINISHED_MATCHES))
    loser = [0, 1, 4, 0, 1, 26, pytest.approx(22.365, abs=0.001)]
    winner = [1, 0, 4, 2, 0, 110, pytest.approx(27.635, abs=0.001)]
    assert standings == [loser, winner]
    assert entries == [[*loser, -53], [*winner, 53]]


FILL_IN = """
import json
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

executor = MigrationExecutor(connection)
before = [("games", "0012_tournaments"), ("accounts", "0003_own_cookies_and_repeats")]
executor.migrate(before)
model = executor.loader.project_state(before).apps.get_model
names = "North", "East", "South"
users = [model("accounts.User").objects.create(username=n, username_key=n, name=n) for n in names]
first, *others = (model("games.Standing").objects.create(user=user, mu=25) for user in users)
for number, (other, mu) in enumerate([(others[0], 25), (others[0], 26), (others[1], None)]):
    match = model("games.Match").objects.create(id=str(number), rules={}, chat_lines=4)
    match.seats.create(number=0, user=users[0])
    entry = {"seat": 0, "standing": first, "opponent": other, "public": True, "mu": mu}
    model("games.Entry").objects.create(match=match, **entry)

executor = MigrationExecutor(connection)
executor.migrate(executor.loader.graph.leaf_nodes())
opponents = list(Standing.objects.order_by("pk").values_list("opponents", flat=True))
heard = list(Seat.objects.values_list("chat_heard", flat=True))
print(json.dumps([opponents, heard, User.objects.has_look_alike("N0rth")]))
"""


@pytest.mark.slow
def test_what_was_stored_before_gets_its_opponents_its_read_chat_and_its_looks(start_site):
    site = start_site(redis=False, start=False, env={"DATABASE_URL": ""})
    filled = json.loads(site.manage("shell", "-v0", "-c", FILL_IN))
    assert filled == [[1, 0, 0], [4, 4, 4], True]
