"""A tournament's pages and forms, as its organiser, its players and strangers meet them."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from games.accounts.models import User
from games.accounts.services import create_guest
from games.pages.tournament import sections
from games.pages.tournament.scene import Scene
from games.services.events import entering, organising
from games.services.events.changes import change_event, with_leaving
from games.services.events.event import load_event
from games.services.events.following import tables_in_play
from games.services.playing import play
from tests.support import events
from tests.support.events import advanced, dealt_in, present, tables_of, tournament, user_at

pytestmark = pytest.mark.django_db

MARKUP = "<i>%s {0}</i>"
VIEWS = ("", "projector/", "print/")


def client_of(user_id):
    client = Client()
    client.force_login(User.objects.get(pk=user_id), "django.contrib.auth.backends.ModelBackend")
    return client


def page(client, event, view=""):
    response = client.get(f"/e/{event.id}/{view}")
    assert response.status_code == 200
    return response.content.decode()


def act(client, event, act, **fields):
    return client.post(f"/e/{event.id}/act/", {"act": act, **fields})


def round_resigned(event):
    for table in tables_of(event):
        play.resign(dealt_in(table).id, table.user_ids[1])
    return advanced(event)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "options"),
    [("swiss", {}), ("knockout", {}), ("round_robin", {}), ("round_robin", {"all_at_once": True})],
)
def test_every_view_keeps_names_as_text_from_the_start_to_the_winner(client, format, options):
    users = [
        create_guest(f"{MARKUP}{number}") for number in range(5 - (format == "round_robin") * 2)
    ]
    event = tournament(format, users, start=False, name=MARKUP, **options)

    def look():
        for view in VIEWS:
            html = page(client, event, view)
            assert "<i>" not in html
            assert '&lt;i&gt;%s {0}&lt;/i&gt;2</bdi> <span class="badge">guest' in html

    look()
    entering.start_event(event.id, event.organiser_id)
    look()
    event, played = load_event(event.id), []
    while event.status == "playing":
        played += [table.id for table in tables_of(event)]
        event = round_resigned(event)
    organising.correct(event.id, event.organiser_id, played[0], "none")
    look()
    html = page(client, event)
    assert set(re.findall(r"/t/(\w+)/hands/", html)) == set(played)
    assert "and is now “No winner" in html


def test_a_visitor_joins_with_a_name_and_only_by_a_post(client):
    event = tournament(players=0, start=False)
    invite = f"/e/{event.id}/join/{event.invite}/"
    assert client.get(f"/e/{event.id}/join/").status_code == 403
    assert client.get(invite).status_code == client.post(invite, {"name": " "}).status_code == 200
    assert load_event(event.id).player_count == 0
    assert client.post(invite, {"name": "Anna"}).url == f"/e/{event.id}/"
    assert load_event(event.id).players[0].name == "Anna"


def test_an_open_tournament_needs_no_invite_and_a_rated_one_an_account(client):
    rated = tournament(players=0, start=False, rated=True, open=True)
    assert f"sign-up/?next=/e/{rated.id}/join/" in page(client, rated, "join/")
    event = tournament(players=0, start=False, open=True)
    assert client.post(f"/e/{event.id}/join/", {"name": "Anna"}).status_code == 302


@pytest.mark.parametrize("spectators", ["anyone", "nobody"])
def test_whoever_is_too_late_is_offered_to_watch_if_they_may(client, spectators):
    event = tournament("knockout", 2, spectators=spectators)
    response = client.get(f"/e/{event.id}/join/{event.invite}/")
    assert response.status_code == 409
    assert ("Watch the tournament" in response.text) == (spectators == "anyone")


@pytest.mark.slow
@pytest.mark.parametrize("view", VIEWS)
def test_the_invite_and_a_private_tournament_are_kept_from_strangers(client, view):
    event = tournament(players=1, start=False)
    assert "QR code" in page(client_of(event.organiser_id), event, view)
    assert "QR code" not in page(client, event, view)
    assert event.invite not in page(client, event, view)
    private = tournament(players=1, start=False, spectators="nobody", name="Secret")
    player = client_of(private.players[0].user_id)
    assert "Secret" in page(player, private, view)
    organising.remove_player(private.id, private.organiser_id, 0)
    for outsider in (client, player):
        response = outsider.get(f"/e/{private.id}/{view}")
        assert (response.status_code, "Secret" in response.text) == (403, False)


def test_a_game_of_three_has_no_projector(client):
    assert client.get(f"/e/{events.waiting().id}/projector/").status_code == 404


def test_the_organiser_runs_an_evening_by_the_forms():
    event = tournament(players=5, start=False)
    organiser = client_of(event.organiser_id)

    def done(name, /, **fields):
        assert act(organiser, event, name, **fields).json() == {}
        return load_event(event.id)

    assert act(organiser, event, "remove", player=4, name="One who left").status_code == 409
    assert done("remove", player=4, name="Player 4").player_count == 4
    first, second = done("start").rounds[0]
    before = tables_in_play(event.id)
    done("time", seconds=120, table=first.table)
    done("time", seconds=60)
    gained = {
        key: it.walkover_at - before[key].walkover_at
        for key, it in tables_in_play(event.id).items()
    }
    assert (gained[first.table].seconds, gained[second.table].seconds) == (180, 60)
    assert done("pause").paused
    assert (
        done("end-table", table=first.table, winner=first.players[1]).rounds[0][0].winner
        == first.players[1]
    )
    fixed = done("correct", table=first.table, result="draw", first_score=7, second_score=7).rounds[
        0
    ][0]
    assert (fixed.result, fixed.scores, fixed.corrected) == ("draw", (7, 7), True)
    assert not done("resume").paused
    assert done("end").status == "finished"


def test_acts_are_refused_to_others_and_for_bad_input(client):
    event = tournament()
    player, organiser = client_of(user_at(event, 0).pk), client_of(event.organiser_id)
    fields = {"player": 1, "seconds": 60, "first_score": 0, "second_score": 0, "result": "none"}
    fields["table"] = event.rounds[0][0].table
    for name in ("start", "pause", "resume", "end", "remove", "time", "end-table", "correct"):
        assert {act(each, event, name, **fields).status_code for each in (client, player)} == {403}
    assert {act(each, event, "back").status_code for each in (client, organiser)} == {403}
    for name in ("remove", "time", "end-table", "correct", "other"):
        assert act(organiser, event, name, player="x", seconds="", table="\0").status_code == 400
    assert load_event(event.id) == event


def test_whoever_missed_a_round_comes_back_and_may_then_withdraw(client):
    event = tournament()
    change_event(event.id, lambda event: with_leaving(event, 0, "no_show"))
    assert "missed a round" in page(client, event)
    player = client_of(user_at(event, 0).pk)
    assert act(player, event, "back").json() == {}
    assert "missed a round" not in page(client, event)
    assert act(player, event, "withdraw").json() == {}
    assert ">withdrew<" in page(client, event)
    assert act(player, event, "back").status_code == 409


def test_a_table_is_slow_when_it_is_hands_behind_the_others():
    event = tournament(players=6, target=100)
    tables = tables_in_play(event.id)
    slow, *others = tables
    for table in others:
        tables[table] = replace(tables[table], is_dealt=True, scores=(20, 80))
    assert (Scene(event, tables).slow_tables, Scene(event, tables).minutes_left) == ({slow}, 23)
    tables[slow] = replace(tables[slow], is_dealt=True, scores=(60, 0))
    assert (Scene(event, tables).slow_tables, Scene(event, tables).minutes_left) == (set(), 12)


def test_the_page_shows_who_has_arrived(client):
    event = tournament("knockout", 2)
    present(tables_of(event)[0], 0)
    html = page(client, event)
    assert (html.count(">at the table<"), html.count(">not here yet<")) == (1, 1)


def test_a_large_tournament_links_to_its_earlier_rounds(client, monkeypatch):
    monkeypatch.setattr(sections, "MOST_EARLIER_MATCHES", 1)
    event = round_resigned(tournament())
    replay = f"/t/{event.rounds[0][0].table}/hands/"
    assert replay not in page(client, event)
    assert 'href="?round=1#chosen"' in page(client, event, "?round=99")
    assert replay in page(client, event, "?round=1")


def test_a_round_held_up_only_by_absentees_says_when_their_time_runs_out():
    event = tournament()
    first, second = tables_of(event)
    organising.give_time(event.id, event.organiser_id, 60, second.id)
    end = tables_in_play(event.id)[second.id].walkover_at
    assert Scene.of(event).arrivals_end == end
    dealt_in(first)
    assert Scene.of(event).arrivals_end is None
    play.resign(first.id, first.user_ids[0])
    assert Scene.of(advanced(event)).arrivals_end == end
    assert Scene.of(tournament("round_robin", all_at_once=True)).arrivals_end is None


def test_a_correction_gives_the_winners_score_first(client):
    event = round_resigned(tournament())
    pairing = event.rounds[0][0]
    for winner in pairing.players:
        organising.correct(event.id, event.organiser_id, pairing.table, "win", winner, [28, 3])
    assert re.findall(r"won, (\d+–\d+)", page(client, event))[:2] == ["28–3", "3–28"]


def test_the_projector_explains_a_tie_in_the_final_standings(client):
    event = round_resigned(tournament(players=4, rounds=2))
    assert "tie-breaks" not in page(client, event, "projector/")
    event = round_resigned(event)
    html, level = page(client, event, "projector/"), Scene.of(event).standings[1:3]
    expected = [(f"Opp. {each.opponents_points} · +/− 0", "2") for each in level]
    assert re.findall(r'"tie-breaks">(.*?)</small><b>(\d)', html) == expected


def test_the_projectors_bracket_shows_who_is_missing_and_the_scores(client):
    event = tournament("knockout", 4)
    dealt_in(tables_of(event)[0])
    html = page(client, event, "projector/")
    assert (html.count(">not here yet<"), html.count("<b>0</b>")) == (2, 2)
