"""Tournaments in the admin site."""

import csv
import io
import zipfile

import pytest

from games.accounts.services import create_guest
from games.admin.overview import matches_per_day
from games.models import Match
from games.services.events import organising
from games.services.events.event import load_event
from tests.admin.test_events import LIST, confirm
from tests.support import events

pytestmark = pytest.mark.django_db


def rows(staff, action, event):
    text = staff.download(action, [event.id], path=LIST).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_one_is_found_by_its_name_and_its_matches_by_it(viewer):
    cup = events.tournament("knockout", name="Rīgas kauss")
    league = events.tournament("round_robin", all_at_once=True, start=False)
    three = events.started()
    assert viewer.listed(LIST, q="RĪGAS") == {cup.id}
    assert viewer.listed(LIST, q="Organiser") == {cup.id, league.id}
    assert viewer.listed(LIST, format__exact="round_robin") == {league.id}
    tables = {table.id for table in events.tables_of(cup)}
    assert viewer.listed() == viewer.listed(event=cup.id) == tables
    assert viewer.listed(event=three.id) == {events.tables_of(three)[0].id}
    assert "League" in viewer.read(f"{LIST}{league.id}/change/")


@pytest.mark.slow
def test_its_page_and_its_files_hold_byes_corrections_and_names_as_text(viewer):
    players = [create_guest(name) for name in ("=1+1", "B", "C", "D", "E")]
    event = events.finished(events.tournament(players=players, name="@Friday", rounds=2))
    organising.correct(event.id, event.organiser_id, event.rounds[0][0].table, "draw")
    page = viewer.read(f"{LIST}{event.id}/change/")
    assert all(word in page for word in ("Corrections", "Bye", "Draw"))

    standings = rows(viewer, "export_standings", event)
    assert sum(int(row["Points"]) for row in standings) == 12
    assert "'=1+1 (guest)" in {row["Player"] for row in standings}
    assert {row["Name"] for row in standings} == {"'@Friday"}
    pairings = rows(viewer, "export_pairings", event)
    assert [row["Outcome"] for row in pairings] == ["Draw", "Win", "Bye", "Win", "Win", "Bye"]
    assert [row["Corrected"] for row in pairings] == ["Yes", *["No"] * 5]
    records = viewer.download("export_records", [event.id], path=LIST)
    assert len(zipfile.ZipFile(io.BytesIO(records)).namelist()) == 4


def test_ending_keeps_finished_matches_and_annulling_takes_them_all(keeper):
    event = events.round_played(events.tournament())
    assert "Finished matches stand" in keeper.act("end", [event.id], LIST).text
    assert "Finished matches stand" in confirm(keeper, "end", [event.id]).text
    assert load_event(event.id).ended_by == "admin"
    assert Match.objects.filter(winner__isnull=False).count() == 2
    assert "Annulled, with all its matches" in confirm(keeper, "annul", [event.id]).text
    assert not Match.objects.filter(annulled=False).exists()


def test_the_front_page_counts_its_matches_once_they_are_dealt():
    first, _waiting = events.tables_of(events.tournament("knockout", 4))
    events.dealt_in(first)
    assert sum(day.matches for day in matches_per_day()) == 1
