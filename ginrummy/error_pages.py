"""Answers that need no database and no session: a page for people, coded JSON for programs."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from games.api.endpoint import refused
from games.pages.refusals import refusal_page
from games.refusals import Refusal, TryAgain
from ginrummy.database_errors import is_outage

RETRY_SECONDS = 5


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_outage(exception):  # Django takes a session that it cannot save for a bad request.
        return unavailable(request, TryAgain())
    message = _("The request's headers or form cannot be read.")
    return _answer(request, Refusal("bad_request", message))


def too_large(request: HttpRequest, most_kb: int) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        message = _("A request may be at most %(most)s KB.") % {"most": most_kb}
        is_upload = request.path == reverse("upload-record")
        return _answer(
            request, Refusal("too_large", message, 413), most=most_kb, is_upload=is_upload
        )


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):
        return unavailable(request, TryAgain())
    return _answer(request, Refusal("server_error", _("Something went wrong on our side"), 500))


def unavailable(request: HttpRequest, why: Refusal) -> HttpResponse:
    response = _answer(request, why, can_reload=request.method == "GET", code=why.code)
    response["Retry-After"] = RETRY_SECONDS
    return response


def _answer(request: HttpRequest, refusal: Refusal, **context: Any) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        response = (
            refused(refusal)
            if is_api(request)
            else HttpResponse(
                render_to_string(f"{refusal.status}.html", context), status=refusal.status
            )
        )
    add_never_cache_headers(response)
    return response


class RefusalMiddleware(MiddlewareMixin):
    """A refusal that a view lets through is still a refusal: JSON for a script, else a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        wants_page = "text/html" in request.headers.get("Accept", "")
        return refusal_page(request, error) if wants_page else refused(error)
