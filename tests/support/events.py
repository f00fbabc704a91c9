"""Events made and played through the services, in this process."""

from games.accounts.services import create_guest
from games.engine import Rules
from games.services.events import advancing, entering
from games.services.events.event import load_event
from games.services.events.options import EventOptions
from games.services.playing import computer, play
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


def tables_of(event):
    return [load_table(pairing.table) for pairing in event.rounds[-1]]


def dealt_in(table):
    for user_id in filter(None, table.user_ids):
        table = play.say_ready(table.id, user_id)
    return table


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
        advancing.advance(event_id)
    return load_event(event.id)


def round_played(event):
    for table in tables_of(event):
        played_out(table)
    return advanced(event)


def finished(event):
    while event.status == "playing":
        event = round_played(event)
    return event
