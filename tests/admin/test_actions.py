import re

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from games.accounts.models import User
from games.accounts.services import create_guest
from games.admin import match_actions
from games.engine import Ending
from games.models import ChatLine, Hand, Match, Move, Puzzle, Report, Seat, Standing
from games.services.club import blocks
from games.services.coach import supply
from games.services.playing import chat, play
from games.services.tables.loading import forget, load_table
from tests.support import events
from tests.support.tables import dealt, hand_played, match_played, moved, seated, turn_played

pytestmark = pytest.mark.django_db
REPORTS = "games/report/"


def logged():
    return list(LogEntry.objects.order_by("pk").values_list("object_id", "change_message"))


def reported(table, author, reporter, text):
    chat.say(table.id, author, text)
    chat.report(table.id, reporter, Match.objects.get(pk=table.id).chat_lines)
    return Report.objects.latest("pk")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "damage", "fault"),
    [
        (Seat, {"score": 999}, "The stored score is not"),
        (Seat, {"final": 999}, "The stored score is not"),
        (Hand, {"points": 999}, "Hand 1: the stored result is not"),
        (Hand, {"secret": "0" * 64}, "not the one that its shuffle gives"),
        (Match, {"winner": None}, "The stored ending is not"),
        (Move, {"text": "stock"}, "Hand 1, move 1"),
        (Move, {"text": "juggle"}, "is not a move"),
    ],
)
def test_verify_names_the_fault(viewer, model, damage, fault):
    table = match_played(seated(target=1))
    assert "1 match agrees with the engine." in viewer.act("verify", [table.id]).text
    model.objects.update(**damage)
    assert fault in viewer.act("verify", [table.id]).text
    assert logged() == [(table.id, f"Verified. Faults: {count}.") for count in (0, 1)]
    assert "Verify against" in viewer.read(f"games/match/{table.id}/change/")


def test_a_fault_in_the_hand_in_play_names_no_card(keeper):
    table = turn_played(dealt(seated()))
    Move.objects.filter(version=table.version).update(text=f"discard {table.match.hand.stock[0]}")
    forget(table.id)
    for answer in keeper.act("verify", [table.id]), keeper.end(table):
        said = [str(message) for message in answer.context["messages"]]
        assert said == [f"Match {table.id}: The hand in play does not replay."]


@pytest.mark.parametrize("deck", ["As 2s", "Xx " * 30])
def test_a_damaged_deck_in_play_is_a_fault_and_no_crash(keeper, deck):
    table = dealt(seated())
    Hand.objects.update(deck=deck)
    forget(table.id)
    for answer in keeper.act("verify", [table.id]), keeper.end(table):
        assert "The hand in play does not replay." in answer.text


def test_many_verdicts_come_as_a_file(viewer, monkeypatch):
    monkeypatch.setattr(match_actions, "MOST_AT_ONCE", 1)
    sound, damaged = moved(dealt(seated())), hand_played(seated())
    Seat.objects.filter(match=damaged.id).update(score=999)
    lines = viewer.download("verify", [sound.id, damaged.id]).decode().splitlines()
    assert lines[1] == f"{sound.id},No fault"
    assert lines[2].startswith(f'{damaged.id},"The stored score is not')


@pytest.mark.slow
@pytest.mark.parametrize(("choice", "winner"), [("none", None), ("0", 0), ("1", 1)])
def test_ending_a_match_asks_first(keeper, choice, winner):
    table = dealt(seated())
    assert "Who wins?" in keeper.act("end", [table.id]).text
    assert "Choose a winner, or none." in keeper.end(table, "2").text
    assert load_table(table.id).status == "playing"
    keeper.end(table, choice)
    assert load_table(table.id).match.ended == Ending("admin", winner)
    assert "already over" in keeper.end(table).text
    assert [object_id for object_id, _ in logged()] == [table.id]


def test_a_match_that_moved_meanwhile_is_not_stuck(keeper):
    table = dealt(seated())
    moved(table)
    assert "has moved on" in keeper.end(table).text
    assert (load_table(table.id).status, logged()) == ("playing", [])


def test_ending_a_table_before_its_deal_removes_it(keeper):
    table = seated()
    keeper.end(table)
    assert not Match.objects.exists()
    assert logged() == [(table.id, "Removed before the first deal.")]


def test_annulling_takes_a_result_out_of_the_ratings(keeper):
    pair = [User.objects.create_user(name) for name in ("Ann", "Bo")]

    def lost_by(user):
        return play.resign(dealt(seated(pair, rated=True, turn_seconds=60)).id, user.pk)

    def standings():
        return list(Standing.objects.order_by("user").values("mu", "wins", "losses"))

    lost_by(pair[0])
    before, table = standings(), lost_by(pair[1])
    assert "cannot be undone" in keeper.act("annul", [table.id]).text
    assert standings() != before
    keeper.act("annul", [table.id], confirmed="yes")
    assert standings() == before
    assert keeper.listed(state="annulled") == {table.id}
    assert "no result to annul" in keeper.act("annul", [table.id], confirmed="yes").text
    assert logged() == [(table.id, "Annulled, and ratings recomputed.")]
    assert "Annulled, and ratings recomputed." in keeper.read("admin/logentry/")


