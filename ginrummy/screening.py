"""Turns away, or makes harmless, the requests that Django or the database would fail on."""

import codecs
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from ginrummy import error_pages

UPLOAD_PATH = "/records/upload/"
LOGO_PATH = "/admin/games/club/"
HARMLESS_CHARSETS = {"utf-8", "ascii", "iso8859-1"}  # some HTTP libraries name the last by default


def body_limit(path: str) -> int:
    """In bytes. An upload has the usual allowance as well, for the form around the file."""
    return int(_upload_kb(path) + settings.REQUEST_BODY_KB) * 1024


def _upload_kb(path: str) -> int:
    return int({UPLOAD_PATH: settings.UPLOAD_KB, LOGO_PATH: settings.LOGO_KB}.get(path, 0))


class TolerantRequest(ASGIRequest):
    """Django parses the Content-Type before any middleware, where nothing catches a failure."""

    has_bad_content_type = False

    def _set_content_type_params(self, meta: dict[str, Any]) -> None:
        try:
            super()._set_content_type_params(meta)  # type: ignore[misc]
        except (ValueError, TypeError, LookupError):
            self.content_type, self.content_params = "", {}
            self.has_bad_content_type = True


class Utf8OnlyMiddleware(MiddlewareMixin):
    """Django obeys a request's charset, and some, such as UTF-7, can spell lone surrogates.

    Neither a database nor a password hasher accepts those. Browsers send only UTF-8 to this site.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if codecs.lookup(request.encoding or "utf-8").name in HARMLESS_CHARSETS:
            return None
        refusal = {"code": "bad_charset", "message": "The charset must be UTF-8."}
        return JsonResponse(refusal, status=400)


class ScreeningMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        upload_kb = _upload_kb(request.path)
        most = upload_kb or settings.REQUEST_BODY_KB
        if length.isdecimal() and int(length) > body_limit(request.path):
            return error_pages.too_large(request, most)
        if getattr(request, "has_bad_content_type", False):
            raise BadRequest("Unreadable Content-Type")
        _replace_nuls(request)
        if request.content_type == "multipart/form-data" and not error_pages.is_api(request):
            _read_form(request)
        if upload_kb and _largest_file(request) > most * 1024:
            return error_pages.too_large(request, most)
        # The site's own forms refuse a NUL. The admin's actions take fields as they come.
        if request.path.startswith("/admin/") and "%00" in request.POST.urlencode():
            raise BadRequest("A NUL in a form")
        return self.get_response(request)


def _largest_file(request: HttpRequest) -> int:
    files = (file for name in request.FILES for file in request.FILES.getlist(name))
    return max((file.size or 0 for file in files), default=0)


def _replace_nuls(request: HttpRequest) -> None:
    """PostgreSQL fails on a NUL even in a look-up. It is read like any byte that is not text."""
    request.path_info = request.path_info.replace("\0", "\ufffd")
    request.COOKIES = {name: text.replace("\0", "\ufffd") for name, text in request.COOKIES.items()}
    query = request.META.get("QUERY_STRING", "")
    if "%00" in query:
        request.META["QUERY_STRING"] = query.replace("%00", "%EF%BF%BD")
        vars(request).pop("GET", None)


def _read_form(request: HttpRequest) -> None:
    """Each part has headers of its own, which go through the same parser."""
    try:
        _ = request.POST
    except (ValueError, TypeError, LookupError):
        raise BadRequest("Unreadable form") from None
