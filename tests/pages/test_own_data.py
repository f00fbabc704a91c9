import json
from dataclasses import asdict

import pytest
from asgiref.sync import async_to_sync
from django.contrib.admin.models import CHANGE, LogEntry

from games.accounts import services as accounts
from games.accounts.models import User
from games.accounts.services import issue_token, user_for_token
from games.models import ChatLine, Hand
from games.services.members import personal_data
from games.services.playing import chat
from tests.support import events
from tests.support.ledger import RATED, won
from tests.support.tables import dealt, seated

PASSWORD = "ten low cards"


@pytest.fixture
def anna(db, sign_in):
    user = User.objects.create_user("Anna", "anna@example.org", PASSWORD)
    sign_in(user)
    return user


def exported(client):
    async def read(response):
        return b"".join([chunk async for chunk in response.streaming_content]).decode()

    return async_to_sync(read)(client.get("/accounts/export/"))


def test_a_token_is_shown_once_and_works_until_revoked(client, anna, friend, monkeypatch):
    monkeypatch.setattr(accounts, "MOST_TOKENS", 1)
    fields = {"label": "My bot", "old_password": PASSWORD}
    client.post("/accounts/tokens/", fields | {"old_password": "wrong"})
    assert not anna.tokens.exists()
    secret = client.post("/accounts/tokens/", fields).context["secret"]
    assert user_for_token(secret) == anna
    assert secret not in client.get("/accounts/tokens/").text
    assert "limit of tokens" in client.post("/accounts/tokens/", fields).text

    theirs = issue_token(friend)
    for user in (anna, friend):
        client.post(f"/accounts/tokens/{user.tokens.get().pk}/revoke/")
    assert (user_for_token(secret), user_for_token(theirs)) == (None, friend)


def test_the_export_holds_my_data_and_no_hand_in_play(client, anna, monkeypatch):
    monkeypatch.setattr(personal_data, "BATCH", 1)
    boris = User.objects.create(username="Boris")
    over, playing = won(anna, boris, **RATED), dealt(seated((anna, boris)))
    chat.say(playing.id, anna.pk, "Čau")
    chat.say(playing.id, boris.pk, "Not hers")

    text = exported(client)
    data = json.loads(text)
    assert (data["email"], data["rating"]) == ("anna@example.org", 1553)
    hands = {match["id"]: len(match["record"]["hands"]) for match in data["matches"]}
    assert hands == {over.id: 1, playing.id: 0}
    assert [line["text"] for line in data["chat"]] == ["Čau"]
    assert playing.secret not in text
    assert anna.password not in text


def test_deleting_takes_the_password_and_leaves_the_opponent_a_record(
    client, sign_in, anna, friend
):
    table = won(anna, friend)
    assert "not your current" in client.post("/accounts/delete/", {"old_password": "no"}).text
    assert (
        "deleted" in client.post("/accounts/delete/", {"old_password": PASSWORD}, follow=True).text
    )
    assert client.get(f"/players/{anna.pk}/").status_code == 404

    sign_in(friend)
    page = client.get(f"/players/{friend.pk}/").text
    assert table.id in page
    assert "Anonymous" in page
    assert "Anna" not in page
    client.post("/accounts/delete/")
    assert not User.objects.exists()


def test_a_damaged_match_does_not_cut_the_export_short(client, anna, friend):
    damaged, sound = won(anna, friend), won(anna, friend)
    Hand.objects.filter(match=damaged.id).update(deck="As As")
    records = {match["id"]: match["record"] for match in json.loads(exported(client))["matches"]}
    assert records[damaged.id] is None
    assert records[sound.id]["players"] == ["Anna", "Jānis"]


def test_staff_who_leave_do_not_take_the_admin_log_with_them(client, anna):
    LogEntry.objects.create(user=anna, action_flag=CHANGE, change_message="Annulled.")
    client.post("/accounts/delete/", {"old_password": PASSWORD})
    assert not User.objects.filter(name="Anna").exists()
    author = LogEntry.objects.get().user
    assert author.name.startswith(f"#{anna.pk} ")
    assert (author.is_active, author.has_usable_password(), author.email) == (False, False, "")


def test_the_export_has_games_for_three_with_their_standings_and_chat(client, anna):
    over = events.finished(events.started(users=[anna], target=1))
    waiting = events.waiting(organiser=anna)
    ChatLine.objects.create(event_id=over.id, number=1, channel="players", author=anna, text="Hi")
    text = exported(client)
    data = json.loads(text)
    first, second = sorted(data["events"], key=lambda event: event["id"] != over.id)
    assert (first["id"], first["player"], first["ended_by"]) == (over.id, 0, "score")
    assert first["standings"] == [asdict(each) for each in over.format.standings(over.progress)]
    assert (second["id"], second["players"]) == (waiting.id, ["Anna", None, None])
    assert [(line["event"], line["text"]) for line in data["chat"]] == [(over.id, "Hi")]
    assert waiting.invite not in text
