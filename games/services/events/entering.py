"""Making an event, taking and leaving a place in one, and playing it again."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import models
from games.accounts.models import User
from games.accounts.services import hold_active
from games.refusals import Refusal
from games.services.playing.seating import new_table_id, require_room_for_a_table
from games.services.tables.keys import fits, unguessable
from games.services.tables.options import BadField
from games.services.tables.table import Player
from games.services.tables.timing import UNJOINED

from .advancing import advance, remove_waiting_event, with_next_round
from .changes import change_event, outdate
from .event import Entrant, Event, load_event
from .options import EventOptions, places_for_computers


@transaction.atomic
def create_event(
    user: User, options: EventOptions, computers: list[str] | None = None, place: int = 0
) -> Event:
    """`computers` are levels. The maker is the organiser, and takes `place`."""
    options.check()
    levels = [] if computers is None else computers
    bots = dict(zip(places_for_computers(options, levels), levels, strict=True))
    hold_active(user)
    require_room_for_a_table(user.pk)
    row = models.Event.objects.create(
        id=new_table_id(),
        invite=unguessable(20),
        format=options.format,
        name=options.name,
        rules=options.rules.as_dict(),
        spectators=options.spectators,
        turn_seconds=options.turn_seconds,
        organiser=user,
        due_at=timezone.now() + UNJOINED,
    )
    row.entrants.create(number=place, user=user)
    for number, level in bots.items():
        row.entrants.create(number=number, bot=level)
    return load_event(row.pk)


@transaction.atomic
def join_event(event_id: str, user: User, invite: str = "", place: int | None = None) -> Event:
    """Whoever has a place keeps it, unless they ask for another before the start."""

    def decide(event: Event) -> Event:
        own = event.place_of(user.pk)
        if own is not None and (place in (None, own) or event.status != "waiting"):
            return event
        wanted = require_free_place(event, user, invite, place)
        return _seated(event, {own: None, wanted: Entrant(Player.of(user))})

    hold_active(user)
    return change_event(event_id, decide)


def require_free_place(
    event: Event, user: User | None, invite: str, place: int | None = None
) -> int:
    """`user` is None for a visitor who has yet to type a name."""
    is_member = user is not None and event.is_member(user.pk)
    if not (is_member or fits(invite, event.invite)):
        raise Refusal("wrong_invite", _("This invite is not for this game."), 403)
    if place is not None and not (type(place) is int and 0 <= place < event.format.places):
        reason = _("A place is a whole number from 0 to %(most)s.")
        raise BadField("player", reason % {"most": event.format.places - 1})
    if not event.free_places:
        message = _("All %(count)s places are taken.") % {"count": event.format.places}
        raise Refusal("event_full", message, 409)
    if place is not None and place not in event.free_places:
        raise Refusal("place_taken", _("Someone else has taken that place."), 409)
    if user and not is_member:
        require_room_for_a_table(user.pk)
    return event.free_places[0] if place is None else place


def seat_computers(event_id: str, user_id: int | None, level: str) -> Event:
    """Give every free place to the computer. People move, if need be, but keep their partners."""

    def decide(event: Event) -> Event:
        _require_member(event, user_id)
        if event.status != "waiting":
            return event
        taken = [(number, each) for number, each in enumerate(event.entrants) if each]
        bots = [each for _number, each in taken if each.player.bot]
        bots += [Entrant(Player.computer(level))] * len(event.free_places)
        places = places_for_computers(event.options, [each.player.bot or "" for each in bots])
        # The fuller side comes first, and takes the first side's places.
        sides = [event.format.sides[number] for number, each in taken if not each.player.bot]
        people = [each for _number, each in taken if not each.player.bot]
        order = sorted(range(len(people)), key=lambda index: -sides.count(sides[index]))
        left = sorted(
            set(range(event.format.places)) - set(places), key=event.format.sides.__getitem__
        )
        seating = zip((*left, *places), (*(people[index] for index in order), *bots), strict=True)
        return _seated(event, dict(seating))

    return change_event(event_id, decide)


def start_event(event_id: str, user_id: int | None) -> None:
    """A game of three or four starts by itself once it is full, so this only says how it stands."""
    event = load_event(event_id)
    _require_organiser(event, user_id)
    if event.status == "waiting":
        message = _("It starts once all %(count)s places are taken.")
        raise Refusal("too_few_players", message % {"count": event.format.places}, 409)


def withdraw(event_id: str, user_id: int | None) -> None:
    """Before the start this frees the place. After it, it ends the event."""

    def decide(event: Event) -> Event:
        if event.status != "waiting":  # before it, a repeat cannot be told from a stranger
            _require_member(event, user_id)
        return without(event, user_id)

    change_event(event_id, decide)
    advance(event_id)


def give_up_place(event_id: str, user_id: int | None) -> bool:
    """Withdraw only if that ends nothing. False if the event has started."""

    def decide(event: Event) -> Event:
        return without(event, user_id) if event.status == "waiting" else event

    return change_event(event_id, decide).status == "waiting"


def without(event: Event, user_id: int | None) -> Event:
    """The event once this user has left. If it is under way it falls due, and `advance` ends it."""
    place = event.place_of(user_id)
    entrant = None if place is None else event.entrants[place]
    if entrant is None or event.status == "finished":
        return event
    if event.status == "waiting":
        return _seated(event, {place: None})
    event = _seated(event, {place: replace(entrant, left="withdrawal")})
    return replace(event, due_at=timezone.now())


def cancel_event(event_id: str, user_id: int | None) -> None:
    _require_organiser(load_event(event_id), user_id)
    if not remove_waiting_event(event_id):
        raise Refusal("event_started", _("The game has begun, so you can only leave it."), 409)


@transaction.atomic
def play_again(event_id: str, user: User) -> Event:
    """The first to ask makes the next event, and the others join it, each in their old place."""
    hold_active(user)
    # Locked, so that two who ask at once meet in one event.
    models.Event.objects.select_for_update(no_key=True).get(pk=load_event(event_id).id)
    event = load_event(event_id)
    place = event.place_of(user.pk)
    if place is None:
        raise Refusal("not_seated", _("You have no place in this game."), 403)
    if event.status != "finished":
        raise Refusal("illegal_move", _("A rematch can be offered once the match is over."))
    if event.rematch:
        following = load_event(event.rematch.event)
        is_new = following.place_of(user.pk) is None
        own = place if is_new and place in following.free_places else None
        return join_event(following.id, user, following.invite, own)
    levels = [player.bot for player in event.players if player and player.bot]
    following = create_event(user, event.options, levels, place)
    row = models.Event.objects.filter(pk=event.id)
    row.update(rematch=following.id)
    outdate(row)
    return following


def _seated(event: Event, changed: dict[int | None, Entrant | None]) -> Event:
    entrants = tuple(changed.get(number, each) for number, each in enumerate(event.entrants))
    event = replace(event, entrants=entrants)
    return with_next_round(event) if event.status == "waiting" and all(entrants) else event


def _require_member(event: Event, user_id: int | None) -> None:
    if not event.is_member(user_id):
        raise Refusal("not_seated", _("You have no place in this game."), 403)


def _require_organiser(event: Event, user_id: int | None) -> None:
    if not event.is_organiser(user_id):
        raise Refusal("not_organiser", _("Only the organiser may do that."), 403)
