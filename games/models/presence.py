from django.db import models

from .match import Match


class Server(models.Model):
    """A running server process. One that stops beating is removed, and its presence with it."""

    id = models.CharField(primary_key=True, max_length=32)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.id


class Pulse(models.Model):
    """One row: when any server last kept time, and by when it meant to again."""

    at = models.DateTimeField()
    next_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class Presence(models.Model):
    """How many sockets one server holds for one seat of a table, or for its spectators."""

    server = models.ForeignKey(Server, models.CASCADE)
    # With no constraint, reporting takes no lock on a match. A removed table's sockets are closed,
    # and that removes its rows here.
    match = models.ForeignKey(Match, models.DO_NOTHING, related_name="+", db_constraint=False)
    seat = models.PositiveSmallIntegerField(null=True)
    sockets = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.match_id}/{self.seat}"
