"""A match against the computer in one click: no name, no form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.accounts.services import sign_in_guest
from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor
from games.services.playing.seating import create_table
from games.services.tables.options import TableOptions


@require_http_methods(["GET", "POST"])
@explains_refusals
def play_computer(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return redirect("lobby")
    # Practice stays out of the public lists.
    options = TableOptions(bot=request.POST.get("level", "medium"), spectators="link")
    options.check()
    table = create_table(visitor(request) or sign_in_guest(request, _("Player")), options)
    return redirect("table", table.id)
