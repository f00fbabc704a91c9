"""What each viewer is told of an event. It holds no card: those are at the tables."""

from functools import cached_property
from typing import Any

import msgspec

from games import models, protocol
from games.formats import Pairing
from games.services.playing import chat
from games.services.tables.table import Player

from .event import Event, load_to_watch

# These grow with the event. They are the same for every viewer, and a brief state leaves them out.
LISTS = ("players", "sides", "rounds", "sheet", "standings", "seeds", "corrections")
WITHDRAWN = ("withdrawal", "no_show", "removed")


class States:
    """Of one version of an event. What all viewers share is worked out, and encoded, once."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self._tables: dict[int | None, list[str]] = {}
        for pairing in event.in_play:
            if pairing.table and event.progress.quitters.isdisjoint(pairing.players):
                for player in pairing.players:
                    self._tables.setdefault(player, []).append(pairing.table)

    def tables_of(self, user_id: int | None) -> list[str]:
        return self._tables.get(self.event.place_of(user_id), [])

    def whole(self, user_id: int | None) -> protocol.EventState:
        event, shared = self.event, self._shared
        place, tournament = event.place_of(user_id), shared.tournament
        return msgspec.structs.replace(
            shared,
            player=place,
            organiser=event.is_organiser(user_id),
            tables=tuple(self.tables_of(user_id)),
            tournament=tournament
            and msgspec.structs.replace(tournament, left=event.how_left(place) or None),
        )

    def encoded(self, user_id: int | None) -> str:
        state = msgspec.structs.replace(self.whole(user_id), **self._encoded_lists)
        return msgspec.json.encode(state).decode()

    def brief(self, user_id: int | None) -> protocol.EventState:
        return msgspec.structs.replace(self.whole(user_id), **dict.fromkeys(LISTS, ()), version=0)

    @cached_property
    def _encoded_lists(self) -> dict[str, Any]:
        lists = {name: getattr(self._shared, name) for name in LISTS}
        return {
            name: msgspec.Raw(msgspec.json.encode(each)) for name, each in lists.items() if each
        }

    @cached_property
    def _shared(self) -> protocol.EventState:
        event = self.event
        options, progress, players = event.options, event.progress, _players(event)
        culprits = () if event.tournament else tuple(sorted(progress.quitters))
        is_cut_short = event.status == "finished" and progress.is_cut_short
        standings = event.format.standings(progress)
        return protocol.EventState(
            id=event.id,
            format=options.format,
            name=options.name,
            status=event.status,
            version=event.version,
            player=None,
            organiser=False,
            tables=(),
            places=event.format.places,
            sides=event.format.sides[: len(players) if event.tournament else None],
            players=players,
            rules=options.rules.as_dict(),
            spectators=options.spectators,
            turn_seconds=options.turn_seconds,
            turn_days=options.turn_days,
            claims=options.claims,
            rounds=tuple(tuple(_pairing(event, one) for one in each) for each in event.rounds),
            sheet=event.format.sheet(progress),
            standings=tuple(each for each in standings if event.entrants[each.player]),
            bonuses=event.format.bonuses(progress),
            ended=protocol.EventEnding(event.ended_by, culprits) if is_cut_short else None,
            annulled=event.annulled,
            rematch=event.rematch,
            tournament=_tournament(event),
            seeds=event.seeds,
            corrections=event.corrections,
            paused=event.paused,
        )


def state_for(event: Event, user_id: int | None) -> protocol.EventState:
    return States(event).whole(user_id)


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


def _players(event: Event) -> tuple[protocol.EntrantView | None, ...]:
    def shown(player: Player, left: str) -> protocol.EntrantView:
        how = left if left and event.tournament else None
        return protocol.EntrantView(
            player.name, player.is_guest, left in WITHDRAWN, player.bot, how
        )

    views = [
        shown(each, event.how_left(place)) if each else None
        for place, each in enumerate(event.players)
    ]
    while views and views[-1] is None:
        views.pop()
    return tuple(views)


def _pairing(event: Event, pairing: Pairing) -> protocol.PairingView:
    first, *others = pairing.players
    view = protocol.PairingView(
        pairing.table,
        (first, others[0] if others else None),
        pairing.result,
        pairing.winner,
        pairing.scores,
        pairing.corrected,
    )
    if event.tournament:
        return view
    return msgspec.structs.replace(view, dealer=pairing.dealer, outcome=pairing.outcome)


def _tournament(event: Event) -> protocol.TournamentView | None:
    options, tournament = event.options, event.tournament
    if tournament is None:
        return None
    expected = tournament.rounds_for(max(event.player_count, tournament.fewest), options.rounds)
    return protocol.TournamentView(
        open=options.open,
        rated=options.rated,
        all_at_once=options.all_at_once,
        wait_seconds=options.wait_seconds or 0,
        round=len(event.rounds),
        total_rounds=1 if options.all_at_once else event.total_rounds or expected,
        may_join=event.takes_newcomers and bool(event.free_places),
        resume_at=event.resume_at,
        left=None,
    )
