"""Asking for a match's review, and reading it."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.accounts.addresses import client_network
from games.review import Decision
from games.services.history import reviews

from .endpoint import bearer, body, endpoint, reply, viewer_id


@endpoint("GET", "POST")
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    is_asking = request.method == "POST"
    user_id = bearer(request).pk if is_asking else viewer_id(request)
    if is_asking:
        body(request)  # It has no fields, but bad JSON is refused here as on every route.
        reviews.ask(table_id, user_id, client_network(request))
    progress = reviews.progress_of(reviews.table_to_review(table_id, user_id))
    status = "none" if progress.stage == "unasked" else progress.stage
    if is_asking:
        return reply({"status": status}, 202)
    hands = [
        {"number": hand.number, "decisions": list(map(_decision, hand.decisions))}
        for hand in progress.hands
    ]
    return reply({"status": status, "hands": hands})


def _decision(decision: Decision) -> dict[str, Any]:
    told = {name: getattr(decision, name) for name in ("index", "seat", "move", "grade")}
    return told | ({"options": list(map(asdict, decision.options))} if decision.options else {})
