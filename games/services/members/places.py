"""Keeps events in step with their players' accounts. Call these after any change to tables."""

from dataclasses import replace

from django.db.models import F, Q, QuerySet

from games.accounts.models import User
from games.models import Entrant, Event, Match
from games.services.events import event as events
from games.services.events.advancing import remove_waiting_event
from games.services.events.changes import change_event, outdate
from games.services.events.entering import without
from games.services.playing.lobby import unfinished_events_of


def leave_events(user: User) -> None:
    """An event that has yet to start passes to the next of its people, or goes with the last."""

    def decide(event: events.Event) -> events.Event:
        event = without(event, user.pk)
        if event.status != "waiting" or not event.is_organiser(user.pk):
            return event
        people = (player.user_id for player in event.players if player and player.user_id)
        return replace(event, organiser_id=next(people, None))

    for event_id in list(unfinished_events_of(user.pk).order_by("pk").values_list("pk", flat=True)):
        event = change_event(event_id, decide)
        if event.organiser_id is None:
            remove_waiting_event(event_id, event.revision)
    outdate_events_of(user)


def hand_over_places(guest: User, account: User) -> None:
    """Nobody holds two places: where the account has one already, the guest withdraws."""
    shared = Event.objects.filter(entrants__user=guest).filter(entrants__user=account)
    for event_id in list(shared.filter(finished_at=None).values_list("pk", flat=True)):
        change_event(event_id, lambda event: without(event, guest.pk))
    outdate_events_of(guest)
    Entrant.objects.filter(user=guest).exclude(event__entrants__user=account).update(user=account)
    Event.objects.filter(organiser=guest).update(organiser=account)


def outdate_events_of(user: User) -> None:
    outdate(_events_of(user))


def outdate_event_tables_of(user: User) -> None:
    """Those at which they do not sit know of them too: as a watcher, or as a namesake."""
    tables = Match.objects.filter(event__in=_events_of(user), finished_at=None)
    tables.update(revision=F("revision") + 1)


def _events_of(user: User) -> QuerySet[Event]:
    places = Entrant.objects.filter(user=user).values("event")
    return Event.objects.filter(Q(pk__in=places) | Q(organiser=user))
