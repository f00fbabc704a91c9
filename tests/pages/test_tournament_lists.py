"""A tournament in the lobby, in profiles and in a player's own data."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import User
from games.pages.playing.lobby import HOME_SECTIONS, WATCH_SECTIONS
from games.services.events import organising, tournament_listing
from games.services.members.personal_data import export
from games.services.playing import play
from tests.pages.test_event_lists import text
from tests.support import events

pytestmark = pytest.mark.django_db


def test_a_public_tournament_is_one_line_that_offers_a_place_while_it_can(client):
    events.tournament(name="Hidden", spectators="link")
    event = events.tournament(name="Friday", players=6, open=True, rounds=3)
    events.dealt_in(events.tables_of(event)[0])
    page = text(client.get("/"))
    assert "Friday tournament Swiss · Round 1 of 3" in page
    assert "a turn Join" in page
    assert "Hidden" not in page
    assert "Player 0" not in page
    events.round_played(event)
    assert "a turn Watch" in text(client.get("/"))


def test_my_line_says_what_waits_and_no_other_table_changes_it(client, sign_in):
    event = events.tournament()
    mine, other = events.tables_of(event)
    user = User.objects.get(pk=mine.user_ids[0])
    sign_in(user)
    page = client.get("/")
    assert "Your table is ready" in text(page)
    assert f'href="/t/{mine.id}/"' in page.text

    def fingerprint():
        return tournament_listing.unfinished_fingerprints([user.pk])[user.pk]

    before = fingerprint()
    organising.end_table(event.id, event.organiser_id, other.id, None)
    assert fingerprint() == before
    play.say_ready(mine.id, user.pk)
    assert fingerprint() != before
    assert "Waiting for them" in text(client.get("/"))


def test_a_league_match_under_way_is_among_my_matches(client, sign_in):
    event = events.tournament("round_robin", all_at_once=True, turn_days=2, name="Winter")
    table = events.dealt_in(events.tables_of(event)[0])
    sign_in(User.objects.get(pk=table.user_ids[table.match.turn]))
    page = client.get("/")
    assert "2 matches to begin" in text(page)
    assert "Winter · Classic · to 1 point · 2 days a turn Last move: " in text(page)
    assert "0 – 0 Your turn" in text(page)
    assert page.text.count('href="/t/') == 1


def test_a_finished_one_shows_places_which_follow_a_correction(client, sign_in):
    event = events.finished(events.tournament("knockout", players=2, name="Cup"))
    ((final,),) = event.rounds
    loser = next(each for each in final.players if each != final.winner)
    user = events.user_at(event, loser)
    assert "Place 2 of 2" in text(client.get(f"/players/{user.pk}/"))
    organising.correct(event.id, event.organiser_id, final.table, "win", loser)
    profile = client.get(f"/players/{user.pk}/")
    assert "Place 1 of 2" in text(profile)
    assert f"/t/{final.table}/hands/" in profile.text
    assert f"Cup tournament {user.name} guest winner" in text(client.get("/watch/"))

    sign_in(user)
    with CaptureQueriesContext(connection) as asked:
        assert "Place 1 of 2" in text(client.get("/"))
        for section in (*HOME_SECTIONS, *WATCH_SECTIONS):
            section.fingerprints([user.pk])
    whole = [each["sql"] for each in asked if '"games_event"."rounds"' in each["sql"]]
    assert all("'three'" in sql for sql in whole)


def test_a_private_one_is_in_a_profile_only_for_those_who_were_there(client, sign_in):
    event = events.finished(events.tournament("knockout", 2, name="Cup", spectators="nobody"))
    profile = f"/players/{events.user_at(event, 0).pk}/"
    assert client.get(profile).status_code == 404
    sign_in(events.user_at(event, 1))
    assert "Cup tournament" in text(client.get(profile))


def test_an_organiser_who_did_not_play_downloads_it_whole():
    event = events.round_played(events.tournament(name="Friday"))
    organising.correct(event.id, event.organiser_id, event.rounds[0][0].table, "draw")
    (kept,) = json.loads("".join(export(User.objects.get(pk=event.organiser_id))))["events"]
    assert (kept["name"], kept["player"], kept["organiser"]) == ("Friday", None, True)
    assert len(kept["players"]) == len(kept["standings"]) == len(kept["seeds"]) == 4
    assert kept["corrections"][0]["after"]["result"] == "draw"
