"""What every API route shares: JSON both ways, bearer tokens, and coded refusals."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games import decoding
from games.accounts.models import User
from games.accounts.services import user_for_token
from games.refusals import Refusal, TryAgain
from games.services.tables.options import BadField

View = Callable[..., HttpResponse]

_objects = msgspec.json.Decoder(dict[str, Any])


def endpoint(*methods: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @csrf_exempt  # a cookie never authorises a write here
        @never_cache
        @wraps(view)
        def answer(request: HttpRequest, **route: str) -> HttpResponse:
            if (request.method or "").replace("HEAD", "GET") not in methods:
                method = ", ".join(methods)
                message = _("This address takes %(method)s requests.") % {"method": method}
                response = refused(Refusal("bad_method", message, 405))
                response["Allow"] = method
                return response
            try:
                return view(request, **route)
            except Refusal as refusal:
                return refused(refusal)
            except (OperationalError, InterfaceError):
                return refused(TryAgain())

        return answer

    return decorate


def reply(body: dict[str, Any], status: int = 200) -> JsonResponse:
    return JsonResponse(body, status=status)


def refused(refusal: Refusal) -> JsonResponse:
    response = reply({"code": refusal.code, "message": str(refusal.message)}, refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def body(request: HttpRequest) -> dict[str, Any]:
    try:
        return decoding.decode(_objects, request.body or b"{}")
    except decoding.BadJson as error:
        raise Refusal("bad_json", str(error)) from None


def text_field(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if value is not None and not isinstance(value, str):
        raise BadField(name, _("This must be text."))
    return value or ""


def bearer(request: HttpRequest) -> User:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    user = user_for_token(token.strip()) if scheme.lower() == "bearer" else None
    if user is None:
        raise Refusal("unauthorized", _("This needs a valid bearer token."), 401)
    return user


def viewer_id(request: HttpRequest) -> int | None:
    """Who is reading: a program by its token, or a browser by its cookie."""
    is_program = request.headers.get("Authorization", "").lower().startswith("bearer")
    return bearer(request).pk if is_program else request.user.pk
