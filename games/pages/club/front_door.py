"""Where the club's link leads, and the club's logo."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Logo
from games.pages.refusals import explains_refusals
from games.pages.visitors import SitDownForm, visitor_or_new_guest

A_YEAR = 365 * 24 * 60 * 60
CONTENT_TYPES = {"picture": "image/webp", "icon": "image/png"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_refusals
def join(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("lobby")
    form = SitDownForm(request.POST if request.method == "POST" else None, has_name=False)
    if not form.is_valid():
        return render(request, "club/join.html", {"form": form})
    visitor_or_new_guest(request, form)
    messages.success(request, _("You have joined the club."))
    return redirect("lobby")


@require_safe
def logo(request: HttpRequest, version: str, kind: str) -> HttpResponse:
    """A page drawn just before a change asks for the old version. It gets the new, unkept."""
    found = Logo.objects.values_list("version", kind).first()
    if found is None:
        raise Http404
    response = HttpResponse(bytes(found[1]), content_type=CONTENT_TYPES[kind])
    if found[0] == version:
        patch_cache_control(response, max_age=A_YEAR, immutable=True)
    else:
        patch_cache_control(response, no_store=True)
    return response
