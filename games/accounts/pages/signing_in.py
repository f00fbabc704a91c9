"""Signing up, in and out."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.generic import FormView

from games.refusals import Refusal

from .. import services
from ..forms import SignInForm, SignUpForm
from .base import Page


class EntrancePage(Page):
    """For those who have no account in this browser yet."""

    def turn_away(self) -> HttpResponseBase | None:
        has_account = self.request.user.is_authenticated and not services.guest_of(self.request)
        return self.go_on() if has_account else None


class SignUp(EntrancePage, FormView):  # type: ignore[type-arg]
    template_name = "accounts/sign_up.html"
    form_class = SignUpForm

    def get_initial(self) -> dict[str, Any]:
        guest = services.guest_of(self.request)
        return {"username": guest.name} if guest else {}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        fields = form.cleaned_data
        guest = services.guest_of(self.request)
        try:
            account = services.create_account(
                fields["username"], fields["password1"], fields["email"], guest
            )
        except Refusal as refusal:
            form.add_error(None if refusal.status == 429 else "username", refusal.message)
            return self.form_invalid(form)
        services.start_session(self.request, account)
        messages.success(self.request, _("Your account is ready."))
        return self.go_on()


class SignIn(EntrancePage, FormView):  # type: ignore[type-arg]
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}

    def form_valid(self, form: SignInForm) -> HttpResponse:
        account = form.get_user()
        if guest := services.guest_of(self.request):
            services.merge_guest(guest, account)
        services.start_session(self.request, account)
        return self.go_on()


class SignOut(Page):
    """A GET only asks. So does a guest's first POST, since a guest has no way back in."""

    template_name = "accounts/sign_out.html"

    def turn_away(self) -> HttpResponseBase | None:
        return None if self.request.user.is_authenticated else self.go_on()

    def post(self, request: HttpRequest) -> HttpResponse:
        if services.guest_of(request) and "confirmed" not in request.POST:
            return self.go_to("accounts:sign_out")
        auth.logout(request)
        messages.success(request, _("You have signed out."))
        return self.go_on()
