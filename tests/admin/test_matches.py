import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.services import create_guest
from games.admin import base
from games.admin.matches import MatchAdmin
from games.engine import PRESETS, Rules, pretty
from games.models import Match, Move, Presence, Seat, Server
from games.services.playing import play, seating
from games.services.tables.options import TableOptions
from tests.support.tables import dealt, hand_played, moved, seated, turn_played

pytestmark = pytest.mark.django_db
CARD = r"(?:10|[A2-9JQK])[♣♦♥♠]"
STORED_CARDS = r"\b[A2-9TJQK][cdhs] [A2-9TJQK][cdhs]\b|discard '?[A2-9TJQK][cdhs]"


def between(first, second="Bo", **options):
    return seated((create_guest(first), create_guest(second)), **options)


def page_of(table):
    return f"games/match/{table.id}/change/"


def test_the_list_shows_players_score_and_state(viewer):
    table = hand_played(between("<b>Ann", target=1000))
    listed = viewer.read("games/match/")
    assert "<bdi>&lt;b&gt;Ann (guest)</bdi> – <bdi>Bo (guest)</bdi>" in listed
    assert "{} : {}".format(*table.match.scores) in listed
    assert "Between hands" in listed
    assert "<b>Ann" not in viewer.read(page_of(table))


@pytest.mark.slow
def test_search_finds_a_name_in_any_case_and_script(viewer):
    typed = {
        "Ēriks": ("ēriks", "ĒRIKS", "erik", "E\u0304riks"),
        "Олег": ("ОЛЕГ", "олег"),
        "Οδυσσέας": ("ΟΔΥΣΣΕΑΣ",),
        "Işık": ("IŞIK", "işik"),
        "李明": ("明",),
        "(a+b)%\\": ("(A+B)", "%", "\\"),
    }
    tables = {name: between(name) for name in typed}
    for name, queries in typed.items():
        for query in queries:
            assert viewer.listed(q=query) == {tables[name].id}, query
    table = tables["Олег"]
    for query in table.id, table.id.upper(), f"https://gin.example/t/{table.id}/", "bo олег":
        assert viewer.listed(q=query) == {table.id}
    for query in "олег ēriks", ".*", "[", "guest-", "x" * 500, "\0", table.invite:
        assert viewer.listed(q=query) == set()
    assert viewer.listed("accounts/user/", q="ОЛЕГ") == {table.user_ids[0]}


def test_filters(viewer):
    waiting = seated(rules=PRESETS["oklahoma"])
    playing = dealt(seated(target=250))
    resigned = dealt(seated(rules=Rules(gin_bonus=20)))
    play.resign(resigned.id, resigned.user_ids[0])
    long_ago = datetime(2020, 3, 31, 23, 59, tzinfo=UTC)
    Match.objects.filter(pk=playing.id).update(created_at=long_ago, changed_at=long_ago)
    for query, tables in (
        ({"state": "waiting"}, [waiting]),
        ({"state": "playing"}, [playing]),
        ({"state": "stuck"}, [playing]),
        ({"state": "finished"}, [resigned]),
        ({"state": "annulled"}, []),
        ({"ended_by__exact": "resign"}, [resigned]),
        ({"preset": "classic"}, [playing]),
        ({"preset": "oklahoma"}, [waiting]),
        ({"preset": "house"}, [resigned]),
        ({"since": "2020-03-31", "until": "2020-03-31"}, [playing]),
        ({"since": "2020-04-01", "until": ""}, [waiting, resigned]),
        ({"since": "0001-01-01", "until": "9999-12-31"}, [waiting, playing, resigned]),
        ({"since": "soon"}, []),
    ):
        assert viewer.listed(**query) == {table.id for table in tables}, query


@pytest.mark.parametrize(
    "query", ["p=-1", f"p={'9' * 30}", "p=x", "o=99.-x", "state=x", "rated__exact=7", "_facets=1"]
)
def test_a_mistyped_address_still_gives_the_list(viewer, query):
    seated()
    assert viewer.get(f"/admin/games/match/?{query}", follow=True).status_code == 200


