"""A player's own page, and the changes that it leads to."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.generic import FormView

from .. import services
from ..avatars import AVATARS
from ..forms import AvatarForm, ChangeEmailForm, ChangePasswordForm, GuestNameForm
from ..signals import signed_out_elsewhere
from .base import AccountHolderPage, ConfirmedChange, PlayerPage


class MyAccount(PlayerPage):
    template_name = "accounts/account.html"


class RenameGuest(PlayerPage, FormView):  # type: ignore[type-arg]
    template_name = "accounts/rename.html"
    form_class = GuestNameForm

    def turn_away(self) -> HttpResponseBase | None:
        return super().turn_away() or (
            None if self.player.is_guest else self.go_to("accounts:account")
        )

    def get_initial(self) -> dict[str, Any]:
        return {"name": self.player.name}

    def form_valid(self, form: GuestNameForm) -> HttpResponse:
        services.rename_guest(self.player, form.cleaned_data["name"])
        messages.success(self.request, _("Your name has been changed."))
        return self.go_on("accounts:account")


class ChooseAvatar(PlayerPage, FormView):  # type: ignore[type-arg]
    template_name = "accounts/avatar.html"
    form_class = AvatarForm
    extra_context = {"avatars": AVATARS.items()}

    def form_valid(self, form: AvatarForm) -> HttpResponse:
        services.choose_avatar(self.player, form.cleaned_data["avatar"])
        messages.success(self.request, _("Your avatar has been changed."))
        return self.go_on("accounts:account")


class ChangePassword(AccountHolderPage, ConfirmedChange):
    template_name = "accounts/change_password.html"
    form_class = ChangePasswordForm

    def form_valid(self, form: ChangePasswordForm) -> HttpResponse:
        services.change_password(self.player, form.cleaned_data["new_password1"])
        auth.update_session_auth_hash(self.request, self.player)
        signed_out_elsewhere.send(type(self), request=self.request, user=self.player)
        messages.success(
            self.request, _("Your password has been changed, and your other devices signed out.")
        )
        return self.go_on("accounts:account")


class ChangeEmail(AccountHolderPage, ConfirmedChange):
    template_name = "accounts/change_email.html"
    form_class = ChangeEmailForm

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.player.email}

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        services.change_email(self.player, form.cleaned_data["email"])
        messages.success(self.request, _("Your e-mail address has been changed."))
        return self.go_on("accounts:account")
