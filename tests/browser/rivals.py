"""Gives an account on a running site a rival, results against and beside them, and a challenge."""

SCRIPT = """
from games.accounts.models import User
from games.services.club import challenges
from games.services.tables.options import TableOptions
from games.services.events.entering import withdraw
from tests.support import events
from tests.support.ledger import RATED, won

me = User.objects.get(username={me!r})
rival = User.objects.create(username={rival!r})
for winner, loser in [(me, rival), (me, rival), (rival, me)] * 2:
    won(winner, loser, **RATED)
won(me, rival, spectators="nobody")
withdraw(events.started("partners", [me, rival], computers=["easy"] * 2).id, rival.pk)
events.started("three", [me, rival], computers=["easy"])
events.waiting("partners", organiser=me)
challenges.challenge(rival, me.pk, TableOptions(**RATED))
print(me.pk, rival.pk)
"""


def give_a_past(site, me, rival):
    """Gives the ids of the two."""
    return site.manage("shell", "-v0", "-c", SCRIPT.format(me=me, rival=rival)).split()
