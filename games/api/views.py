from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.accounts.services import create_guest, issue_token
from games.refusals import Refusal
from games.services.club.membership import KEY_NAME, require_key
from games.services.events import entering, organising
from games.services.events import event as events
from games.services.events.options import parse_event
from games.services.events.states import States
from games.services.health import require_working_database
from games.services.history.records import record_of
from games.services.playing import seating
from games.services.playing.my_tables import Mark, page_of
from games.services.tables import loading
from games.services.tables.options import BadField, parse_options

from .endpoint import bearer, body, endpoint, refused, reply, text_field, viewer_id


@endpoint("POST")
def guests(request: HttpRequest) -> HttpResponse:
    fields = body(request)
    require_key(fields.get(KEY_NAME))
    guest = create_guest(text_field(fields, "name"))
    return reply({"token": issue_token(guest)}, 201)


@endpoint("POST")
def new_table(request: HttpRequest) -> HttpResponse:
    table = seating.create_table(bearer(request), parse_options(body(request)))
    return _created(request, "table", "invite", table.id, table.invite)


@endpoint("POST")
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    user = bearer(request)
    table = seating.join_table(table_id, user, text_field(body(request), "invite"))
    return reply({"seat": table.seat_of(user.pk)})


@endpoint("GET")
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    return reply(record_of(loading.load_to_watch(table_id, viewer_id(request))).as_dict())


@endpoint("GET")
def my_tables(request: HttpRequest) -> HttpResponse:
    user, after = bearer(request), request.GET.get("after")
    tables, last = page_of(user.pk, _mark(after) if after else None)
    query = last and urlencode({"after": f"{last[0].isoformat()} {last[1]}"})
    following = query and f"{_site(request)}{request.path}?{query}"
    return reply({"tables": list(map(asdict, tables)), "next": following})


@endpoint("POST")
def new_event(request: HttpRequest) -> HttpResponse:
    made = entering.create_event(bearer(request), *parse_event(body(request)))
    return _created(request, "event", "event-invite", made.id, made.invite)


@endpoint("GET")
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    viewer = viewer_id(request)
    state = States(events.load_to_watch(event_id, viewer)).encoded(viewer)
    return HttpResponse(state, content_type="application/json")


@endpoint("POST")
def join_event(request: HttpRequest, event_id: str) -> HttpResponse:
    user, fields = bearer(request), body(request)
    joined = entering.join_event(event_id, user, text_field(fields, "invite"), fields.get("player"))
    return reply({"player": joined.place_of(user.pk)})


@endpoint("POST")
def start_event(request: HttpRequest, event_id: str) -> HttpResponse:
    entering.start_event(event_id, bearer(request).pk)
    return reply({})


@endpoint("POST")
def withdraw(request: HttpRequest, event_id: str) -> HttpResponse:
    entering.withdraw(event_id, bearer(request).pk)
    return reply({})


@endpoint("POST")
def run_again(request: HttpRequest, event_id: str) -> HttpResponse:
    made = entering.play_again(event_id, bearer(request))
    return _created(request, "event", "event-invite", made.id, made.invite)


@endpoint("POST")
def organise(request: HttpRequest, event_id: str, action: str) -> HttpResponse:
    who = (event_id, bearer(request).pk)
    given: defaultdict[str, Any] = defaultdict(lambda: None, body(request))
    match action:
        case "pause":
            organising.pause(*who)
        case "resume":
            organising.resume(*who)
        case "end":
            organising.end_early(*who)
        case "remove":
            organising.remove_player(*who, given["player"])
        case "give-time":
            organising.give_time(*who, given["seconds"], given["table"])
        case "end-table":
            organising.end_table(*who, given["table"], given["winner"])
        case "correct":
            organising.correct(
                *who, *(given[key] for key in ("table", "result", "winner", "scores"))
            )
        case _:
            return unknown(request)
    return reply({})


@endpoint("GET")
def health(request: HttpRequest) -> HttpResponse:
    """Only the database is asked: matches go on without Redis."""
    require_working_database()
    return reply({"status": "ok"})


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return refused(Refusal("not_found", _("The API has no such address."), 404))


def _created(
    request: HttpRequest, page: str, invite_page: str, key: str, invite: str
) -> HttpResponse:
    site = _site(request)
    answer = {
        "id": key,
        "url": site + reverse(page, args=[key]),
        "invite": invite,
        "invite_url": site + reverse(invite_page, args=[key, invite]),
    }
    return reply(answer, 201)


def _site(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def _mark(text: str) -> Mark:
    made, _space, table_id = text.partition(" ")
    with suppress(ValueError, OverflowError):
        if loading.ID.fullmatch(table_id):
            return datetime.fromisoformat(made).astimezone(UTC), table_id
    raise BadField("after", _("Use the address that the last page gave as next."))
