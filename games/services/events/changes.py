"""The one way in which an event changes: decide, then store it and lay its tables together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import models
from games.formats import Pairing
from games.services.playing.seating import lay_table
from games.services.tables.news import News, outbox
from games.services.tables.table import EventLink

from .event import Event, load_event


def change_event(event_id: str, decide: Callable[[Event], Event]) -> Event:
    """Apply `decide`, which gives the next event, an equal one to change nothing, or a refusal.

    Storing checks the revision, so of two changes to the same state exactly one goes through,
    and the other is decided again.
    """
    while True:
        before = load_event(event_id)
        after = decide(before)
        if after == before:
            return before
        is_news = replace(after, due_at=before.due_at) != before
        after = replace(after, revision=before.revision + 1, version=before.version + is_news)
        if _store(before, after):
            return after


def outdate(events: QuerySet[models.Event]) -> None:
    """After a write that changes what these events show, such as a player's new name."""
    ids = list(events.values_list("pk", flat=True))
    rows = models.Event.objects.filter(pk__in=ids)
    rows.update(version=F("version") + 1, revision=F("revision") + 1)
    for event_id in ids:
        announce(event_id)


def announce(event_id: str) -> None:
    transaction.on_commit(partial(outbox.put, News("event", event_id)))


@transaction.atomic
def _store(before: Event, after: Event) -> bool:
    row = models.Event.objects.filter(pk=before.id)
    if not row.filter(revision=before.revision).update(
        revision=after.revision,
        version=after.version,
        status=after.status,
        rounds=msgspec.to_builtins(after.rounds),
        ended_by=after.ended_by,
        annulled=after.annulled,
        organiser_id=after.organiser_id,
        due_at=after.due_at,
    ):
        return False
    if after.status == "finished" and before.status != "finished":
        row.update(finished_at=timezone.now())
    if after.entrants != before.entrants:
        _store_entrants(after)
    if len(after.rounds) > len(before.rounds):
        for pairing in after.rounds[-1]:
            _lay(after, pairing)
    if before.status == "waiting":  # the event before it shows who has come along
        outdate(models.Event.objects.filter(rematch=after.id))
    announce(after.id)
    return True


def _store_entrants(event: Event) -> None:
    models.Entrant.objects.filter(event=event.id).delete()
    models.Entrant.objects.bulk_create(
        models.Entrant(
            event_id=event.id,
            number=number,
            user_id=entrant.player.user_id,
            bot=entrant.player.bot or "",
            left=entrant.left,
        )
        for number, entrant in enumerate(event.entrants)
        if entrant
    )


def _lay(event: Event, pairing: Pairing) -> None:
    first, second = (event.players[number] for number in pairing.players)
    assert second is not None
    assert pairing.table is not None
    lay_table(
        pairing.table,
        event.options.for_table(second.bot),
        (first, second),
        EventLink(event.id, follows_on=len(event.rounds) > 1),
        pairing.dealer,
        (_timeouts(event, pairing.players[0]), _timeouts(event, pairing.players[1])),
    )


def _timeouts(event: Event, player: int) -> int:
    """Those in a row that the player left their last table with."""
    for earlier in reversed(event.rounds[:-1]):
        for pairing in earlier:
            if player in pairing.players:
                seats = models.Seat.objects.filter(match=pairing.table)
                return seats.get(number=pairing.players.index(player)).timeouts
    return 0
