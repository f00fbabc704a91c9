"""Keeps a returning player signed in, and unstorable text out of forms."""

import codecs

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

RENEWED_ON = "renewed_on"
HARMLESS_CHARSETS = {"utf-8", "ascii", "iso8859-1"}  # some HTTP libraries name the last by default


class Utf8OnlyMiddleware(MiddlewareMixin):
    """Django obeys a request's charset, and some, such as UTF-7, can spell lone surrogates.

    Neither a database nor a password hasher accepts those. Browsers send only UTF-8 to this site.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if codecs.lookup(request.encoding or "utf-8").name in HARMLESS_CHARSETS:
            return None
        refusal = {"code": "bad_charset", "message": "The charset must be UTF-8."}
        return JsonResponse(refusal, status=400)


class RenewSessionMiddleware(MiddlewareMixin):
    """Saves the session once a day, which restarts its life, rather than on every request."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code < 400 and session.accessed and SESSION_KEY in session:
            today = timezone.now().date().isoformat()
            if session.get(RENEWED_ON) != today:
                session[RENEWED_ON] = today
        return response
