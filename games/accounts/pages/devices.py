"""Continuing on another device: the page that shows the link and code, and those that take them."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import FormView

from games.refusals import Refusal

from .. import device_links, services
from ..addresses import shared_origin
from ..forms import DeviceCodeForm
from ..models import User
from ..names import stand_in_names
from .base import Page, PlayerPage, next_query


class ShowDeviceLink(PlayerPage):
    template_name = "accounts/device.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        # An account has a password, and so needs no link that would open it without one.
        path = (
            reverse("accounts:continue", args=[device_links.make_code(self.player)])
            if self.player.is_guest
            else reverse("accounts:sign_in")
        )
        link = shared_origin(self.request) + path + next_query(self.request)
        code = device_links.make_short_code(self.player) if self.player.is_guest else ""
        return super().get_context_data(link=link, short_code=code, **context)

    def post(self, request: HttpRequest) -> HttpResponse:
        if self.player.is_guest:
            services.end_other_sessions(request, self.player)
            messages.success(
                request, _("Earlier links no longer work, and your other devices are signed out.")
            )
        return self.go_to("accounts:device")


class EnterCode(Page, FormView):  # type: ignore[type-arg]
    template_name = "accounts/enter_code.html"
    form_class = DeviceCodeForm

    def form_valid(self, form: DeviceCodeForm) -> HttpResponse:
        try:
            guest = device_links.guest_for_short_code(form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", str(refusal.message))
            return self.form_invalid(form)
        link = reverse("accounts:continue", args=[device_links.make_code(guest)])
        return redirect(link + next_query(self.request))


class FollowDeviceLink(Page):
    """A GET changes nothing, because chat apps fetch a link to preview it.

    A browser that is already someone may take the link's matches over. Its own matches never
    move the other way, or anyone could win a seat by getting its player to open a link.
    """

    template_name = "accounts/continue.html"
    owner: User

    def turn_away(self) -> HttpResponseBase | None:
        owner = device_links.guest_for_code(self.kwargs["code"])
        if owner is None:
            return self._dead_link()
        self.owner = owner
        return self.go_on() if owner == self.request.user else None

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(owner=self.owner, name=self._joined_name(), **context)

    def post(self, request: HttpRequest, code: str) -> HttpResponse:
        present = request.user if isinstance(request.user, User) else None
        choice = request.POST.get("choice")
        if present and choice not in {"merge", "switch"}:
            return self.get(request)
        with transaction.atomic():
            if not device_links.use_up(self.owner):
                return self._dead_link()
            if present and choice == "merge":
                services.merge_guest(self.owner, present)
                if (name := self._joined_name()) != present.name:
                    services.rename_guest(present, name)
            else:
                services.start_session(request, self.owner)
        return self.go_on()

    def _joined_name(self) -> str:
        """This browser's, unless it has only played the computer and was never asked for one."""
        present = self.request.user
        if not isinstance(present, User) or (present.is_guest and present.name in stand_in_names()):
            return self.owner.name
        return present.name

    def _dead_link(self) -> HttpResponse:
        self.template_name = "accounts/dead_link.html"
        return self.render_to_response(super().get_context_data(), status=410)
