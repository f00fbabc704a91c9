"""A game for three or four is one line in the lobby and in a profile."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.accounts.services import create_guest
from games.models import Match
from games.pages.playing.lobby import HOME_SECTIONS, WATCH_SECTIONS
from games.services.club import profiles
from games.services.events import entering, listing
from games.services.history.stuck_events import annul_event, end_event
from tests.support import events
from tests.support.ledger import accounts, won

pytestmark = pytest.mark.django_db


def text(answer):
    return " ".join(strip_tags(answer.text).split())


def left_by(user, users, format="three", **options):
    event = events.started(format, users, **options)
    entering.withdraw(event.id, user.pk)
    return event


def ids(page):
    return [line.id for line, _entry in page.matches]


@pytest.mark.slow
def test_an_unfinished_game_is_one_line_that_says_whom_it_waits_for(client, sign_in):
    users = accounts("A", "B", "C")
    event = events.round_played(events.started(users=users, target=1000))
    (table,) = events.tables_of(event)
    points = {each.player: each.points for each in event.format.standings(event.progress)}

    def seen_by(user):
        sign_in(user)
        answer = client.get("/")
        assert answer.text.count(f'href="/e/{event.id}/"') == 1
        assert 'href="/t/' not in answer.text
        assert f"A {points[0]} B {points[1]} C {points[2]} Game for three" in text(answer)
        return text(answer)

    for user in users:
        assert ("Waiting for you" if user.pk in table.user_ids else "You play next") in seen_by(
            user
        )
    table = events.dealt_in(table)
    for user in users:
        assert ("Your turn" in seen_by(user)) == (user.pk == table.user_ids[table.match.turn])


def test_an_organiser_with_no_place_still_finds_their_game(client, sign_in, host):
    event = events.waiting("partners", organiser=host)
    entering.withdraw(event.id, host.pk)
    sign_in(host)
    assert "4 free places" in text(client.get("/"))
    assert host.pk in listing.unfinished_fingerprints([host.pk])


def test_partners_win_and_lose_together(client, sign_in):
    users = accounts("A", "B", "C", "D")
    left_by(users[1], users, "partners")
    for user, result in zip(users, ("You won", "You left", "You won", "You lost"), strict=True):
        sign_in(user)
        assert result in text(client.get("/"))
    assert "A &amp; C winners 0 B &amp; D 0" in text(client.get("/watch/"))


def test_only_a_public_game_with_a_result_is_among_the_latest_results():
    users = accounts("A", "B", "C")
    shown, annulled = (events.finished(events.started(users=users, target=1)) for _ in range(2))
    annul_event(annulled.id)
    left_by(users[0], users, spectators="link")
    end_event(events.started(users=users).id)
    assert [line.id for line in listing.latest_results()] == [shown.id]


@pytest.mark.slow
def test_a_history_puts_games_in_their_places_across_its_pages(monkeypatch):
    monkeypatch.setattr(profiles, "PAGE", 2)
    me, other, _third = users = accounts("A", "B", "C")
    played = [won(me, other).id, *(left_by(me, users).id for _ in range(3)), won(other, me).id]
    played.append(events.finished(events.started(users=users, target=1)).id)
    events.round_played(events.started(users=users, target=1000))
    pages = [profiles.history(me.pk, me.pk)]
    while pages[-1].older:
        pages.append(profiles.history(me.pk, me.pk, pages[-1].older))
    assert [each for page in pages for each in ids(page)] == played[::-1]


def test_a_private_game_is_listed_for_its_players_alone_even_one_who_sat_out(client, sign_in):
    users = [create_guest(name) for name in "ABC"]
    event = left_by(users[0], users, spectators="link")
    (idle,) = (user for n, user in enumerate(users) if n not in event.rounds[0][0].players)
    assert client.get(f"/players/{idle.pk}/").status_code == 404
    for viewer in users:
        sign_in(viewer)
        page = client.get(f"/players/{idle.pk}/")
        assert page.text.count(f'href="/e/{event.id}/"') == 1
        assert "unlisted" in page.text


@pytest.mark.slow
def test_a_finished_game_is_one_meeting_and_no_win():
    me, rival, partner, _fourth = users = accounts("A", "B", "C", "D")
    event = events.round_played(events.started("partners", users, target=1000))
    assert profiles.head_to_head(me.pk, rival.pk).met == 0
    assert profiles.recent_opponents(me.pk) == []
    end_event(event.id)
    for other in rival, partner:
        assert profiles.head_to_head(me.pk, other.pk) == profiles.HeadToHead(0, 0, 1)
    assert rival in profiles.recent_opponents(me.pk)


def test_the_fingerprints_take_a_fixed_number_of_queries():
    readers, counts = [], set()
    for round_ in range(3):
        users = accounts(*(f"{name}{round_}" for name in "ABC"))
        left_by(users[0], users)
        events.started(users=users)
        readers += [user.pk for user in users]
        with CaptureQueriesContext(connection) as queries:
            for section in HOME_SECTIONS + WATCH_SECTIONS:
                section.fingerprints(readers)
        counts.add(len(queries))
    assert len(counts) == 1


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps statistics")
def test_leaving_out_the_games_tables_does_not_read_the_whole_archive():
    plan = Match.objects.filter(event=None).order_by("-created_at")[:10].explain()
    assert "created_at" in plan
