"""All that the site holds about one user, as one JSON document in small pieces."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet

from games.accounts.models import User
from games.engine import GinError
from games.models import (
    Attempt,
    Block,
    Channel,
    ChatLine,
    Entrant,
    Entry,
    Event,
    Match,
    Notice,
    Puzzle,
    Regular,
    Report,
    Seat,
)
from games.services.club.ledger import TALLIES
from games.services.club.profiles import standing_of
from games.services.club.ratings import shown
from games.services.events import event as events
from games.services.history.archive import archived
from games.services.notices.choices import choices_of

BATCH = 200


def export(user: User) -> Iterator[str]:
    standing, choices = standing_of(user), choices_of(user)
    head = {
        "format": "ginrummy-account/1",
        "name": user.name,
        "guest": user.is_guest,
        "avatar": user.avatar,
        "email": user.email,
        "takes_challenges": user.takes_challenges,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "tokens": list(user.tokens.values("label", "created_at")),
        "notice_choices": {
            name: getattr(choices, name) for name in ("muted", "declined_offer", "confirmations")
        },
        "notice_channels": list(
            Channel.objects.filter(user=user).values(
                "way", "address", "label", "language", "created_at"
            )
        ),
        "totals": {name: getattr(standing, name) for name in TALLIES},
        "rating": None if standing.mu is None else shown(standing.mu),
    }
    yield _json(head).removesuffix("}")
    yield from _list("matches", Seat.objects.filter(user=user).select_related("match"), _match)
    places = Entrant.objects.filter(user=user).values("event")
    theirs = Event.objects.filter(Q(pk__in=places) | Q(organiser=user))
    yield from _list("events", theirs, partial(_event, user))
    yield from _list("chat", ChatLine.objects.filter(author=user), _chat_line)
    yield from _list("reported_chat", Report.objects.filter(author=user), _reported_line)
    notices = Notice.objects.filter(channel__user=user).select_related("channel")
    yield from _list("notices", notices, _notice)
    yield from _list("regulars", Regular.objects.filter(user=user), _listed_player)
    yield from _list("blocked", Block.objects.filter(user=user), _listed_player)
    attempts = Attempt.objects.filter(user=user).select_related("puzzle")
    yield from _list("puzzle_answers", attempts, _attempt)
    yield from _list("mistakes", Puzzle.objects.filter(owner=user), _mistake)
    yield "}\n"


def _list(name: str, rows: QuerySet[Any], describe: Callable[[Any], object]) -> Iterator[str]:
    """Read in batches: a cursor would stay open for as long as the download takes."""
    yield f',\n"{name}": ['
    rest, separator = rows, "\n"
    batch: list[Model]
    while batch := list(rest.order_by("pk")[:BATCH]):
        for row in batch:
            yield separator + _json(describe(row))
            separator = ",\n"
        rest = rows.filter(pk__gt=batch[-1].pk)
    yield "]"


def _match(seat: Seat) -> object:
    match = seat.match
    mu = Entry.objects.filter(match=match, seat=seat.number).values_list("mu", flat=True).first()
    return {
        "id": match.id,
        **_event_of(match),
        "seat": seat.number,
        "created": match.created_at,
        "finished": match.finished_at,
        "rated": match.rated,
        "annulled": match.annulled,
        "rating_after": None if mu is None else shown(mu),
        "record": _record(match),
    }


def _event(user: User, row: Event) -> object:
    event = events.event_from(row, list(row.entrants.select_related("user")))
    standings = event.format.standings(event.progress)
    return {
        "id": row.id,
        "format": row.format,
        "name": row.name,
        "player": event.place_of(user.pk),
        "organiser": event.is_organiser(user.pk),
        "players": [player and player.label for player in event.players],
        "rules": row.rules,
        "created": row.created_at,
        "finished": row.finished_at,
        "ended_by": row.ended_by or None,
        "annulled": row.annulled,
        "rounds": row.rounds,
        "standings": [asdict(each) for each in standings if event.entrants[each.player]],
    } | (_tournament(event, row) if event.tournament else {})


def _tournament(event: events.Event, row: Event) -> dict[str, object]:
    taken = max((n + 1 for n, each in enumerate(event.entrants) if each), default=0)
    chosen = ("rated", "open", "all_at_once", "turn_seconds", "turn_days", "wait_seconds")
    return {
        "players": [player and player.label for player in event.players[:taken]],
        "left": [event.how_left(place) or None for place in range(taken)],
        **{name: getattr(row, name) for name in (*chosen, "total_rounds", "seeds", "corrections")},
    }


def _event_of(row: Match | ChatLine | Report) -> dict[str, str]:
    return {"event": row.event_id} if row.event_id else {}


def _record(match: Match) -> object:
    try:
        return archived([match])[0].record().as_dict()
    except GinError:  # one damaged match must not cut the download short
        return None


def _chat_line(line: ChatLine) -> object:
    return {"match": line.match_id, **_event_of(line), "said": line.said_at, "text": line.text}


def _reported_line(report: Report) -> object:
    return {"match": report.match_id, **_event_of(report), "text": report.text}


def _notice(notice: Notice) -> object:
    made, sent = notice.created_at, notice.sent_at
    return {"kind": notice.kind, "way": notice.channel.way, "created": made, "sent": sent}


def _listed_player(row: Block | Regular) -> object:
    how = {"how": row.how} if isinstance(row, Regular) else {}
    return {"name": row.other.name, "guest": row.other.is_guest, "since": row.since, **how}


def _attempt(row: Attempt) -> object:
    puzzle = {"puzzle": row.puzzle_id, "theme": row.puzzle.theme, "day": row.puzzle.day}
    return puzzle | {"right": row.is_right, "saw_answer": row.saw_answer, "answered": row.made_at}


def _mistake(row: Puzzle) -> object:
    place = {"match": row.match_id, "hand": row.hand, "index": row.index}
    return place | {"theme": row.theme, "solved": row.due_at is None}


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
