"""Accounts and quick results, made through the services."""

from games.accounts.models import User
from games.services.playing import play
from tests.support.tables import dealt, seated

RATED = {"rated": True, "turn_seconds": 600}


def accounts(*names):
    return [User.objects.create(username=name) for name in names]


def won(winner, loser, **options):
    return play.resign(dealt(seated((winner, loser), **options)).id, loser.pk)
