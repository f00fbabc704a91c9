import codecs
import csv
import io
import json
import zipfile
from datetime import datetime

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from games import engine
from games.accounts.services import create_guest
from games.admin.spreadsheets import as_text
from games.admin.zipping import zipped
from games.models import Match, Move
from games.services.history import archive
from games.services.history.records import record_of
from games.services.playing import play, seating
from games.services.tables.options import TableOptions
from tests.support.tables import dealt, hand_played, match_played, moved, seated

pytestmark = pytest.mark.django_db


def rows(content, delimiter=","):
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def test_csv_keeps_names_as_text(viewer):
    table = match_played(seated((create_guest("=1+1"), create_guest('Ķēniņš, "Jr"')), target=1))
    lone = seating.create_table(create_guest("Lone"), TableOptions())
    played, waiting = rows(viewer.download("export_csv", [table.id, lone.id]))
    names = ["'=1+1 (guest)", 'Ķēniņš, "Jr" (guest)']
    assert [played["Player 1"], played["Player 2"]] == names
    assert played["Winner"] == names[table.match.winner]
    assert (int(played["Score 1"]), int(played["Score 2"])) == table.match.scores
    assert (waiting["Player 2"], waiting["Score 2"], waiting["Rules"]) == ("", "", "Classic")

    viewer.cookies["django_language"] = "lv"
    (latvian,) = rows(viewer.download("export_csv", [table.id]), ";")
    assert 'Ķēniņš, "Jr" (viesis)' in latvian.values()


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("+1", "-1", "@A1", "＝1", " =1", '"=1', "007", "1/2")),
        ("a;=1+1", "a;'=1+1"),
        ("a,=1+1", "a,'=1+1"),
        ("Anna-Marija", "Anna-Marija"),
    ],
)
def test_no_name_is_a_formula_or_a_number(name, cell):
    assert as_text(name) == cell


@pytest.mark.slow
def test_records_are_those_that_the_site_gives(viewer):
    tables = [
        match_played(seated(target=30)),
        moved(dealt(hand_played(seated(target=1000)))),
        hand_played(seated(target=1000)),
        seated(),
    ]
    interrupted = moved(dealt(seated()))
    tables.append(play.resign(interrupted.id, interrupted.user_ids[0]))
    files = zipfile.ZipFile(io.BytesIO(viewer.download("export_records", [t.id for t in tables])))
    for table, name in zip(tables, files.namelist(), strict=True):
        assert name.endswith(f"{table.id}.json")
        assert json.loads(files.read(name)) == record_of(table).as_dict()
        assert engine.replay(engine.read_record(files.read(name))).scores == table.match.scores


def test_a_damaged_match_does_not_stop_the_others(viewer):
    damaged, sound = (hand_played(seated()) for _ in range(2))
    Move.objects.filter(match=damaged.id).update(text="juggle")
    files = zipfile.ZipFile(io.BytesIO(viewer.download("export_records", [damaged.id, sound.id])))
    assert [name.split(".", 1)[1] for name in files.namelist()] == ["damaged.txt", "json"]


def test_every_page_of_a_filter_is_sent_a_batch_at_a_time(viewer, monkeypatch):
    monkeypatch.setattr(archive, "BATCH", 2)
    ids = sorted(seated().id for _ in range(5))
    dealt(seated())
    Match.objects.update(created_at=timezone.now())  # a tie must neither skip nor repeat a match
    path = "games/match/?state=waiting"
    chunks = viewer.chunks("export_csv", ids[:1], path=path, select_across="1")
    assert [chunk.count(b"\n") for chunk in chunks] == [0, 1, 2, 2, 1]
    assert sorted(row["Match"] for row in rows(b"".join(chunks))) == ids
    entry = LogEntry.objects.get()
    assert entry.object_repr == "Matches: 5"
    assert entry.change_message == f"Exported as CSV. /admin/{path}"


@pytest.mark.slow
def test_a_zip_holds_more_files_than_its_first_format_could():
    at = datetime(2026, 3, 31, 12, 30, 58)
    files = [(f"{number}.json", at, b"%d" % number) for number in range(66_000)]
    opened = zipfile.ZipFile(io.BytesIO(b"".join(zipped([files[:10], files[10:]]))))
    assert len(opened.namelist()) == 66_000
    assert opened.read("65999.json") == b"65999"
    assert opened.getinfo("0.json").date_time == (2026, 3, 31, 12, 30, 58)
