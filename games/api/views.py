from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from games.accounts.services import create_guest, issue_token
from games.refusals import Refusal
from games.services.health import require_working_database
from games.services.history.records import record_of
from games.services.playing import seating
from games.services.tables import loading
from games.services.tables.options import parse_options

from .endpoint import bearer, body, endpoint, refused, reply, text_field, viewer_id


@endpoint("POST")
def guests(request: HttpRequest) -> HttpResponse:
    guest = create_guest(text_field(body(request), "name"))
    return reply({"token": issue_token(guest)}, 201)


@endpoint("POST")
def new_table(request: HttpRequest) -> HttpResponse:
    table = seating.create_table(bearer(request), parse_options(body(request)))
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    answer = {
        "id": table.id,
        "url": site + reverse("table", args=[table.id]),
        "invite": table.invite,
        "invite_url": site + reverse("invite", args=[table.id, table.invite]),
    }
    return reply(answer, 201)


@endpoint("POST")
def join(request: HttpRequest, table_id: str) -> HttpResponse:
    user = bearer(request)
    table = seating.join_table(table_id, user, text_field(body(request), "invite"))
    return reply({"seat": table.seat_of(user.pk)})


@endpoint("GET")
def record(request: HttpRequest, table_id: str) -> HttpResponse:
    return reply(record_of(loading.load_to_watch(table_id, viewer_id(request))).as_dict())


@endpoint("GET")
def health(request: HttpRequest) -> HttpResponse:
    """Only the database is asked: matches go on without Redis."""
    require_working_database()
    return reply({"status": "ok"})


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return refused(Refusal("not_found", _("The API has no such address."), 404))
