import pytest

from games.services.playing.onlookers import invite_onlooker, withdraw_onlooker
from games.services.tables.loading import load_table
from tests.support.tables import dealt, seated


@pytest.fixture
def table(host, friend):
    return invite_onlooker(dealt(seated((host, friend))).id, host.pk)


@pytest.fixture
def link(table):
    return f"/t/{table.id}/onlooker/{table.shoulders[0].key}/"


def test_only_a_post_with_a_name_takes_the_place(client, table, link):
    assert client.get(link).status_code == client.post(link, {"name": " "}).status_code == 200
    assert load_table(table.id).shoulders[0].onlooker is None
    assert client.post(link, {"name": "Clara"}).url == client.get(link).url == f"/t/{table.id}/"
    assert load_table(table.id).shoulders[0].onlooker.name == "Clara"
    client.logout()
    assert "Someone else has used this link." in client.post(link, {"name": "Dora"}).text


def test_the_opponent_and_a_withdrawn_link_are_refused(client, table, link, host, friend, sign_in):
    sign_in(friend)
    assert client.post(link).status_code == 409
    client.logout()
    withdraw_onlooker(table.id, host.pk)
    assert client.post(link, {"name": "Clara"}).status_code == 403
    assert load_table(table.id).onlooker_ids == [None, None]
