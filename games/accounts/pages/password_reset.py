"""A forgotten password: asking for the mail, and following its link."""

from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.generic import FormView

from games.refusals import Refusal

from .. import services
from ..addresses import mailed_origin
from ..forms import NewPasswordForm, ResetRequestForm
from ..models import User
from ..reset_mail import send_reset_links
from ..signals import signed_out_elsewhere
from .base import Page, next_query


class AskForReset(Page, FormView):  # type: ignore[type-arg]
    template_name = "accounts/reset.html"
    form_class = ResetRequestForm

    def form_valid(self, form: ResetRequestForm) -> HttpResponse:
        if not settings.MAIL_CONFIGURED:
            return self.go_to("accounts:reset")
        try:
            send_reset_links(
                form.cleaned_data["email"], mailed_origin(self.request), next_query(self.request)
            )
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            return self.form_invalid(form)
        return self.go_to("accounts:reset_sent")


class ChoosePassword(PasswordResetConfirmView, Page):
    template_name = "accounts/choose_password.html"
    form_class = NewPasswordForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if response.status_code == 302 and kwargs["token"] != self.reset_url_token:
            # Django moves the token out of the address bar, and drops the query on the way.
            response["Location"] += next_query(request)
        return response

    def form_valid(self, form: "SetPasswordForm[User]") -> HttpResponse:
        account = form.user
        services.change_password(account, form.cleaned_data["new_password1"])
        signed_out_elsewhere.send(type(self), request=self.request, user=account)
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        forget_failed_sign_ins(username=account.username_key)
        messages.success(self.request, _("Your password has been changed. Sign in with it now."))
        return self.go_to("accounts:sign_in")
