"""Play anyone: the tap, the page that waits, and what `static/js/site/seeking.js` asks."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor, visitor_or_stand_in
from games.services.playing import seeking


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def play_anyone(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        seek = seeking.seek(visitor_or_stand_in(request))
        return redirect("table", seek.match_id) if seek.paired_at else redirect("play-anyone")
    user = visitor(request)
    context = {
        "seek": seeking.seek_of(user.pk) if user else None,
        "terms": seeking.TERMS,
        "was_stood_up": "again" in request.GET,
    }
    return render(request, "seeking/page.html", context)


@require_POST
@explains_refusals
def carry_on(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    seek = seeking.carry_on(user) if user else None
    return JsonResponse({"table": seek.match_id if seek else None})


@require_http_methods(["GET", "POST"])
def stop(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and (user := visitor(request)):
        seeking.stop(user)
    return redirect("lobby")