def test_the_list_pages_past_what_it_counts_in_the_same_queries(viewer, monkeypatch):
    monkeypatch.setattr(base, "COUNTED_AHEAD", 3)
    monkeypatch.setattr(MatchAdmin, "list_per_page", 2)
    ids, costs = {seated().id}, set()
    viewer.listed()
    for _ in range(8):
        with CaptureQueriesContext(connection) as queries:
            viewer.listed()
        costs.add(len(queries))
        ids.add(seated().id)
    assert len(costs) == 1
    assert "Found: more than 3" in viewer.read("games/match/")
    assert "Found: 9" in viewer.read("games/match/?p=5")
    assert set().union(*(viewer.listed(p=page) for page in range(1, 6))) == ids
    assert viewer.listed(p=1) != viewer.listed(p=2)


def test_nothing_gives_away_a_hand_in_play(root):
    table = turn_played(dealt(seated((root.user, create_guest("Bo")), target=1000)))
    Seat.objects.update(onlooker_key="an-onlookers-key")
    records = zipfile.ZipFile(io.BytesIO(root.download("export_records", [table.id])))
    shown = [
        *map(root.read, ("", "games/match/", page_of(table), "admin/logentry/")),
        root.read(f"accounts/user/{root.user.pk}/change/"),
        root.download("export_csv", [table.id]).decode(),
        records.read(records.namelist()[0]).decode(),
        *(root.act(action, [table.id]).text for action in ("verify", "end")),
    ]
    for text in shown:
        assert not re.search(f"{CARD}|{STORED_CARDS}", text)
        for secret in table.secret, table.invite, "an-onlookers-key":
            assert secret not in text


def test_a_finished_hand_opens_and_the_next_does_not(viewer):
    table = moved(dealt(seated(target=1000)), "upcard")
    taken, table = table.match.hand.drawn, hand_played(table)
    first = Move.objects.earliest("version")
    assert "played by the clock" not in viewer.read(page_of(table))
    Move.objects.filter(pk=first.pk).update(by_clock=True)
    finished = viewer.read(page_of(table))
    assert f"takes {pretty(taken)} from the pile <mark>played by the clock" in finished
    assert finished.count("played by the clock") == 1
    replay = re.search(r'href="([^"]+)">Open the replay', finished)[1]
    assert viewer.get(replay, follow=True).status_code == 200
    moved(dealt(table), "upcard")
    assert re.findall(CARD, viewer.read(page_of(table))) == re.findall(CARD, finished)


@pytest.mark.parametrize(
    "query",
    [
        "games/match/?invite__startswith",
        "games/match/?hands__deck__startswith",
        "games/match/?seats__onlooker_key__gt",
        "games/match/?_to_field=invite&q",
        "games/report/?match__invite__startswith",
        "accounts/user/?seats__match__hands__secret__startswith",
        "accounts/user/?tokens__digest__startswith",
        "auth/group/?user__seats__match__invite__startswith",
        "admin/logentry/?user__password__startswith",
    ],
)
def test_a_filter_cannot_spell_out_a_secret(root, query):
    assert root.get(f"/admin/{query}=a").status_code == 400


def test_even_a_superuser_cannot_edit_or_delete_a_match(root):
    table = dealt(seated())
    for path in page_of(table), f"games/match/{table.id}/delete/", "games/match/add/":
        assert root.post(f"/admin/{path}", {"post": "yes"}).status_code == 403
    root.act("delete_selected", [table.id], post="yes")
    assert Match.objects.exists()
    assert root.get("/admin/games/move/").status_code == 404


def test_the_front_page(viewer, newcomer):
    here, away, yesterdays = (dealt(between(name)) for name in ("Here", "Away", "Earlier"))
    lone = seating.create_table(create_guest("Lone"), TableOptions())
    Match.objects.filter(pk=yesterdays.id).update(created_at=timezone.now() - timedelta(days=1))
    server = Server.objects.create(pk="a", seen_at=timezone.now())
    for table, seat in (here, 0), (away, None), (lone, 0):
        Presence.objects.create(server=server, match_id=table.id, seat=seat, sockets=1)
    front = viewer.read("")
    assert re.findall(r'class="count">(\d+)', front) == ["2", "1", *"0" * 12]
    assert set(re.findall(r"<bdi>(\w+)", front)) == {"Here", "Bo", "Lone"}
    assert "Lone" in viewer.read(page_of(lone))
    assert "Here" not in newcomer.read("")


@pytest.mark.parametrize(
    ("path", "action"), [("games/report", "dismiss"), ("accounts/user", "deactivate")]
)
def test_a_malformed_selection_is_refused(admin_client, path, action):
    form = {"action": action, "_selected_action": "x", "index": 0}
    assert admin_client.post(f"/admin/{path}/", form).status_code == 400
