"""A player's regulars and blocked players, and the buttons that change either list."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import User
from games.accounts.names import MAX_NAME_LENGTH
from games.pages.playing.lobby import personal_section, regulars_context
from games.pages.refusals import explains_refusals
from games.pages.visitors import visitor
from games.refusals import Refusal
from games.services.blocking import has_blocked
from games.services.club import blocks, profiles, regulars

REGULARS_SECTIONS = (personal_section("regulars", regulars.list_fingerprints, regulars_context),)


class LookUpForm(forms.Form):
    name = forms.CharField(
        label=_("Find a player by name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.SearchInput({"autocomplete": "off", "dir": "auto", "spellcheck": "false"}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show_regulars(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    if user is None:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        regulars.take_challenges(user, request.POST.get("takes_challenges") == "yes")
        return redirect("regulars")
    regulars.note_opponents(user)
    form, found, status = LookUpForm(request.GET if "name" in request.GET else None), None, 200
    if form.is_valid():
        try:
            found = regulars.look_up(user, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", str(refusal.message))
            status = refusal.status
    context = regulars_context(user)
    context |= {"form": form, "found": found, "listed": [it.user for it in context["regulars"]]}
    return render(request, "regulars/regulars.html", context, status=status)


@require_safe
@never_cache
def show_blocked(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    if user is None:
        return redirect_to_login(request.get_full_path())
    return render(request, "regulars/blocked.html", {"blocks": blocks.blocks_by(user.pk)})


@require_http_methods(["GET", "POST"])
@explains_refusals
def change(request: HttpRequest, user_id: int) -> HttpResponse:
    user = visitor(request)
    if request.method == "GET" or user is None:
        return redirect("profile", user_id)
    other = _nameable(user, user_id)
    match request.POST.get("act"):
        case "add":
            regulars.add(user, other)
            news = _("%(name)s is now one of your regulars.")
        case "remove":
            regulars.remove(user, other)
            news = _("%(name)s is no longer one of your regulars.")
        case "block":
            blocks.block(user.pk, other.pk)
            news = _("You have blocked %(name)s, who is not told.")
        case "unblock":
            blocks.unblock(user.pk, other.pk)
            news = _("You have unblocked %(name)s.")
        case _:
            return redirect("profile", user_id)
    messages.success(request, news % {"name": other})
    back = request.POST.get("back", "")
    return redirect(back) if back in ("regulars", "blocked") else redirect("profile", user_id)


def _nameable(user: User, other_id: int) -> User:
    """As on a profile, a guest who has played only in private has told strangers no name."""
    other = get_object_or_404(User, pk=other_id, is_active=True)
    if other.is_guest and not (
        has_blocked(user.pk, other.pk)
        or regulars.is_regular(user.pk, other.pk)
        or profiles.history(other.pk, user.pk).matches
    ):
        raise Http404
    return other
