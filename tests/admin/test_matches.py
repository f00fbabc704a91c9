import re

import pytest

from games.accounts.services import create_guest
from games.engine import pretty
from tests.support.tables import dealt, hand_played, moved, seated

pytestmark = pytest.mark.django_db
CARD = r"(?:10|[A2-9JQK])[♣♦♥♠]"


def page(client, path=""):
    answer = client.get(f"/admin/games/match/{path}")
    assert answer.status_code == 200
    return answer.text


def test_the_list_shows_players_score_and_state(admin_client):
    table = hand_played(seated((create_guest("<b>Ann"), create_guest("Bo")), target=1000))
    listed = page(admin_client)
    assert "&lt;b&gt;Ann (guest) – Bo (guest)" in listed
    assert "{} : {}".format(*table.match.scores) in listed
    assert "Between hands" in listed


def test_a_finished_hand_opens_and_a_hand_in_play_does_not(admin_client):
    table = moved(dealt(seated(target=1000)), "upcard")
    shown = page(admin_client, f"{table.id}/change/")
    assert not re.search(CARD + r"|\b[A2-9TJQK][cdhs] [A2-9TJQK][cdhs]\b", shown)
    assert table.secret not in shown
    assert table.invite not in shown

    taken, table = table.match.hand.drawn, hand_played(table)
    finished = page(admin_client, f"{table.id}/change/")
    assert f"takes {pretty(taken)} from the pile" in finished
    moved(dealt(table), "upcard")
    assert re.findall(CARD, page(admin_client, f"{table.id}/change/")) == re.findall(CARD, finished)


@pytest.mark.parametrize(
    "lookup", ["invite__startswith", "hands__deck__startswith", "hands__secret", "status__regex"]
)
def test_a_filter_cannot_spell_out_a_secret(admin_client, lookup):
    assert admin_client.get(f"/admin/games/match/?{lookup}=a").status_code == 400
