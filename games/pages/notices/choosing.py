"""The page on which a player chooses their notices, and the two that a mail's links open."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.accounts.addresses import mailed_origin
from games.accounts.pages.base import PlayerPage
from games.models import Channel
from games.refusals import Refusal
from games.services.notices import choices, devices, mail
from games.services.notices.owners import this_device

from .browser import push_context


class Notices(PlayerPage):
    template_name = "notices/notices.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        muted = choices.choices_of(self.player).muted
        is_mailed = settings.MAIL_CONFIGURED and mail.addresses().filter(user=self.player).exists()
        ways = {Channel.Way.PUSH.value: _("On devices")} if settings.PUSH_SERVICES else {}
        ways |= {Channel.Way.MAIL.value: _("By e-mail")} if is_mailed else {}
        kinds = {
            kind: [(way, name, choices.is_wanted(muted, way, kind)) for way, name in ways.items()]
            for kind in choices.KINDS
        }
        return super().get_context_data(
            devices=devices.devices().filter(user=self.player).order_by("-pk"),
            this_device=this_device(self.request).filter(user=self.player).first(),
            most_devices=settings.DEVICES_PER_PLAYER,
            is_mailed=is_mailed,
            ways=ways,
            kinds=kinds,
            **push_context(),
            **context,
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            messages.success(request, self._act(request))
        except Refusal as refusal:
            messages.error(request, str(refusal.message))
        return self.go_to("notices")

    def _act(self, request: HttpRequest) -> str:
        form, device = request.POST, request.POST.get("device", "")
        device_id = int(device) if device.isdecimal() and len(device) < 18 else 0
        match form.get("action"):
            case "choose":
                ways = [way for way in Channel.Way.values if way in form.getlist("way")]
                choices.choose(self.player, {way: form.getlist(way) for way in ways})
                return _("Your choices are saved.")
            case "remove":
                devices.remove(self.player, device_id)
                return _("That device gets no more notices.")
            case "test":
                devices.send_test(self.player, device_id)
                return _("A test notice is on its way. You can send one a minute.")
            case "stop_mail":
                mail.stop(self.player)
                return _("You will get no more notices by e-mail.")
        raise Refusal("bad_field", _("The request's headers or form cannot be read."))


class AskToConfirm(PlayerPage):
    """At an address of its own, as it waits for the mail server in the lane for slow work."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("notices")

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            mail.ask_to_confirm(self.player, mailed_origin(request))
        except Refusal as refusal:
            messages.error(request, str(refusal.message))
        else:
            sent = _("A link is on its way to %(address)s. Open it to turn notices on.")
            messages.success(request, sent % {"address": self.player.email})
        return self.go_to("notices")


# Mail programs fetch links to check them, so below only a POST changes anything. The link is the
# proof, as it may open in a browser that is not signed in.


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    channel = mail.to_be_confirmed(token)
    if channel and request.method == "POST":
        mail.confirm(channel, mailed_origin(request))
    is_done = channel and mail.addresses().filter(user=channel.user).exists()
    context = {"channel": channel, "is_done": is_done}
    return render(request, "notices/confirm.html", context, status=200 if channel else 410)


@csrf_exempt  # a mail program's own button posts here, as RFC 8058 has it
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    if request.method == "POST":
        mail.unsubscribe(key)
    is_subscribed = mail.subscribed_with(key).exists()
    return render(request, "notices/unsubscribe.html", {"is_subscribed": is_subscribed})
