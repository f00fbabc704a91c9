"""The forms of a tournament's page. Its script sends them, and the change comes by socket."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.pages.playing.events import answer_in_json
from games.pages.visitors import visitor
from games.refusals import Refusal
from games.services.events import entering, organising
from games.services.events.event import load_event
from games.services.tables.options import BadField

PLAIN = {
    "start": entering.start_event,
    "withdraw": entering.withdraw,
    "pause": organising.pause,
    "resume": organising.resume,
    "end": organising.end_early,
}


@require_POST
def act(request: HttpRequest, event_id: str) -> HttpResponse:
    return answer_in_json(lambda: _act(request, event_id))


def _act(request: HttpRequest, event_id: str) -> None:
    given, who = request.POST, (event_id, request.user.pk)

    def number(name: str) -> int:
        try:
            return int(forms.IntegerField().clean(given.get(name)))
        except forms.ValidationError as error:
            raise BadField(name, error.messages[0]) from None

    def winner() -> int | None:
        return number("winner") if given.get("winner") else None

    table = given.get("table", "")
    match given.get("act", ""):
        case name if name in PLAIN:
            PLAIN[name](*who)
        case "back":
            user = visitor(request)
            if user is None or load_event(event_id).place_of(user.pk) is None:
                raise Refusal("not_seated", _("You have no place in this game."), 403)
            entering.join_event(event_id, user)
        case "remove":
            _require_same_player(request, event_id, number("player"))
            organising.remove_player(*who, number("player"))
        case "time":
            organising.give_time(*who, number("seconds"), table or None)
        case "end-table":
            organising.end_table(*who, table, winner())
        case "correct":
            scores = [number("first_score"), number("second_score")]
            organising.correct(*who, table, given.get("result", ""), winner(), scores)
        case _unknown:
            raise BadField("act", _("A tournament has no such action."))


def _require_same_player(request: HttpRequest, event_id: str, place: int) -> None:
    """Before the start, a place may have changed hands while the organiser was being asked."""
    event = load_event(event_id)
    entering.require_organiser(event, request.user.pk)
    player = dict(enumerate(event.players)).get(place)
    if event.status == "waiting" and player and player.name != request.POST.get("name"):
        raise Refusal("place_taken", _("Someone else has taken that place."), 409)
