"""PostgreSQL fails on a NUL anywhere in a query, so run this on it too."""

import re

import pytest
from django.contrib import admin
from django.urls import reverse

from tests.operations.release import FOLDER
from tests.support.tables import match_played, seated

pytestmark = pytest.mark.django_db
NUL = "a\0b"
PARAMETERS = (
    "q", "p", "o", "state", "preset", "since", "until", "ended_by__exact", "user__id__exact",
    "is_guest__exact", "_changelist_filters", "_to_field", "term", "next", "before", "format",
)  # fmt: skip


def test_a_nul_in_an_actions_form_is_a_bad_request(root):
    table = seated()
    for model, page in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for action in [getattr(one, "__name__", one) for one in page.actions] or [
            "delete_selected"
        ]:
            answer = root.post(path, {"action": action, "_selected_action": [table.id, NUL]})
            assert answer.status_code == 400, (path, action)


@pytest.mark.slow
def test_no_page_fails_on_a_nul_in_its_address_or_form(root):
    table = match_played(seated(target=1))
    routes = re.findall(r'"(/[^"]*)"', (FOLDER / "names.json").read_text())
    assert len(routes) > 40
    routes += [
        f"/admin/{one}/x/change/" for one in ("games/match", "games/report", "accounts/user")
    ]
    fields = ("name", "username", "password", "email", "label", "language", "level", "hand", "next")
    for route in routes:
        if not re.search("sign-out|logout|delete", route):
            assert root.get(route.replace("/x/", "/a%00b/")).status_code < 500, route
            path = route.replace("/x/", f"/{table.id}/")
            for name in PARAMETERS if path.startswith("/admin/") and "add" not in path else ():
                assert root.get(path, {name: NUL}).status_code < 500, (path, name)
            assert root.get(path, dict.fromkeys(PARAMETERS, NUL)).status_code < 500, path
            assert root.post(path, dict.fromkeys(fields, NUL)).status_code < 500, path
