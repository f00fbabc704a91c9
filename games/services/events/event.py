"""An event at one moment, how it is read, and what each viewer is told of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import msgspec
from django.utils.translation import gettext_lazy as _

from games import engine, models, protocol
from games.formats import FORMATS, Format, Progress, Round
from games.refusals import Refusal
from games.services.playing import chat
from games.services.tables.loading import ID
from games.services.tables.table import Player, told_apart

from .options import EventOptions


class NoEvent(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", _("There is no such game. It may have been cancelled."), 404)


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    left: str = ""  # how, if they did: withdrawal, resign or forfeit


@dataclass(frozen=True, slots=True, repr=False)  # a repr would put the invite in a log
class Event:
    id: str
    invite: str
    options: EventOptions
    organiser_id: int | None
    entrants: tuple[Entrant | None, ...]  # by place; None for a free one
    rounds: tuple[Round, ...] = ()
    status: Literal["waiting", "playing", "finished"] = "waiting"
    ended_by: str = ""  # staff set it before the event has finished, to make it stop
    annulled: bool = False
    rematch: protocol.EventRematch | None = None
    due_at: datetime | None = None
    version: int = 0
    revision: int = 0

    @property
    def format(self) -> Format:
        return FORMATS[self.options.format]

    @property
    def progress(self) -> Progress:
        quitters = (number for number, each in enumerate(self.entrants) if each and each.left)
        return Progress(self.options.rules, self.rounds, frozenset(quitters))

    @property
    def free_places(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant is None]

    @property
    def players(self) -> list[Player | None]:
        """By place, with names that tell them apart."""
        named = iter(told_apart(entrant.player for entrant in self.entrants if entrant))
        return [next(named) if entrant else None for entrant in self.entrants]

    def place_of(self, user_id: int | None) -> int | None:
        places = enumerate(self.entrants)
        return next((n for n, e in places if user_id and e and e.player.user_id == user_id), None)

    def is_organiser(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.organiser_id

    def is_member(self, user_id: int | None) -> bool:
        return self.place_of(user_id) is not None or self.is_organiser(user_id)

    def may_watch(self, user_id: int | None) -> bool:
        return self.options.spectators != "nobody" or self.is_member(user_id)


def load_event(event_id: str) -> Event:
    rows = models.Event.objects.filter(pk=event_id)
    while row := (rows.first() if ID.fullmatch(event_id) else None):
        event = event_from(row, list(row.entrants.select_related("user")), with_rematch=True)
        # An unchanged revision shows that no write came between the queries.
        if rows.filter(revision=row.revision).exists():
            return event
    raise NoEvent


def load_to_watch(event_id: str, user_id: int | None) -> Event:
    event = load_event(event_id)
    if not event.may_watch(user_id):
        raise Refusal("private", _("This game is private."), 403)
    return event


def chat_lines_in(event_id: str) -> int:
    return sum(models.Event.objects.filter(pk=event_id).values_list("chat_lines", flat=True))


def event_from(
    row: models.Event, entrants: list[models.Entrant], with_rematch: bool = False
) -> Event:
    """Lists, which have read their rows in bulk, leave the rematch out: it takes more queries."""
    by_place = {each.number: Entrant(Player.at(each), each.left) for each in entrants}
    options = EventOptions(
        row.format,
        row.name,
        engine.Rules(**row.rules),
        row.spectators,  # type: ignore[arg-type]
        row.turn_seconds,
    )
    return Event(
        id=row.id,
        invite=row.invite,
        options=options,
        organiser_id=row.organiser_id,
        entrants=tuple(map(by_place.get, range(FORMATS[row.format].places))),
        rounds=msgspec.convert(row.rounds, tuple[Round, ...]),
        status=row.status,  # type: ignore[arg-type]
        ended_by=row.ended_by,
        annulled=row.annulled,
        rematch=_rematch(row.rematch, entrants) if with_rematch and row.rematch else None,
        due_at=row.due_at,
        version=row.version,
        revision=row.revision,
    )


def state_for(event: Event, user_id: int | None) -> protocol.EventState:
    """It holds no card. Those are at the tables, each of which has its own socket."""
    place, options, progress = event.place_of(user_id), event.options, event.progress
    players = [
        protocol.EntrantView(player.name, player.is_guest, entrant.left == "withdrawal", player.bot)
        if player and entrant
        else None
        for player, entrant in zip(event.players, event.entrants, strict=True)
    ]
    while players and players[-1] is None:
        players.pop()
    playing = [each for each in (event.rounds or [()])[-1] if each.result is None]
    is_cut_short = event.status == "finished" and event.ended_by != "score"
    ending = protocol.EventEnding(event.ended_by, tuple(sorted(progress.quitters)))
    return protocol.EventState(
        id=event.id,
        format=options.format,
        name=options.name,
        status=event.status,
        version=event.version,
        player=place,
        organiser=event.is_organiser(user_id),
        tables=tuple(each.table for each in playing if each.table and place in each.players),
        places=event.format.places,
        sides=event.format.sides,
        players=tuple(players),
        rules=options.rules.as_dict(),
        spectators=options.spectators,
        turn_seconds=options.turn_seconds,
        rounds=event.rounds,
        sheet=event.format.sheet(progress),
        standings=[
            each for each in event.format.standings(progress) if event.entrants[each.player]
        ],
        bonuses=event.format.bonuses(progress),
        ended=ending if is_cut_short else None,
        annulled=event.annulled,
        rematch=event.rematch,
    )


def talker(event_id: str, user_id: int | None) -> chat.Talker:
    event = load_to_watch(event_id, user_id)
    place, is_over = event.place_of(user_id), event.status == "finished"
    venue = chat.Venue("event", event_id)
    return chat.Talker(venue, user_id, place, event.is_member(user_id), is_over)


def shown_line(
    event: Event, line: models.ChatLine, reader_id: int | None
) -> protocol.EventChatLine:
    # Places can change hands until the start, so the author's is looked up.
    place = event.place_of(line.author_id)
    author = (place is not None and event.players[place]) or Player.of(line.author)
    return protocol.EventChatLine(
        number=line.number,
        channel=line.channel,  # type: ignore[arg-type]
        player=place,
        name=author.name,
        guest=author.is_guest,
        text=line.text,
        mine=line.author_id == reader_id,
    )


def _rematch(following: models.Event, entrants: list[models.Entrant]) -> protocol.EventRematch:
    there = set(following.entrants.values_list("user", flat=True)) - {None}
    places = sorted(each.number for each in entrants if each.bot or each.user_id in there)
    return protocol.EventRematch(following.pk, tuple(places), following.status != "waiting")
