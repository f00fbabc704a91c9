"""The account pages that reach beyond accounts: tokens for the API, export and deletion."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import CurrentPasswordForm
from games.accounts.pages.base import AccountHolderPage, ConfirmedChange, PlayerPage
from games.accounts.repeats import repeatable
from games.accounts.services import make_token, revoke_token
from games.downloads import download
from games.refusals import Refusal
from games.services.members.leaving import delete_account
from games.services.members.personal_data import export

RELOADS_FOR = timedelta(days=30)  # a phone reloads a tab that was left open long ago


class TokenForm(CurrentPasswordForm):
    """A token outlives a change of password, so making one takes the password."""

    label = forms.CharField(label=_("What is it for?"), max_length=60)
    field_order = ["label", "old_password"]


class Tokens(AccountHolderPage, ConfirmedChange):
    template_name = "accounts/tokens.html"
    form_class = TokenForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.player.tokens.order_by("-pk"), **context)

    def form_valid(self, form: TokenForm) -> HttpResponse:
        try:
            secret = make_token(self.player, form.cleaned_data["label"])
        except Refusal as refusal:
            form.add_error(None, str(refusal.message))
            return self.form_invalid(form)
        # No redirect: the secret would have to wait in the session.
        page = self.render_to_response(self.get_context_data(secret=secret))
        return repeatable(page, RELOADS_FOR)


class RevokeToken(AccountHolderPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("tokens")

    def post(self, request: HttpRequest, token_id: int) -> HttpResponse:
        revoke_token(self.player, token_id)
        messages.success(request, _("The token is revoked."))
        return redirect("tokens")


class Export(PlayerPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> StreamingHttpResponse:  # type: ignore[override]
        return download(
            "gin-rummy-data.json", "application/json", map(str.encode, export(self.player))
        )


class DeleteAccount(ConfirmedChange):
    template_name = "accounts/delete.html"
    form_class = CurrentPasswordForm

    def get_form(self, form_class: Any = None) -> CurrentPasswordForm:
        form = CurrentPasswordForm(**self.get_form_kwargs())
        if self.player.is_guest:
            del form.fields["old_password"]  # a guest has none
        return form

    def form_valid(self, form: CurrentPasswordForm) -> HttpResponse:
        try:
            delete_account(self.player)
        except Refusal as refusal:
            form.add_error(None, str(refusal.message))
            return self.form_invalid(form)
        auth.logout(self.request)
        messages.success(self.request, _("Your account has been deleted."))
        return redirect("lobby")
