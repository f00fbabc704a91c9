"""Sending a challenge and declining one. Accepting is sitting down."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.pages.playing.forms import ChallengeForm
from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor
from games.refusals import Refusal
from games.services.club import challenges
from games.services.tables.loading import load_table


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def send(request: HttpRequest, user_id: int, in_one_tap: bool = False) -> HttpResponse:
    sender = visitor(request)
    if sender is None:
        return redirect_to_login(request.get_full_path())
    receiver = challenges.require_receiver(sender, user_id)
    if table_id := challenges.table_between(sender, receiver):
        is_mine = load_table(table_id).seat_of(sender.pk) is not None
        return redirect("table" if is_mine else "sit-down", table_id)
    if in_one_tap and request.method == "POST":
        terms = challenges.usual_terms(sender, receiver)
        return redirect("table", challenges.challenge(sender, receiver.pk, terms).id)
    form = ChallengeForm(
        request.POST if request.method == "POST" else None,
        has_name=True,
        may_rate=not (sender.is_guest or receiver.is_guest),
    )
    if form.is_valid():
        try:
            table = challenges.challenge(sender, receiver.pk, form.table_options())
        except Refusal as refusal:
            form.add_refusal(refusal)
        else:
            return redirect("table", table.id)
    return render(request, "lobby/new_table.html", {"form": form, "challenged": receiver})


@require_http_methods(["GET", "POST"])
@explains_refusals
def decline(request: HttpRequest, table_id: str) -> HttpResponse:
    if request.method == "POST" and (user := visitor(request)):
        sender = challenges.decline(load_table(table_id).id, user)
        if sender:
            text = _("You have declined the challenge from %(name)s.")
            messages.success(request, text % {"name": sender})
    return redirect("lobby")
