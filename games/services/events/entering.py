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
from games.services.tables.timing import IDLE, UNJOINED

from . import tournament
from .advancing import advance, remove_waiting_event
from .changes import change_event, outdate, with_entrants, with_leaving
from .event import Entrant, Event, load_event
from .one_table import with_next_round
from .options import EventOptions, places_for_computers


@transaction.atomic
def create_event(
    user: User, options: EventOptions, computers: list[str] | None = None, place: int | None = 0
) -> Event:
    """`computers` are levels. The maker is the organiser, and takes `place` if they play."""
    options = options.completed()
    if place is None and not options.is_tournament:
        raise BadField("play", _("This is only for tournaments."))
    if options.rated and user.is_guest:
        raise BadField("rated", _("A rated match needs an account."))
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
        turn_days=options.turn_days,
        claims=options.claims,
        rated=options.rated,
        open=options.open,
        rounds_asked=options.rounds,
        all_at_once=options.all_at_once,
        wait_seconds=options.wait_seconds,
        organiser=user,
        due_at=timezone.now() + (IDLE if options.is_tournament else UNJOINED),
    )
    if place is not None:
        row.entrants.create(number=place, user=user)
    for number, level in bots.items():
        row.entrants.create(number=number, bot=level)
    return load_event(row.pk)


@transaction.atomic
def join_event(event_id: str, user: User, invite: str = "", place: int | None = None) -> Event:
    """Whoever has a place keeps it, unless they ask for another before the start."""

    def decide(event: Event) -> Event:
        own = event.place_of(user.pk)
        if own is not None and event.tournament and event.status == "playing":
            return _come_back(event, own)
        if own is not None and (place in (None, own) or event.status != "waiting"):
            return event
        wanted = require_free_place(event, user, invite, place)
        if event.seeds:
            event = replace(event, seeds=(*event.seeds, wanted))
        given_up: dict[int, Entrant | None] = {} if own is None else {own: None}
        return _seated(event, given_up | {wanted: Entrant(Player.of(user))})

    hold_active(user)
    return change_event(event_id, decide)


def require_free_place(
    event: Event, user: User | None, invite: str, place: int | None = None
) -> int:
    """`user` is None for a visitor who has yet to type a name."""
    is_member = user is not None and event.is_member(user.pk)
    if not (is_member or event.options.open or fits(invite, event.invite)):
        raise Refusal("wrong_invite", _("This invite is not for this game."), 403)
    if event.tournament and not event.takes_newcomers:
        raise Refusal("event_started", _("It is too late to join this tournament."), 409)
    if event.tournament and place is not None:
        raise BadField("player", _("In a tournament, places are given in order."))
    if event.options.rated and (user is None or user.is_guest):
        raise Refusal("account_needed", _("A rated match needs an account."), 403)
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
        if event.tournament:
            raise BadField("computers", _("The computer does not play in tournaments."))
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
    """A game of three or four starts by itself once it is full, so it only says how it stands."""

    def decide(event: Event) -> Event:
        require_organiser(event, user_id)
        if event.status != "waiting":
            return event
        if event.tournament is None:
            message = _("It starts once all %(count)s places are taken.")
            raise Refusal("too_few_players", message % {"count": event.format.places}, 409)
        if event.player_count < event.tournament.fewest:
            message = _("It takes at least %(fewest)s players to start.")
            raise Refusal("too_few_players", message % {"fewest": event.tournament.fewest}, 409)
        return tournament.started(event, event.tournament)

    change_event(event_id, decide)


def withdraw(event_id: str, user_id: int | None) -> None:
    """Before the start this frees the place. After it, it ends a game of three or four."""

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
    place = event.place_of(user_id)
    return event if place is None else without_player(event, place, "withdrawal")


def without_player(event: Event, place: int, how: str) -> Event:
    """If the event is under way it falls due, and `advance` sees to the player's tables."""
    if event.status == "waiting":
        return with_entrants(event, {place: None})
    if event.status == "finished" or event.how_left(place) not in ("", "no_show"):
        return event
    return replace(with_leaving(event, place, how), due_at=timezone.now())


def cancel_event(event_id: str, user_id: int | None) -> None:
    require_organiser(load_event(event_id), user_id)
    if not remove_waiting_event(event_id):
        raise Refusal("event_started", _("The game has begun, so you can only leave it."), 409)


@transaction.atomic
def play_again(event_id: str, user: User) -> Event:
    """The first to ask makes the next event, and the others join it, each in their old place.

    Only its organiser can run a tournament again.
    """
    hold_active(user)
    # Locked, so that two who ask at once meet in one event.
    models.Event.objects.select_for_update(no_key=True).get(pk=load_event(event_id).id)
    event = load_event(event_id)
    place = event.place_of(user.pk)
    if not (event.tournament and event.is_organiser(user.pk)) and place is None:
        raise Refusal("not_seated", _("You have no place in this game."), 403)
    if event.status != "finished":
        raise Refusal("illegal_move", _("A rematch can be offered once the match is over."))
    if event.rematch:
        following = load_event(event.rematch.event)
        if event.tournament and following.is_member(user.pk):
            return following
        is_new = following.place_of(user.pk) is None and not event.tournament
        own = place if is_new and place in following.free_places else None
        return join_event(following.id, user, following.invite, own)
    if event.tournament:
        require_organiser(event, user.pk)
        place = place and 0
    levels = [player.bot for player in event.players if player and player.bot]
    following = create_event(user, event.options, levels, place)
    row = models.Event.objects.filter(pk=event.id)
    row.update(rematch=following.id)
    outdate(row)
    return following


def _seated(event: Event, changed: dict[int, Entrant | None]) -> Event:
    event = with_entrants(event, changed)
    return with_next_round(event) if all(event.entrants) and not event.tournament else event


def _come_back(event: Event, place: int) -> Event:
    """Whoever missed a round of a Swiss is paired again from the next one."""
    if event.how_left(place) not in ("", "no_show"):
        raise Refusal("event_started", _("You have left this tournament for good."), 409)
    return with_leaving(event, place, "")


def _require_member(event: Event, user_id: int | None) -> None:
    if not event.is_member(user_id):
        raise Refusal("not_seated", _("You have no place in this game."), 403)


def require_organiser(event: Event, user_id: int | None) -> None:
    if not event.is_organiser(user_id):
        raise Refusal("not_organiser", _("Only the organiser may do that."), 403)
