"""Ending and annulling an event, or annulling its matches, which only staff may do."""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from games.models import Match
from games.services.club import ledger
from games.services.events.advancing import advance, remove_waiting_event
from games.services.events.changes import change_event, with_pairing
from games.services.events.event import Event, load_event


def end_event(event_id: str) -> bool:
    """An event that has not started is removed. False if it was over already."""

    def decide(event: Event) -> Event:
        if event.status != "playing":
            return event
        return replace(event, ended_by="admin", due_at=timezone.now())

    if remove_waiting_event(event_id):
        return True
    was_playing = change_event(event_id, decide).status == "playing"
    advance(event_id)
    return was_playing


def annul_event(event_id: str) -> bool:
    """Its hands then count for nothing. False if it is unfinished, or annulled already."""
    event = load_event(event_id)
    if event.status != "finished" or event.annulled:
        return False
    # The tables first: if this is cut short, the event can be annulled again.
    ledger.annul(Match.objects.filter(event=event_id).values_list("pk", flat=True))
    change_event(event_id, lambda latest: replace(latest, annulled=True))
    return True


@transaction.atomic
def annul_matches(match_ids: Collection[str]) -> list[str]:
    """As `ledger.annul`. A tournament's match then gives neither player any points."""

    def decide(event: Event) -> Event:
        for pairing in (each for pairings in event.rounds for each in pairings):
            if pairing.table in annulled and pairing.result:  # else its next step sees to it
                void = replace(pairing, result="none", winner=None, scores=(0, 0), corrected=False)
                event = with_pairing(event, void)
        return replace(event, due_at=timezone.now())

    annulled = ledger.annul(match_ids)
    theirs = Match.objects.filter(pk__in=annulled, event__isnull=False, is_one_hand=False)
    for event_id in sorted(set(theirs.values_list("event", flat=True))):
        change_event(event_id, decide)
    return annulled
