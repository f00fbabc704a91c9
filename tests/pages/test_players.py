import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from games.services.club import challenges, profiles
from games.services.tables.options import TableOptions
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import dealt, seated

pytestmark = pytest.mark.django_db


def replays(response):
    return [row["match"].id for row in response.context["rows"]]


def test_a_private_match_is_listed_only_for_its_players(client, sign_in):
    anna, boris, stranger = accounts("Anna", "Boris", "Stranger")
    ids = [won(anna, boris, spectators=who).id for who in ("nobody", "link", "anyone")]
    for viewer, seen in [(None, ids[2:]), (stranger, ids[2:]), (boris, ids), (anna, ids)]:
        if viewer:
            sign_in(viewer)
        page = client.get(f"/players/{anna.pk}/").text
        assert [each for each in ids if each in page] == seen
    assert [each for each in ids if each in client.get("/watch/").text] == ids[2:]


def test_a_guest_who_played_only_in_private_is_unknown_to_strangers(client, sign_in, host, friend):
    won(host, friend, spectators="link")
    assert client.get(f"/players/{host.pk}/").status_code == 404
    sign_in(friend)
    assert "0 – 1" in client.get(f"/players/{host.pk}/").text


def test_pages_of_history_hold_every_match_once(client, sign_in, host, friend, monkeypatch):
    monkeypatch.setattr(profiles, "PAGE", 2)
    ids = [won(host, friend, spectators=who).id for who in ("link", "anyone") * 3]
    sign_in(friend)
    seen, query = [], [""]
    for _ in range(3):
        response = client.get(f"/players/{host.pk}/{query[0]}")
        seen += replays(response)
        query = re.findall(r'href="(\?before=\d+)', response.text)
    assert (seen, query) == (ids[::-1], [])


@pytest.mark.parametrize("junk", ["x", "-1", "9" * 30, "-" + "9" * 30, "%00"])
def test_junk_in_an_address_is_no_error(client, sign_in, host, junk):
    sign_in(host)
    assert client.get(f"/players/{host.pk}/?before={junk}").status_code == 200
    for path in ("players/{}/", "players/{}/challenge/", "t/{}/tally/"):
        assert client.get("/" + path.format(junk)).status_code in (403, 404)
    assert client.post(f"/t/{junk}/decline/").status_code == 404


def test_the_tally_at_a_table_is_for_its_players(client, sign_in, host, friend):
    won(host, friend)
    address = f"/t/{dealt(seated((host, friend))).id}/tally/"
    assert client.get(address).status_code == 403
    sign_in(friend)
    expected = {"wins": 0, "losses": 1, "met": 1, "draws": 0, "profile": f"/players/{host.pk}/"}
    assert client.get(address).json() == expected


def test_provisional_ratings_follow_the_settled_ones(client):
    anna, boris, lucky, unlucky, _unrated = accounts("Anna", "Boris", "Lucky", "Unlucky", "None")
    for _ in range(5):
        won(anna, boris, **RATED)
        Match.objects.update(rated_from=None)  # as if on another day
    won(lucky, unlucky, **RATED)
    response = client.get("/leaderboard/")
    assert [each.user for each in response.context["leaders"]] == [anna, boris, lucky, unlucky]
    assert "<b>1553</b>" in response.text
    assert "from 1500 to 1447" in client.get(f"/players/{unlucky.pk}/").text


def test_a_rated_table_needs_a_clock(client, sign_in):
    sign_in(*accounts("Anna"))
    form = client.get("/new/").context["form"]
    fields = {key: value for key, value in form.initial.items() if value is not None}
    fields |= {"spectators": "anyone", "rated": "on"}
    assert "A rated match needs a clock." in client.post("/new/", fields).text
    client.post("/new/", fields | {"turn_seconds": 45})
    assert Match.objects.get().rated


@pytest.mark.slow
def test_queries_do_not_grow_with_the_number_of_matches(client, sign_in):
    (anna,) = accounts("Anna")
    sign_in(anna)

    def counts_after_meeting(*names):
        for rival in accounts(*names):
            won(anna, rival, **RATED)
            dealt(seated((anna, rival)))
            challenges.challenge(rival, anna.pk, TableOptions())
        counts = []
        for path in (
            "/",
            f"/players/{anna.pk}/",
            f"/players/{rival.pk}/",
            "/leaderboard/",
            "/watch/",
        ):
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    assert counts_after_meeting("B") == counts_after_meeting(*"CDEFGH")
