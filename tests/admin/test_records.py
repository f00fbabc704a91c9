"""Every way in which the site writes a record, and that it reads them all back."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from games import engine
from games.accounts.names import MAX_NAME_LENGTH
from games.accounts.services import create_guest
from games.models import Hand, Match, Move
from games.services.club import ledger
from games.services.members import personal_data
from games.services.playing import deadlines, play, seating
from games.services.tables.loading import forget, load_table
from games.services.tables.options import TableOptions
from tests.support.tables import dealt, seated, turn_played

pytestmark = pytest.mark.django_db


def written(viewer, table_id, user):
    """The API's, the admin's and the player's own copy."""
    files = zipfile.ZipFile(io.BytesIO(viewer.download("export_records", [table_id])))
    (own,) = json.loads("".join(personal_data.export(user)))["matches"]
    api = viewer.get(f"/api/v1/tables/{table_id}/record").content
    copies = [api, files.read(files.namelist()[0]), json.dumps(own["record"]).encode()]
    assert [json.loads(copy) for copy in copies] == [own["record"]] * 3
    return copies


def uploaded(viewer, content, query=""):
    fields = {"record": SimpleUploadedFile("match.json", content)}
    answer = viewer.post(
        f"/records/upload/{query}", fields, REMOTE_ADDR=f"192.0.2.{len(query) + 20}"
    )
    assert answer.status_code == 200
    return answer


def replayed(tmp_path, content, *options):
    (tmp_path / "match.json").write_bytes(content)
    printed = io.StringIO()
    call_command("replay", tmp_path / "match.json", *options, stdout=printed)
    return printed.getvalue()


def test_the_clocks_moves_and_an_annulment_are_in_every_copy(viewer, tmp_path):
    north = create_guest("North")
    table = turn_played(dealt(seated((north, create_guest("South")), turn_seconds=30)))
    Match.objects.update(due_at=timezone.now())
    forget(table.id)
    deadlines.fire(table.id)
    turn_played(load_table(table.id))
    play.resign(table.id, north.pk)
    ledger.annul([table.id])

    content = written(viewer, table.id, north)[0]
    record = json.loads(content)
    assert (record["hands"][0]["by_clock"], record["annulled"]) == ([2, 3], True)
    assert engine.read_record(content).as_dict() == record
    stored = viewer.get(f"/t/{table.id}/hands/1/?format=json").json()
    assert uploaded(viewer, content, "?format=json").json() == stored
    assert [one.get("by_clock") for one in stored["log"]] == [None, None, True, True, None, None]
    assert viewer.read(f"games/match/{table.id}/change/").count("played by the clock") == 2
    assert json.loads(replayed(tmp_path, content, "--json"))["annulled"] is True
    assert replayed(tmp_path, content).endswith(
        "  Moves made by the clock: 2.\n  The match was annulled: it does not count.\n"
    )


def test_a_seat_that_was_never_filled_has_no_name(viewer):
    host = create_guest("Lone")
    table = seating.create_table(host, TableOptions())
    assert engine.read_record(written(viewer, table.id, host)[0]).players == ("Lone", "")
    assert "<title>Lone (guest) | " in viewer.read(f"games/match/{table.id}/change/")


def longest_hand(rules, deck):
    """Two passes, each draw that the stock and the pile allow, and a last chance."""
    match, moves = engine.Match(rules, 0).deal(deck), []
    for draw in ["pass"] * 2 + ["stock"] * 28 + ["upcard"] * 49 + ["stock", "pass"]:
        moves.append((match.turn, draw))
        match = match.play(engine.parse_move(draw))
        if draw != "pass":
            moves.append((match.turn, f"discard {min(match.hand.discards())}"))
            match = match.play(engine.parse_move(moves[-1][1]))
    assert match.hand.result.outcome == "void"
    return moves


@pytest.mark.slow
def test_the_longest_match_can_be_read_back(viewer, tmp_path):
    """With every move the clock's, which is more than a table would allow."""
    users = [create_guest("🃏" * MAX_NAME_LENGTH) for _ in range(2)]
    rules = replace(engine.Rules(), last_chance=True)
    table = seated(users, rules=rules)
    shuffle = engine.Shuffle("a" * 64, ("b" * 64, "c" * 64))
    moves, numbers = longest_hand(rules, shuffle.deck()), range(1, engine.MOST_HANDS + 1)
    deal = {"secret": shuffle.secret, "entropy": shuffle.entropy, "deck": " ".join(shuffle.deck())}
    Hand.objects.all().delete()
    Hand.objects.bulk_create(
        Hand(match_id=table.id, number=number, dealer=0, outcome="void", **deal)
        for number in numbers
    )
    played = enumerate(((number, *move) for number in numbers for move in moves), 1)
    Move.objects.bulk_create(
        Move(match_id=table.id, version=version, hand=hand, seat=seat, text=text, by_clock=True)
        for version, (hand, seat, text) in played
    )
    Match.objects.update(
        status="finished", ended_by="abandoned", annulled=True, finished_at=timezone.now()
    )
    forget(table.id)

    content = max(written(viewer, table.id, users[0]), key=len)
    # A hand may instead end by taking the last chance and knocking.
    knock = len(' "upcard", "", 159,') + Move._meta.get_field("text").max_length
    assert len(content) + engine.MOST_HANDS * knock <= engine.MOST_RECORD_BYTES
    assert len(json.loads(replayed(tmp_path, content, "--json"))["hands"]) == engine.MOST_HANDS
    sent_again = uploaded(viewer, content).context["record"]  # to turn to another hand
    assert json.loads(sent_again) == json.loads(content)
    assert len(sent_again) <= len(content)
