"""The one way in which an event changes: decide, then store it and lay its tables together."""

import random
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games import models
from games.formats import Pairing, Round
from games.services.playing.seating import lay_tables, new_table, new_table_id
from games.services.tables.news import News, outbox
from games.services.tables.table import EventLink, Table

from .event import Entrant, Event, load_event

AS_JSON = ("rounds", "seeds", "corrections")
STORED = (
    *("revision", "version", "status", "ended_by", "annulled", "organiser_id", "due_at"),
    *("total_rounds", "paused", "resume_at", *AS_JSON),
)

chance = random.SystemRandom()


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


def with_round(event: Event, pairings: Round) -> Event:
    """Storing it lays the tables."""
    laid = tuple(each if each.result else replace(each, table=new_table_id()) for each in pairings)
    return replace(event, rounds=(*event.rounds, laid), status="playing", due_at=None)


def with_pairing(event: Event, new: Pairing) -> Event:
    """In place of the one at the same table."""
    rounds = (tuple(new if old.table == new.table else old for old in r) for r in event.rounds)
    return replace(event, rounds=tuple(rounds))


def with_entrants(event: Event, changed: dict[int, Entrant | None]) -> Event:
    entrants = tuple(changed.get(number, each) for number, each in enumerate(event.entrants))
    return replace(event, entrants=entrants)


def with_leaving(event: Event, place: int, how: str) -> Event:
    """`how` is empty for a player who comes back."""
    entrant = event.entrants[place]
    return with_entrants(event, {place: entrant and replace(entrant, left=how)})


def outdate(events: QuerySet[models.Event]) -> None:
    """After a write that changes what these events show, such as a player's new name."""
    ids = list(events.values_list("pk", flat=True))
    rows = models.Event.objects.filter(pk__in=ids)
    rows.update(version=F("version") + 1, revision=F("revision") + 1)
    for event_id in ids:
        announce(event_id)


def announce(event_id: str) -> None:
    transaction.on_commit(partial(outbox.put, News("event", event_id)))


def outdate_event_before(event_id: str) -> None:
    """It shows who has come along to its rematch. Of the two, it is always locked first."""
    outdate(models.Event.objects.filter(rematch=event_id))


@transaction.atomic
def _store(before: Event, after: Event) -> bool:
    if before.status == "waiting":
        outdate_event_before(after.id)
    row = models.Event.objects.filter(pk=before.id)
    changed = {
        name: msgspec.to_builtins(getattr(after, name)) if name in AS_JSON else getattr(after, name)
        for name in STORED
        if getattr(after, name) != getattr(before, name)
    }
    if len(after.rounds) > len(before.rounds):
        changed["rounds_begun"] = len(after.rounds)
    if not row.filter(revision=before.revision).update(**changed):
        return False
    if after.status == "finished" and before.status != "finished":
        row.update(finished_at=timezone.now())
    _store_entrants(before, after)
    if after.tournament and after.status == "finished":
        _store_ranks(after)
    if len(after.rounds) > len(before.rounds):
        lay_tables([_table(after, pairing) for pairing in after.in_play])
    announce(after.id)
    return True


def _store_entrants(before: Event, after: Event) -> None:
    pairs = enumerate(zip(before.entrants, after.entrants, strict=True))
    if changed := {number: new for number, (old, new) in pairs if new != old}:
        models.Entrant.objects.filter(event=after.id, number__in=changed).delete()
        models.Entrant.objects.bulk_create(
            models.Entrant(
                event_id=after.id,
                number=number,
                user_id=entrant.player.user_id,
                bot=entrant.player.bot or "",
                left=entrant.left,
            )
            for number, entrant in changed.items()
            if entrant
        )


def _store_ranks(event: Event) -> None:
    ranks = {each.player: each.rank for each in event.format.standings(event.progress)}
    is_decided = len(set(ranks.values())) > 1
    entrants = list(models.Entrant.objects.filter(event=event.id).only("number"))
    for entrant in entrants:
        entrant.rank = ranks.get(entrant.number) if is_decided else None
    models.Entrant.objects.bulk_update(entrants, ["rank"])


def _table(event: Event, pairing: Pairing) -> Table:
    first, second = (event.players[number] for number in pairing.players)
    assert second is not None
    assert pairing.table is not None
    wait = timedelta(seconds=event.options.wait_seconds or 0) or None
    link = EventLink(event.id, follows_on=not wait and len(event.rounds) > 1, wait=wait)
    options = event.options.for_table(second.bot)
    table = new_table(pairing.table, options, (first, second), link, pairing.dealer)
    if not link.follows_on:
        return table
    in_a_row, in_all = zip(*(_timeouts(event, each) for each in pairing.players), strict=True)
    return replace(table, timeouts=in_a_row, timeouts_total=in_all)


def _timeouts(event: Event, player: int) -> tuple[int, int]:
    """Those in a row, and in all, that the player left their last table with."""
    for earlier in reversed(event.rounds[:-1]):
        for pairing in earlier:
            if player in pairing.players:
                seats = models.Seat.objects.filter(match=pairing.table)
                seat = seats.get(number=pairing.players.index(player))
                return seat.timeouts, seat.timeouts_total
    return 0, 0
