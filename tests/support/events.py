"""Events made and played through the services, in this process."""

from collections import Counter

import msgspec
import pytest

from games.accounts.models import User
from games.accounts.services import create_guest
from games.engine import Rules
from games.refusals import Refusal
from games.services.events import advancing, entering
from games.services.events import tournament as steps
from games.services.events.event import load_event
from games.services.events.options import EventOptions
from games.services.events.states import state_for
from games.services.playing import attendance, computer, play, presence
from games.services.tables.loading import load_table
from tests.support.tables import moved

NAMES = ["North", "East", "South", "West"]


def waiting(format="three", computers=(), organiser=None, target=100, **options):
    options.setdefault("rules", Rules(target=target))
    organiser = organiser or create_guest(NAMES[0])
    return entering.create_event(organiser, EventOptions(format, **options), list(computers))


def started(format="three", users=None, **options):
    """`users` are the people, by place. Without them it is guests."""
    users = list(users or [])
    event = waiting(format, organiser=users.pop(0) if users else None, **options)
    for place in event.free_places:
        user = users.pop(0) if users else create_guest(NAMES[place])
        event = entering.join_event(event.id, user, event.invite)
    return event


def tournament(format="swiss", players=4, start=True, target=1, **options):
    """Its organiser does not play. `players` is a number of guests, or the users themselves."""
    options.setdefault("rules", Rules(target=target))
    is_rated = options.get("rated")
    organiser = User.objects.create(username="Organiser") if is_rated else create_guest("Organiser")
    event = entering.create_event(organiser, EventOptions(format, **options), place=None)
    if isinstance(players, int):
        players = [create_guest(f"Player {number}") for number in range(players)]
    for user in players:
        entering.join_event(event.id, user, event.invite)
    if start:
        entering.start_event(event.id, organiser.pk)
    return load_event(event.id)


def tables_of(event):
    return [load_table(pairing.table) for pairing in event.rounds[-1] if pairing.table]


def dealt_in(table):
    for user_id in filter(None, table.user_ids):
        table = play.say_ready(table.id, user_id)
    if table.awaits_arrivals:
        present(table, 0, 1)
    return attendance.follow(table.id)


def present(table, *seats):
    """As a server reports its sockets."""
    presence.heartbeat("server")
    presence.report("server", {table.id: Counter(seats)})


def played_out(table):
    table = dealt_in(table)
    while table.status == "playing":
        if table.computer_to_move:
            computer.play_found(table.id, table.version, computer.quick_move(table))
            table = load_table(table.id)
        else:
            table = moved(table)
    return table


def advanced(event):
    """As the timekeeper does."""
    for event_id in advancing.due_events():
        due = advancing.advance(event_id)
        if due and steps.needs_pairing(due):
            pairings = due.format.next_round(due.progress, steps.chance)
            advancing.lay_round(event_id, due.progress, pairings)
    return load_event(event.id)


def round_played(event):
    for table in tables_of(event):
        while not table.match.is_over:
            table = played_out(table)
    return advanced(event)


def finished(event):
    while event.status == "playing":
        event = round_played(event)
    return event


def view(event, user_id=None):
    return msgspec.to_builtins(state_for(load_event(event.id), user_id))


def user_at(event, place):
    return User.objects.get(pk=event.players[place].user_id)


def refused(call, *args):
    with pytest.raises(Refusal) as refusal:
        call(*args)
    return refusal.value.code


def ranks(event):
    return {each["player"]: each["rank"] for each in view(event)["standings"]}
