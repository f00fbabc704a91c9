"""Games for three or four in the admin site."""

import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from games.admin.overview import matches_per_day
from games.models import ChatLine, Event, Match, Report, Standing
from games.services.events.event import load_event
from tests.admin.conftest import staff_with
from tests.support import events
from tests.support.ledger import accounts
from tests.support.tables import moved, seated

pytestmark = pytest.mark.django_db
LIST = "games/event/"


def asked(staff, action, ids, path=LIST):
    """The fields of the confirmation, as a browser would send them back."""
    page = staff.act(action, ids, path).text
    return {
        **dict(re.findall(r'name="(\w+-(?:version|winner))" value="(\w+)"', page)),
        "confirmed": 1,
    }


def confirm(staff, action, ids, path=LIST):
    return staff.act(action, ids, path, **asked(staff, action, ids, path))


def logged(event):
    return list(
        LogEntry.objects.filter(object_id=event.id).values_list("change_message", flat=True)
    )


def test_a_game_is_found_by_its_players_and_by_any_of_its_ids(viewer):
    ann, bob, cy, di = accounts("Ann", "Bob", "Cy", "Di")
    three, four = (
        events.started(users=[ann, bob, cy]),
        events.started("partners", [ann, bob, cy, di]),
    )
    other = events.waiting(computers=["hard"])
    for query, found in {
        "ann": {three, four},
        "Cy, Ann": {three, four},
        "di bob ann": {four},
        "Ann & Cy – Bob & Di": {four},
        "Computer (hard)": {other},
        f"https://gin.example/e/{three.id}/": {three},
        four.rounds[0][1].table: {four},
        "Ann North": set(),
    }.items():
        assert viewer.listed(LIST, q=query) == {event.id for event in found}, query


def test_its_tables_are_left_out_of_the_matches_until_asked_for(viewer):
    match, event = seated(), events.started("partners")
    tables = {events.dealt_in(table).id for table in events.tables_of(event)}
    assert viewer.listed() == {match.id}
    assert viewer.listed(kind="hands") == viewer.listed(q=event.id) == tables
    assert viewer.listed(kind="all") == {match.id, *tables}
    assert viewer.listed(q=min(tables)) == {min(tables)}
    assert matches_per_day()[0].matches == 0


def test_its_page_opens_onto_the_finished_hands_and_shows_no_card(keeper):
    event = events.round_played(events.started(target=1000))
    first, live = event.rounds[0][0].table, events.dealt_in(events.tables_of(event)[0])
    page = keeper.read(f"{LIST}{event.id}/change/")
    assert f"/t/{first}/hands/1/" in page
    for hidden in f"/t/{live.id}/", "/review/", event.invite, *"♠♥♦♣":
        assert hidden not in page
    confirm(keeper, "end", [event.id])
    assert f"/t/{first}/review/" in keeper.read(f"{LIST}{event.id}/change/")


def test_the_permissions_are_those_for_matches(viewer, newcomer):
    event = events.started()
    assert newcomer.get(f"/admin/{LIST}").status_code == 403
    viewer.act("end", [event.id], LIST, confirmed=1, **{f"{event.id}-version": event.version})
    assert load_event(event.id).status == "playing"
    clerk = staff_with("Clerk", Permission.objects.filter(codename="change_match"))
    confirm(clerk, "end", [event.id])
    assert load_event(event.id).ended_by == "admin"
    assert logged(event) == ["Ended with no winner."]


def test_a_game_that_moved_since_the_question_is_not_ended(keeper):
    event = events.started()
    table = events.dealt_in(events.tables_of(event)[0])
    answers = asked(keeper, "end", [event.id])
    moved(table)
    assert "has moved on" in keeper.act("end", [event.id], LIST, **answers).text
    assert not logged(event)
    assert not Event.objects.get().ended_by


def test_ending_a_game_that_has_not_begun_removes_it(keeper):
    event = events.waiting()
    confirm(keeper, "end", [event.id])
    assert not Event.objects.exists()
    assert logged(event) == ["Removed before the first deal."]


@pytest.mark.parametrize("chosen", [1, 2])
def test_ending_a_table_even_before_its_deal_ends_the_whole_game(keeper, chosen):
    event = events.started("partners")
    ids = [table.id for table in events.tables_of(event)][:chosen]
    assert "done to the whole game" in keeper.act("end", ids).text
    confirm(keeper, "end", ids, "games/match/")
    assert (load_event(event.id).status, load_event(event.id).ended_by) == ("finished", "admin")
    assert Match.objects.filter(finished_at__isnull=False, winner=None).count() == 2
    assert logged(event)


@pytest.mark.slow
@pytest.mark.parametrize("path", [LIST, "games/match/"])
def test_annulling_a_game_or_one_of_its_hands_annuls_them_all_once_it_is_over(keeper, path):
    event = events.round_played(events.started("partners", target=1000))
    ids = [event.id if path == LIST else event.rounds[0][0].table]
    confirm(keeper, "annul", ids, path)
    assert not Match.objects.filter(annulled=True).exists()
    confirm(keeper, "end", [event.id])
    confirm(keeper, "annul", ids, path)
    assert load_event(event.id).annulled
    assert not Match.objects.filter(annulled=False).exists()
    assert not Standing.objects.filter(hands__gt=0).exists()
    assert "Annulled, with all its hands." in logged(event)


def test_a_report_shows_its_own_games_chat_and_waits_for_staff_who_play_there(keeper, viewer):
    author, other = accounts("Author", "Other")
    event, elsewhere = events.started(users=[keeper.user, other]), events.started()

    def said(event, number, channel, text):
        line = {"event_id": event.id, "number": number, "author": author, "text": text}
        ChatLine.objects.create(channel=channel, **line)
        return Report.objects.create(**line).pk

    heard, coached = said(event, 1, "players", "rude"), said(event, 2, "spectators", "coaching")
    far = said(elsewhere, 2, "players", "far away")
    assert keeper.listed("games/report/") == {heard, far}
    assert viewer.listed("games/report/") == {heard, coached, far}
    page = keeper.read(f"games/report/{heard}/change/")
    assert "<mark><bdi>rude" in page
    assert f"/admin/{LIST}{event.id}/" in page
    assert "far away" not in page
    confirm(keeper, "end", [event.id])
    assert coached in keeper.listed("games/report/")
