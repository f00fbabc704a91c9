"""An event at one moment, and how it is read."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

import msgspec
from django.utils.translation import gettext_lazy as _

from games import engine, models, protocol
from games.formats import FORMATS, TOURNAMENTS, Format, Pairing, Progress, Round, Tournament
from games.refusals import Refusal
from games.services.tables.loading import ID, entrants_of
from games.services.tables.table import Player, told_apart

from .options import EventOptions

IN_FULL = ("score", "rounds")  # the ways of ending that cut nothing short


class NoEvent(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", _("There is no such game. It may have been cancelled."), 404)


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    left: str = ""  # how, if they did: a `models.Entrant.Left`


@dataclass(frozen=True, repr=False)  # a repr would put the invite in a log
class Event:
    id: str
    invite: str
    options: EventOptions
    organiser_id: int | None
    entrants: tuple[Entrant | None, ...]  # by place; None for a free one
    rounds: tuple[Round, ...] = ()
    status: Literal["waiting", "playing", "finished"] = "waiting"
    ended_by: str = ""  # set before the event has finished, it makes it stop
    annulled: bool = False
    rematch: protocol.EventRematch | None = None
    due_at: datetime | None = None
    version: int = 0
    revision: int = 0
    # For a tournament, from its start:
    seeds: tuple[int, ...] = ()
    total_rounds: int = 0
    corrections: tuple[protocol.Correction, ...] = ()
    paused: bool = False
    resume_at: datetime | None = None

    @property
    def format(self) -> Format:
        return FORMATS[self.options.format]

    @property
    def tournament(self) -> Tournament | None:
        """The format again, if it is a tournament's."""
        return TOURNAMENTS.get(self.options.format)

    @cached_property
    def progress(self) -> Progress:
        taken = {number: each for number, each in enumerate(self.entrants) if each}
        return Progress(
            self.options.rules,
            self.rounds,
            frozenset(number for number, each in taken.items() if each.left),
            self.seeds or tuple(taken),
            self.total_rounds,
            self.options.all_at_once,
            self.ended_by not in ("", *IN_FULL),
        )

    @property
    def free_places(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant is None]

    @property
    def player_count(self) -> int:
        return len(self.entrants) - len(self.free_places)

    @property
    def takes_newcomers(self) -> bool:
        """Whether it is early enough, however full it is."""
        if self.tournament and self.status == "playing" and not self.ended_by:
            return self.tournament.takes_latecomers(self.progress)
        return self.status == "waiting"

    @property
    def in_play(self) -> list[Pairing]:
        return [each for each in (self.rounds or [()])[-1] if each.result is None]

    @cached_property
    def players(self) -> list[Player | None]:
        """By place, with names that tell them apart."""
        named = iter(told_apart(entrant.player for entrant in self.entrants if entrant))
        return [next(named) if entrant else None for entrant in self.entrants]

    @cached_property
    def _places(self) -> dict[int | None, int]:
        return {each.user_id: n for n, each in enumerate(self.players) if each and each.user_id}

    def place_of(self, user_id: int | None) -> int | None:
        return self._places.get(user_id)

    def how_left(self, place: int | None) -> str:
        entrant = None if place is None else self.entrants[place]
        return entrant.left if entrant else ""

    def is_organiser(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.organiser_id

    def is_member(self, user_id: int | None) -> bool:
        return self.place_of(user_id) is not None or self.is_organiser(user_id)

    def may_watch(self, user_id: int | None) -> bool:
        return self.options.spectators != "nobody" or self.is_member(user_id)


def load_event(event_id: str) -> Event:
    rows = models.Event.objects.filter(pk=event_id)
    while row := (rows.first() if ID.fullmatch(event_id) else None):
        entrants = {number: Entrant(*each) for number, each in entrants_of(event_id).items()}
        event = _event(row, entrants, _rematch(row.rematch, entrants) if row.rematch else None)
        # An unchanged revision shows that no write came between the queries.
        if rows.filter(revision=row.revision).exists():
            return event
    raise NoEvent


def load_to_watch(event_id: str, user_id: int | None) -> Event:
    return require_may_watch(load_event(event_id), user_id)


def require_may_watch(event: Event, user_id: int | None) -> Event:
    if not event.may_watch(user_id):
        raise Refusal("private", _("This game is private."), 403)
    return event


def chat_lines_in(event_id: str) -> int:
    return sum(models.Event.objects.filter(pk=event_id).values_list("chat_lines", flat=True))


def event_from(row: models.Event, entrants: list[models.Entrant]) -> Event:
    """For lists, which read their rows in bulk. It leaves out the rematch, to spare queries."""
    return _event(row, {each.number: Entrant(Player.at(each), each.left) for each in entrants})


def _event(
    row: models.Event, entrants: dict[int, Entrant], rematch: protocol.EventRematch | None = None
) -> Event:
    options = EventOptions(
        format=row.format,
        name=row.name,
        rules=engine.Rules(**row.rules),
        spectators=row.spectators,  # type: ignore[arg-type]
        turn_seconds=row.turn_seconds,
        turn_days=row.turn_days,
        claims=row.claims,
        rated=row.rated,
        open=row.open,
        rounds=row.rounds_asked,
        all_at_once=row.all_at_once,
        wait_seconds=row.wait_seconds,
    )
    return Event(
        id=row.id,
        invite=row.invite,
        options=options,
        organiser_id=row.organiser_id,
        entrants=tuple(map(entrants.get, range(FORMATS[row.format].places))),
        rounds=msgspec.convert(row.rounds, tuple[Round, ...]),
        status=row.status,  # type: ignore[arg-type]
        ended_by=row.ended_by,
        annulled=row.annulled,
        rematch=rematch,
        due_at=row.due_at,
        version=row.version,
        revision=row.revision,
        seeds=tuple(row.seeds),
        total_rounds=row.total_rounds,
        corrections=msgspec.convert(row.corrections, tuple[protocol.Correction, ...]),
        paused=row.paused,
        resume_at=row.resume_at,
    )


def _rematch(following: models.Event, entrants: dict[int, Entrant]) -> protocol.EventRematch:
    there = set(following.entrants.values_list("user", flat=True)) - {None}
    places = (n for n, each in entrants.items() if each.player.bot or each.player.user_id in there)
    return protocol.EventRematch(following.pk, tuple(places), following.status != "waiting")
