"""Hollywood and fixed hands at real tables: stored, sent, rated, listed and exported."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from games import engine
from games.engine import PRESETS, Rules
from games.models import Entry, Match
from games.services.club import ledger, profiles
from games.services.history.archive import with_seats
from games.services.history.records import record_of
from games.services.history.stuck_matches import end_stuck_match
from games.services.history.verifying import faults
from games.services.playing import lobby
from games.services.tables.loading import load_table
from games.services.tables.options import BadField, parse_options
from games.services.tables.states import encode, state_for
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import dealt, match_played, moved, seated

pytestmark = pytest.mark.django_db

SHORT_HOLLYWOOD = engine.parse_rules(PRESETS["hollywood"].as_dict() | {"target": 20})


def drawn(users=None, **options):
    """Each card drawn is thrown away, so the only hand is void."""
    table = moved(moved(dealt(seated(users, rules=Rules(hands=1), **options)), "pass"), "pass")
    while table.status == "playing":
        table = moved(table, "stock")
        table = moved(table, f"discard {table.match.hand.drawn}")
    return table


def test_hollywood_is_sent_stored_and_replayed_alike(client, keeper, tmp_path, capsys):
    table = match_played(seated(rules=SHORT_HOLLYWOOD))
    assert load_table(table.id).match == table.match
    path = tmp_path / "record.json"
    path.write_text(json.dumps(record_of(table).as_dict()))
    call_command("replay", path, "--json")
    printed, state = json.loads(capsys.readouterr().out), json.loads(encode(state_for(table, 0)))
    assert len(state["games"]) == 3
    for key in "games", "scores", "final", "winner":
        assert state[key] == printed[key]
    assert state["rules"] == Match.objects.get().rules == SHORT_HOLLYWOOD.as_dict()
    call_command("replay", path)
    assert "Game 3" in capsys.readouterr().out

    upload = {"record": SimpleUploadedFile("record.json", path.read_bytes())}
    for page in client.get(f"/t/{table.id}/hands/1/"), client.post("/records/upload/", upload):
        replay = page.context["replay"]
        assert [list(totals[-1]) for totals in replay["game_totals"]] == [
            game["scores"] for game in state["games"]
        ]
    assert "Game 3" in keeper.read(f"games/match/{table.id}/change/")
    assert not any(fault for _id, fault in faults(list(with_seats(Match.objects.all()))))


def test_hollywood_with_hands_is_refused():
    with pytest.raises(BadField) as refusal:
        parse_options({"rules": {"hollywood": True, "hands": 2}})
    assert refusal.value.code == "bad_field"
    assert "hollywood cannot go with hands" in refusal.value.message


def test_a_draw_is_rated_as_one_also_after_an_annulment():
    anna, boris = accounts("Anna", "Boris")
    first = won(anna, boris, **RATED)
    draw = drawn((boris, anna), **RATED)
    changes = dict(Entry.objects.filter(match=draw.id).values_list("seat", "rating_change"))
    assert changes[0] > 0 > changes[1]  # the favourite gives a little
    before = [profiles.standing_of(user).mu for user in (anna, boris)]
    ledger.recompute()
    assert [profiles.standing_of(user).mu for user in (anna, boris)] == before

    ledger.annul([first.id])
    for user in anna, boris:
        standing = profiles.standing_of(user)
        assert (standing.mu, standing.rated_matches, standing.wins, standing.losses) == (
            25,
            1,
            0,
            0,
        )
    assert profiles.head_to_head(anna.pk, boris.pk).draws == profiles.draws_of(anna.pk) == 1
    ledger.annul([draw.id])
    assert (profiles.draws_of(anna.pk), profiles.standing_of(anna).mu) == (0, None)


def test_a_draw_is_told_apart_from_no_winner(client, keeper):
    users = accounts("Anna", "Boris")
    draw, stuck = drawn(users), dealt(seated(users, rules=Rules(hands=1)))
    end_stuck_match(stuck.id, stuck.version, None)
    assert [match.id for match in lobby.latest_results()] == [draw.id]
    client.force_login(users[0], "django.contrib.auth.backends.ModelBackend")
    for path in "/", f"/players/{users[0].pk}/":
        words = client.get(path).text
        assert (words.count("Draw\n"), words.count("No winner")) == (1, 1)
        assert "Classic · 1 hand" in words
    assert keeper.listed(ended_by__exact="draw") == {draw.id}
    assert ",Draw,Classic,1 hand," in keeper.download("export_csv", [draw.id]).decode()
    assert not any(fault for _id, fault in faults(list(with_seats(Match.objects.all()))))


def test_the_filters_tell_the_ways_of_scoring_apart(viewer):
    classic, fixed = seated(), drawn()
    hollywood, bare = seated(rules=SHORT_HOLLYWOOD), seated(rules=Rules(hollywood=True))
    bonuses_alone = seated(rules=Rules(game_bonus=100, box_bonus=25, shutout_bonus=100))
    for query, tables in (
        ({"preset": "classic"}, [classic, fixed]),
        ({"preset": "hollywood"}, [hollywood]),
        ({"preset": "house"}, [bare, bonuses_alone]),
        ({"preset": "hands"}, [fixed]),
        ({"ended_by__exact": "hands"}, [fixed]),
        ({"ended_by__exact": "score"}, []),
    ):
        assert viewer.listed(**query) == {table.id for table in tables}, query