def test_a_report_is_shown_in_its_context_and_dismissed(keeper):
    table = dealt(seated())
    north, south = table.user_ids
    chat.say(table.id, south, "good luck")
    chat.say(table.id, create_guest("Fan").pk, "from the stands")
    report = reported(table, north, south, "<i>rude")
    chat.say(table.id, south, "oh dear")
    assert "1 reported chat line waits" in keeper.read("")
    page = f"{REPORTS}{report.pk}/change/"
    said = re.findall(r'class="said">(?:<mark>)?<bdi>(.*?)<', keeper.read(page))
    assert said == ["good luck", "&lt;i&gt;rude", "oh dear"]
    ChatLine.objects.all().delete()
    assert "&lt;i&gt;rude" in keeper.read(page)

    keeper.act("dismiss", [report.pk], REPORTS)
    assert (keeper.listed(REPORTS), keeper.listed(REPORTS, state="reviewed")) == (
        set(),
        {report.pk},
    )
    assert User.objects.get(pk=north).is_active
    assert logged() == [(str(report.pk), "Dismissed.")]


def test_a_dismissed_line_that_is_reported_again_waits_again(keeper):
    table = dealt(seated())
    north, south = table.user_ids
    report = reported(table, north, south, "rude")
    page = f"{REPORTS}{report.pk}/change/"
    keeper.act("dismiss", [report.pk], REPORTS)
    assert "Dismiss the report" not in keeper.read(page)
    chat.report(table.id, south, report.number)
    assert "1 reported chat line waits" in keeper.read("")
    assert (keeper.listed(REPORTS), keeper.listed(REPORTS, state="reviewed")) == (
        {report.pk},
        set(),
    )
    assert "Dismiss the report" in keeper.read(page)
    assert "Reports dismissed: 1." in keeper.act("dismiss", [report.pk], REPORTS).text


def test_staff_who_play_do_not_hear_the_spectators_yet(root, keeper):
    table = dealt(seated((root.user, create_guest("Bo"))))
    fan = create_guest("Fan").pk
    coaching = reported(table, fan, fan, "throw the king")
    own = reported(table, table.user_ids[1], root.user.pk, "hurry up")
    assert keeper.listed(REPORTS) == {coaching.pk, own.pk}
    assert root.listed(REPORTS) == {own.pk}
    for report in coaching, own:
        assert "king<" not in root.get(f"/admin/{REPORTS}{report.pk}/change/", follow=True).text
    ChatLine.objects.filter(number=coaching.number).delete()
    assert coaching.pk not in root.listed(REPORTS)
    play.resign(table.id, root.user.pk)
    assert root.listed(REPORTS) == {coaching.pk, own.pk}


def test_who_may_deactivate_whom(root, keeper, viewer):
    guest = create_guest("Rude")
    for by, author, stays_active in (
        (keeper, root.user, True),
        (keeper, viewer.user, True),
        (root, root.user, True),
        (keeper, guest, False),
        (root, viewer.user, False),
    ):
        report = reported(dealt(seated()), author.pk, author.pk, "rude")
        by.act("deactivate_author", [report.pk], REPORTS)
        assert (report.pk in by.listed(REPORTS)) == stays_active
        if stays_active:
            by.act("deactivate", [author.pk], "accounts/user/")
        assert User.objects.get(pk=author.pk).is_active == stays_active
    assert "Deactivated: Rude (guest)." in keeper.read(f"accounts/user/{guest.pk}/history/")
    other = create_guest("Other")
    keeper.act("deactivate", [other.pk], "accounts/user/")
    assert not User.objects.get(pk=other.pk).is_active
    assert logged()[-1] == (str(other.pk), "Deactivated: Other (guest).")


def everything():
    models = [model for model in apps.get_models() if model is not LogEntry]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


@pytest.mark.slow
def test_view_only_staff_can_change_nothing(viewer, root, rf):
    over, live = match_played(seated(target=1)), dealt(seated())
    reported(live, *live.user_ids, "rude")
    blocks.block(*live.user_ids)
    events.started()
    supply.lay_in_starters()
    Puzzle.objects.update(served_at=timezone.now())
    Group.objects.create(name="Keepers")
    AccessAttempt.objects.create(username="ann", failures_since_start=3)
    root.act("verify", [over.id])
    entry = LogEntry.objects.values().get()
    yes = {"confirmed": "yes", "post": "yes", f"{live.id}-winner": "0"}
    yes |= {f"{live.id}-version": live.version, "name": "Changed", "username": "Changed"}
    request = rf.get("/")
    request.user = root.user
    viewer.read("")
    before, tried = everything(), set()
    for model, page in admin.site._registry.items():
        path = f"{model._meta.app_label}/{model._meta.model_name}/"
        if path == "games/club/":  # one form, with no list
            assert viewer.post(f"/admin/{path}", yes).status_code == 403
            continue
        ids = list(model.objects.values_list("pk", flat=True))
        for action in {"delete_selected", *page.get_actions(request)}:
            assert viewer.act(action, ids, path, **yes).status_code == 200
            tried.add(action)
        assert viewer.read(f"{path}{ids[-1]}/change/")
        for part in "add/", f"{ids[-1]}/change/", f"{ids[-1]}/delete/":
            assert viewer.post(f"/admin/{path}{part}", yes).status_code == 403
    assert tried >= {"end", "annul", "dismiss", "deactivate", "deactivate_author"}
    assert everything() == before
    assert LogEntry.objects.values().get(pk=entry["id"]) == entry
    done = {message.split(".")[0] for _, message in logged()}
    assert done == {"Exported as CSV", "Exported as records", "Verified"}


def test_staff_without_permissions_export_nothing(newcomer):
    assert newcomer.act("export_records", [seated().id]).status_code == 403
