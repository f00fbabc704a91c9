import json
import random

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from games import engine
from games.models import Match, Seat
from games.services.club import ledger
from games.services.history.records import record_of
from games.services.history.uploads import MOST_UPLOADED_HANDS
from games.services.playing import play
from games.services.tables.loading import forget
from tests.support.tables import dealt, hand_played, match_played, moved, seated

pytestmark = pytest.mark.django_db


def replay(client, table, number):
    return client.get(f"/t/{table.id}/hands/{number}/", {"format": "json"})


def upload(client, record, query="", **options):
    content = record if isinstance(record, bytes) else json.dumps(record).encode()
    fields = {"record": SimpleUploadedFile("match.json", content)} | options.pop("fields", {})
    return client.post(f"/records/upload/{query}", fields, **options)


def test_an_annulled_match_says_so_and_a_deleted_player_is_anonymous(client):
    table = match_played(seated(target=10))
    pages = f"/t/{table.id}/", f"/t/{table.id}/hands/1/"
    assert not any("Staff annulled" in client.get(page).text for page in pages)
    address = f"/api/v1/tables/{table.id}/record"
    assert "Staff annulled" not in upload(client, client.get(address).json()).text
    ledger.annul([table.id])
    assert all("Staff annulled" in client.get(page).text for page in pages)
    assert client.get(address).json()["annulled"] is True
    assert "Staff annulled" in upload(client, client.get(address).json()).text
    Seat.objects.filter(number=1).update(user=None)
    forget(table.id)
    assert client.get(address).json()["players"] == ["North", "Anonymous"]
    shown = client.get(pages[1], {"format": "json"}, headers={"Accept-Language": "lv"}).json()
    assert shown["players"][1]["name"].startswith("Anonīm")


@pytest.mark.slow
def test_every_hand_replays_to_the_score_that_was_played(client):
    table = match_played(seated(target=60))
    for number, hand in enumerate(record_of(table).hands, 1):
        shown = replay(client, table, number).json()
        assert len(shown["steps"]) == len(hand.moves) + 1
        assert shown["steps"][0]["views"][hand.dealer]["cards"] == [
            *engine.Cards.of(hand.deck[10:20])
        ]
        ends = [shown["steps"][index]["standing"]["scores"] for index in (0, -1)]
        assert ends == shown["totals"][number - 1 : number + 1]
    assert shown["totals"][-1] == list(table.match.scores)
    assert shown["steps"][-1]["standing"]["winner"] == table.match.winner


def test_a_hand_in_play_has_no_replay_until_the_match_ends(client):
    table = moved(dealt(hand_played(seated(target=1000))))
    assert replay(client, table, 1).json()["hands"] == 1
    assert table.secret not in client.get(f"/t/{table.id}/hands/1/").text
    for number in 0, 2, 10**30:
        assert replay(client, table, number).status_code == 404
    play.resign(table.id, table.user_ids[0])
    standings = [step["standing"] for step in replay(client, table, 2).json()["steps"]]
    assert [step["ended"] for step in standings] == [None, None, {"by": "resign", "winner": 1}]


def test_a_private_match_is_replayed_only_for_its_players(client, host, friend, sign_in):
    table = hand_played(seated((host, friend), spectators="nobody"))
    paths = [f"/t/{table.id}/hands/{rest}" for rest in ("", "1/", "1/?format=json")]
    assert [client.get(path).status_code for path in paths] == [403] * 3
    sign_in(friend)
    assert [client.get(path).status_code for path in paths] == [302, 200, 200]


def test_an_upload_shows_what_the_stored_match_does_and_is_not_kept(client):
    table = hand_played(hand_played(seated(target=1000)))
    record = record_of(table).as_dict()
    shown = upload(client, record, "?format=json", fields={"hand": 2})
    assert shown.json() == replay(client, table, 2).json()
    page = upload(client, record | {"players": ["</script><b>", "x" * 100_000]})
    assert "</script><b>" not in page.text
    assert "x" * 100 not in page.text
    assert Match.objects.count() == 1


def test_a_bad_upload_is_told_why(client):
    deck = random.Random(1).sample(engine.DECK, 52)
    hand = {"dealer": 0, "deck": " ".join(deck), "moves": ["pass", "stock"]}
    record = {"format": "ginrummy/1", "hands": [hand]}
    for given, words in [
        (b"", "empty"),
        (b'{"\xe2', "not UTF-8"),
        (b"%PDF-1.7\n%\xe2\xe3", "not a record"),
        (b"PK\3\4\xff", "ZIP"),
        (record, "Hand 1, move 2"),
        (record | {"hands": []}, "no hands yet"),
        (record | {"hands": [hand] * (MOST_UPLOADED_HANDS + 1)}, "at most 300 hands"),
    ]:
        answer = upload(client, given)
        assert (answer.status_code, words in answer.text) == (400, True), words
    assert "Hand 1" not in upload(client, record, headers={"Accept-Language": "lv"}).text
    assert client.post("/records/upload/").status_code == 400


def test_uploads_are_rationed_by_address_and_a_long_one_counts_for_more(client, settings):
    settings.UPLOADS_PER_MINUTE = 3
    content = json.dumps(record_of(hand_played(seated(target=1000))).as_dict()).encode()

    def statuses(address, *files):
        return [upload(client, file, REMOTE_ADDR=address).status_code for file in files]

    assert statuses("192.0.2.1", content, b"{", content, content) == [200, 400, 200, 429]
    assert statuses("192.0.2.2", content.ljust(200_000), content) == [200, 429]
    refused = upload(client, content, REMOTE_ADDR="192.0.2.1")
    assert ("Too many records" in refused.text, refused["Retry-After"]) == (True, "60")
    cache.touch("uploads:192.0.2.1", 0)  # the minute ends
    assert statuses("192.0.2.1", content) == [200]


def test_a_record_may_be_exactly_1_mb(client):
    content = json.dumps(record_of(hand_played(seated(target=1000))).as_dict()).encode()
    sizes = engine.MOST_RECORD_BYTES, engine.MOST_RECORD_BYTES + 1
    whole, over = (upload(client, content.ljust(size), REMOTE_ADDR="192.0.2.9") for size in sizes)
    assert (whole.status_code, over.status_code) == (200, 413)
    assert "1024 KB" in over.text
