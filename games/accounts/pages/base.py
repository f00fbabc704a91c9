"""What the account pages share: where to go next, and who may open them."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.generic import FormView, TemplateView

from ..models import User
from ..services import guest_of

MAX_NEXT_LENGTH = 500  # room for any of the site's addresses, and it still fits in a QR code


def safe_next(request: HttpRequest) -> str:
    """The `next` that the request carries if it is a place on this site, or else ""."""
    target = request.POST.get("next") or request.GET.get("next", "")
    is_safe = (
        len(target) <= MAX_NEXT_LENGTH
        and target.isascii()
        and target.isprintable()
        and target.startswith(("/", "http://", "https://"))
        and url_has_allowed_host_and_scheme(target, request.get_host(), request.is_secure())
    )
    return target if is_safe else ""


def next_query(request: HttpRequest) -> str:
    """What a link needs at its end to pass `next` on."""
    target = safe_next(request)
    return "?" + urlencode({"next": target}, safe="/") if target else ""


class Page(TemplateView):
    """Never cached, and aware of `next` and of the guest, if any, who is using the browser."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = self.turn_away() or super().dispatch(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    def turn_away(self) -> HttpResponseBase | None:
        """An answer for a visitor whom this page is not for."""
        return None

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            next=safe_next(self.request),
            next_query=next_query(self.request),
            guest=guest_of(self.request),
            mail_configured=settings.MAIL_CONFIGURED,
            **context,
        )

    def go_on(self, otherwise: str = "lobby") -> HttpResponseRedirect:
        return HttpResponseRedirect(safe_next(self.request) or reverse(otherwise))

    def go_to(self, page: str) -> HttpResponseRedirect:
        """To another account page, keeping `next`."""
        return HttpResponseRedirect(reverse(page) + next_query(self.request))


class PlayerPage(Page):
    """For guests and account holders."""

    player: User

    def turn_away(self) -> HttpResponseBase | None:
        if not isinstance(self.request.user, User):
            return redirect_to_login(self.request.get_full_path())
        self.player = self.request.user
        return None


class AccountHolderPage(PlayerPage):
    def turn_away(self) -> HttpResponseBase | None:
        return self.go_to("accounts:sign_up") if guest_of(self.request) else super().turn_away()


class ConfirmedChange(PlayerPage, FormView):  # type: ignore[type-arg]
    """Its form is a `CurrentPasswordForm`."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request, "user": self.player}
