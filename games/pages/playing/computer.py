"""A match against the computer in one click: no name, no form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor_or_stand_in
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
    table = create_table(visitor_or_stand_in(request), options)
    return redirect("table", table.id)
