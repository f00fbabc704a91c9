"""What a browser's scripts ask for: the service worker, the offer, and subscribing."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import i18n
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.models import Channel
from games.models.notices import new_notice_key
from games.pages.visitors import visitor
from games.refusals import Refusal
from games.services.notices import choices, devices, mail, push
from games.services.notices.owners import this_device

COOKIE_AGE = 400 * 24 * 60 * 60  # the most that browsers allow
OFFERS = {
    "friend": gettext_lazy("Tell me when they sit down"),
    "stranger": gettext_lazy("Tell me when someone sits down"),
    "turn": gettext_lazy("Tell me when it is my turn"),
    "round": gettext_lazy("Tell me when my table is ready"),
}
# By a word of the User-Agent. The first that fits counts, as each also claims to be later ones.
BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Samsung": "Samsung Internet", "Firefox": "Firefox"}
BROWSERS |= {"Chrome": "Chrome", "AppleWebKit": "Safari"}
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac")}
SYSTEMS |= {"CrOS": "ChromeOS", "Linux": "Linux"}


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, so that it can find any of the site's tabs, and at an address that stays."""
    source = Path(str(finders.find("js/notices/service-worker.js"))).read_bytes()
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@require_safe
@never_cache
def offer(request: HttpRequest, moment: str) -> HttpResponse:
    """Empty for whoever has notices already, or has said no."""
    if moment not in OFFERS:
        raise Http404
    user = visitor(request)
    if (
        user is None
        or not (settings.PUSH_SERVICES or settings.MAIL_CONFIGURED)
        or choices.choices_of(user).declined_offer
        or this_device(request).filter(user=user).exists()
        or mail.addresses().filter(user=user).exists()
    ):
        return HttpResponse()
    return render(request, "notices/offer.html", {"label": OFFERS[moment], **push_context()})


def push_context() -> dict[str, object]:
    """For `notices/_turn_on.html`."""
    return {"can_push": bool(settings.PUSH_SERVICES), "can_mail": settings.MAIL_CONFIGURED}


@require_POST
def decline_offer(request: HttpRequest) -> HttpResponse:
    choices.decline_offer(_player(request))
    return JsonResponse({})


@require_safe
@never_cache
def public_key(request: HttpRequest) -> HttpResponse:
    _player(request)
    return JsonResponse({"key": push.public_key()})


@require_safe
@never_cache
def wanted_here(request: HttpRequest) -> HttpResponse:
    """The kinds of notice that would reach this browser."""
    user = visitor(request)
    if not (user and settings.PUSH_SERVICES and this_device(request).filter(user=user).exists()):
        return JsonResponse({"kinds": []})
    muted, way = choices.choices_of(user).muted, Channel.Way.PUSH
    return JsonResponse({"kinds": [k for k in choices.KINDS if choices.is_wanted(muted, way, k)]})


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    browser = request.COOKIES.get(devices.COOKIE, "")
    device = Channel(
        user=_player(request),
        address=request.POST.get("endpoint", ""),
        p256dh=request.POST.get("p256dh", ""),
        auth=request.POST.get("auth", ""),
        browser=browser if re.fullmatch("[0-9a-f]{32}", browser) else new_notice_key(),
        label=_label(request.headers.get("User-Agent", "")),
        language=request.LANGUAGE_CODE,
        origin=f"{request.scheme}://{request.get_host()}",
    )
    devices.subscribe(device)
    response, secure = JsonResponse({}), settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        devices.COOKIE, device.browser, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
    )
    return response


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own, and the player's notices follow."""
    response = i18n.set_language(request)
    chosen, user = response.cookies.get(settings.LANGUAGE_COOKIE_NAME), visitor(request)
    if user and chosen and chosen.value in dict(settings.LANGUAGES):
        choices.speak(user, chosen.value)
    return response


def _player(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    raise Refusal("unauthorized", _("You have been signed out. Try again."), 401)


def _label(agent: str) -> str:
    found = (
        next((name for word, name in names.items() if word in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return ", ".join(filter(None, found))
