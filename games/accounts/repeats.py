"""A form that is sent twice is acted on once, and both requests get the first one's answer.

Django masks the CSRF token afresh for each page, so the same fields at the same address mean the
same filled-in form. The answer may hold a session or a token. It is therefore sealed with a key
that only those fields give, and handed out only for the cookies of the browser that sent them.
"""

import base64
import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeVar

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .models import Submission

MASKED_TOKEN_LENGTH = 64
AT_WORK = timedelta(seconds=30)  # after which the first request is taken to have died
KEPT = timedelta(minutes=5)
POLL_SECONDS = 0.05

Response = TypeVar("Response", bound=HttpResponse)
Cookies = tuple[str, str]  # the session's and the CSRF one


class Answer(msgspec.Struct):
    browser: list[Cookies]  # as it was, and as this answer leaves it
    status: int
    headers: dict[str, str]
    cookies: list[tuple[str, str, dict[str, Any]]]
    content: bytes


def repeatable(response: Response, kept: timedelta = KEPT) -> Response:
    """Marks a success that is no redirect. Any other answer is a refusal, and is judged anew."""
    vars(response)["kept_for_repeats"] = kept
    return response


class RepeatsMiddleware:
    """It stands outside the session and CSRF middleware, as signing in changes both cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_a_pages_form(request):
            return self.get_response(request)
        form = json.dumps([request.get_full_path(), sorted(request.POST.lists())])
        digest = salted_hmac("repeats.digest", form, algorithm="sha256").hexdigest()
        key = salted_hmac("repeats.seal", form, algorithm="sha256").digest()
        seal = Fernet(base64.urlsafe_b64encode(key))
        sealed = _claim_or_wait(digest)
        if sealed is None:
            return self._answer_first(request, digest, seal)
        answer = msgspec.json.decode(seal.decrypt(sealed), type=Answer)
        if _cookies(request.COOKIES) in answer.browser:
            return _response(answer)
        return self.get_response(request)

    def _answer_first(self, request: HttpRequest, digest: str, seal: Fernet) -> HttpResponse:
        response = self.get_response(request)
        kept = KEPT if response.status_code in (302, 303) else None
        kept = getattr(response, "kept_for_repeats", kept)
        submission = Submission.objects.filter(pk=digest)
        with suppress(DatabaseError):  # the deed is done, so its answer must go out
            if kept:
                sealed = seal.encrypt(msgspec.json.encode(_answer(request, response))).decode()
                submission.update(answer=sealed, until=timezone.now() + kept)
            else:
                submission.delete()
        return response


def _is_a_pages_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and not request.path.startswith("/api/")
        and len(request.POST.get("csrfmiddlewaretoken", "")) == MASKED_TOKEN_LENGTH
        and not request.FILES  # an upload is only shown, and changes nothing
    )


def _claim_or_wait(digest: str) -> str | None:
    """The first request's sealed answer, or None if this request is the first."""
    Submission.objects.filter(until__lte=timezone.now()).delete()
    while True:
        now = timezone.now()
        row, is_first = Submission.objects.get_or_create(
            pk=digest, defaults={"until": now + AT_WORK}
        )
        if is_first:
            return None
        if row.answer:
            return row.answer
        if row.until <= now:
            Submission.objects.filter(pk=digest, until=row.until).delete()
        else:
            connection.close()  # so that waiting holds none of the pool
            time.sleep(POLL_SECONDS)


def _cookies(jar: dict[str, str]) -> Cookies:
    return jar.get(settings.SESSION_COOKIE_NAME, ""), jar.get(settings.CSRF_COOKIE_NAME, "")


def _answer(request: HttpRequest, response: HttpResponse) -> Answer:
    after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    return Answer(
        [_cookies(request.COOKIES), _cookies(after)],
        response.status_code,
        dict(response.headers),
        [(name, cookie.value, dict(cookie)) for name, cookie in response.cookies.items()],
        response.content,
    )


def _response(answer: Answer) -> HttpResponse:
    response = HttpResponse(answer.content, status=answer.status, headers=answer.headers)
    for name, value, attributes in answer.cookies:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response
