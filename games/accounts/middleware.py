"""Keeps a returning player signed in."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

RENEWED_ON = "renewed_on"


class RenewSessionMiddleware(MiddlewareMixin):
    """Saves the session once a day, which restarts its life, rather than on every request."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code < 400 and session.accessed and SESSION_KEY in session:
            today = timezone.now().date().isoformat()
            if session.get(RENEWED_ON) != today:
                session[RENEWED_ON] = today
        return response
