import pytest

from games import models
from games.accounts.services import create_guest, issue_token
from games.services.playing import my_tables, play, seating
from games.services.tables.options import TableOptions
from tests.support.tables import dealt, moved, seated

pytestmark = pytest.mark.django_db


def with_turn_of(seat, users, **options):
    table = dealt(seated(users, **options))
    return table if table.match.turn == seat else moved(table, "pass")


def test_the_api_lists_my_tables_newest_first_a_page_at_a_time(client, monkeypatch):
    monkeypatch.setattr(my_tables, "PAGE", 2)
    me, friend = create_guest("Me"), create_guest("Friend")
    seated()
    made = [
        (play.resign(dealt(seated((me, friend))).id, me.pk), "finished", 0, False),
        (with_turn_of(1, (friend, me)), "playing", 1, True),
        (with_turn_of(1, (me, friend)), "playing", 0, False),
        (seating.create_table(me, TableOptions()), "waiting", 0, False),
        (seated((me, friend)), "waiting", 0, True),
    ]
    headers = {"Authorization": f"Bearer {issue_token(me)}"}

    def pages(address="/api/v1/me/tables"):
        page = client.get(address, headers=headers).json()
        return page["tables"] + (pages(page["next"]) if page["next"] else [])

    listed = pages()
    assert listed == [
        {"id": table.id, "status": status, "seat": seat, "my_turn": my_turn}
        for table, status, seat, my_turn in reversed(made)
    ]
    models.Match.objects.update(created_at=models.Match.objects.first().created_at)
    assert pages() == sorted(listed, key=lambda table: table["id"], reverse=True)
    for after in ("x", "0001-01-01T00:00:00%2B23:00 a", "2026-01-01 %00"):
        assert client.get(f"/api/v1/me/tables?after={after}", headers=headers).status_code == 400
    assert client.get("/api/v1/me/tables").status_code == 401


def test_the_next_table_is_the_most_urgent_of_those_that_wait_for_me():
    users = create_guest("Me"), create_guest("Friend")
    theirs = with_turn_of(1, users, turn_days=1)
    assert my_tables.next_waiting(users[0].pk) is None
    with_turn_of(0, users, turn_days=7)
    sooner = with_turn_of(0, users, turn_days=2)
    assert my_tables.next_waiting(users[0].pk) == sooner.id
    assert my_tables.next_waiting(users[1].pk) == theirs.id
